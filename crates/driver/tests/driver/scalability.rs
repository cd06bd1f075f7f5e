//! Regions, lines, pedigrees and the compiler's view.

use models::graph::CostModel;
use protocol::Program;
use protocol::inspection::{Change, Scalability, ScalabilityRequest};

use crate::ask;
use crate::lab::{Lab, Vary, source};

fn profile(program: Program) -> Scalability {
    ask!(Lab::new(), Scalability, ScalabilityRequest { program, workers: 4 })
}

#[test]
fn the_lines_of_every_example_add_up_to_its_work_and_span() {
    for example in lessons::examples() {
        let totals = Lab::new().totals(&example.setup().cost(CostModel::Operations).workers(4));
        let lines = profile(example.program()).lines;
        assert_eq!(lines.iter().map(|line| line.work).sum::<u64>(), totals.work, "{}", example.id);
        assert_eq!(lines.iter().map(|line| line.span).sum::<u64>(), totals.span, "{}", example.id);
    }
}

#[test]
fn a_short_child_has_work_but_no_span_and_a_dump_is_a_row() {
    let text = "#include <cilk/cilkscale.h>
        volatile int a, b;
        void brief(void) { for (int i = 0; i < 10; i++) a = i; }
        void lengthy(void) { for (int i = 0; i < 1000; i++) b = i; }
        int main(void) {
          wsp_t start = wsp_getworkspan();
          cilk_scope { cilk_spawn brief(); cilk_spawn lengthy(); brief(); }
          wsp_dump(wsp_sub(wsp_getworkspan(), start), \"both\");
        }";
    let Scalability { lines, regions, .. } = profile(Program::new("test.c", text));
    let line = |number| lines.iter().find(|share| share.place.line == number).unwrap();
    assert!(line(3).work > 0 && line(3).span == 0);
    assert_eq!(line(4).span, line(4).work);
    assert_eq!(regions.iter().map(|region| &*region.tag).collect::<Vec<_>>(), ["both", ""]);
    assert_eq!(regions[0].work - regions[0].span, line(3).work + 4, "and the two calls of `brief`");
    assert!(regions[1].work > regions[0].work && regions[0].burdened_span > regions[0].span);
}

#[test]
fn random_numbers_are_distinct_and_the_same_at_every_grain() {
    let setup = source(include_str!("../../../../e2e/runtime/pedigrees.c"));
    let output = |grain| Lab::new().picture(&setup.grain(grain)).report.execution.unwrap().output;
    let numbers = output(1);
    let distinct: std::collections::BTreeSet<_> = numbers.lines().collect();
    assert_eq!(distinct.len(), 12 * 4);
    assert_eq!([output(2), output(5), output(100)], [(); 3].map(|()| numbers.clone()));
}

#[test]
fn the_stages_show_hoisting_a_spawn_becoming_a_call_and_coarsening() {
    let text = "void scale(double *a, int n, double x) { cilk_for (int i = 0; i < n; i++)
          a[i] = x / 3.0 + x * x; }
        double a[8];
        int main(void) { cilk_spawn scale(a, 8, 2.0); cilk_sync; }";
    let stages = ask!(Lab::new(), Ir, Program::new("test.c", text));
    let position = |stage: usize, words: &str| {
        stages[stage]
            .lines
            .iter()
            .position(|line| line.change != Change::Removed && line.text.contains(words))
    };
    let is_hoisted = |stage: usize| {
        let lines = &stages[stage].lines[..position(stage, "  for %").unwrap()];
        lines.iter().filter(|line| line.place.is_some_and(|place| place.line == 2)).count() >= 3
    };
    assert!(!is_hoisted(0) && is_hoisted(1), "{stages:#?}");
    assert!(position(0, ", continue b").is_some() && position(1, ", continue b").is_none());
    assert!(position(2, "  for %").is_none() && position(2, "function cilk_for").is_some());
}
