//! The parts of libc that only several workers reach. Each test compiles a file of libc as part of
//! its program, with a variable in place of the worker's state.

use host::{Outcome, Settings};

use crate::{output_of, run_text};

#[test]
fn views_merge_in_serial_order() {
    let text = concat!(
        "static void *current;\n#define __spanlab_views() current\n",
        include_str!("../../../compiler/libc/src/support.c"),
        include_str!("views.c"),
    );
    assert_eq!(output_of(text, Settings::default()), "");
}

#[test]
fn blocks_freed_by_one_worker_serve_another() {
    let text = concat!(
        "static int worker;\n#define __spanlab_worker() worker\n",
        include_str!("../../../compiler/libc/src/malloc.c"),
        "int main(void) {
          static void *blocks[500];
          for (int round = 0; round < 40; round++) {
            worker = 0;
            for (int i = 0; i < 500; i++) blocks[i] = malloc(1000);
            worker = 31;
            for (int i = 0; i < 500; i++) free(blocks[i]);
          }
        }",
    );
    let (outcome, host) = run_text(text, Settings::default(), &mut ());
    assert_eq!(outcome, Outcome::Exited(0));
    assert!(host.used_extent() - host.layout().heap_start < 1 << 20);
}
