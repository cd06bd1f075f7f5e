//! Only real workers can run the parallel flavour, so these check the shape of its loops.
//! `kept_views.c`, among the host's test programs, checks their results.

use crate::abi::Flavour;
use crate::back::flow::{Graph, Loop, Loops};
use crate::back::{optimise, prepare};
use crate::ir::Op;
use crate::source::SourceFile;

const PRELUDE: &str = "#include <cilk/cilk.h>
    void zero(void *view) { *(long *)view = 0; }
    void add(void *left, void *right) { *(long *)left += *(long *)right; }
    typedef long cilk_reducer(zero, add) total;
    total sum, sums[9];
    void count(int i) { sum += i; }
    void forks(int i) { cilk_spawn count(i); count(i); }";

#[test]
fn a_loop_in_one_strand_only_stores_to_its_view() {
    for body in ["sum += i;", "if (i % 3) sum += i;", "count(i);", "sums[n % 9] += i;"] {
        assert!(has_loop_that_only_stores(body), "{body}");
    }
}

#[test]
fn a_view_that_may_change_is_looked_up_each_time() {
    let own = "total own = 0; own += i; sum += own;";
    for body in ["sums[i % 9] += i;", "sum += i; forks(i);", "sum++; cilk_spawn count(i);", own] {
        assert!(!has_loop_that_only_stores(body), "{body}");
    }
}

fn has_loop_that_only_stores(body: &str) -> bool {
    let text = format!(
        "{PRELUDE} int main(int n, char **words) {{ for (int i = 0; i < n; i++) {{ {body} }} }}"
    );
    let program = crate::compile(&[SourceFile { name: "main.c".to_owned(), text }], &[]);
    let mut module = program.expect("the program is valid").module;
    prepare(&mut module, Flavour::Parallel);
    optimise::optimise(&mut module, Flavour::Parallel);

    let main = &module.functions[module.find_function("main").unwrap().index()];
    let only_stores = |each: &Loop| {
        let code = each.blocks.iter().flat_map(|block| &main.blocks[block.index()].instructions);
        let effects: Vec<_> = code.filter(|it| !it.op.is_pure()).collect();
        !effects.is_empty() && effects.iter().all(|it| matches!(it.op, Op::Store(..)))
    };
    Loops::new(&Graph::new(main)).all.iter().any(only_stores)
}
