//! What the compiler's view marks as changed.

use protocol::Program;
use protocol::inspection::{Change, IrStage};

use crate::ask;
use crate::lab::Lab;

const SCALE: &str = "void scale(long *a, long n, long x, long y) {
  cilk_for (long i = 0; i < n; i++)
    a[i] = x ^ y;
}
int main(void) { long a[4]; scale(a, 4, 1, 2); }";

fn source_lines(stage: &IrStage, without: Change) -> Vec<Option<u32>> {
    let lines = stage.lines.iter().filter(|line| line.change != without);
    let mut numbers: Vec<_> = lines.map(|line| line.place.map(|place| place.line)).collect();
    numbers.sort_unstable();
    numbers
}

#[test]
fn undoing_a_stage_s_changes_gives_the_stage_before() {
    let stages = ask!(Lab::new(), Ir, lessons::example("mergesort").unwrap().program());
    assert!(stages[0].lines.iter().all(|line| line.change == Change::Kept));
    for pair in stages.windows(2) {
        assert_eq!(source_lines(&pair[0], Change::Removed), source_lines(&pair[1], Change::Added));
    }
}

#[test]
fn a_hoisted_instruction_is_marked_and_a_renumbered_one_is_not() {
    let stages = ask!(Lab::new(), Ir, Program::new("test.c", SCALE));
    let changes_of = |text: &str| {
        let lines = stages[1].lines.iter().filter(|line| line.text.contains(text));
        lines.map(|line| line.change).collect::<Vec<_>>()
    };
    assert_eq!(changes_of(" ^ "), [Change::Added, Change::Removed], "{:#?}", stages[1]);
    assert_eq!(changes_of("store"), [Change::Kept]);
}
