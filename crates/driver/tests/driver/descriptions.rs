//! Task descriptions, derived from programs.

use models::mapping::Task;
use models::mapping::text::write_task;
use models::mapping::trial::operators;
use protocol::{Program, Request};

use crate::ask;
use crate::lab::Lab;

/// The region's marks return their counts through memory.
const MARK_BYTES: f64 = 48.0;

fn describe(program: Program) -> Task {
    ask!(Lab::new(), Description, program)
}

fn example(id: &str, sliders: &[(&str, i64)]) -> Program {
    let sliders = sliders.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    Program { sliders, ..lessons::example(id).unwrap().program() }
}

#[test]
fn the_operators_descriptions_are_what_their_programs_give() {
    let (mut stored, mut derived) = (String::new(), String::new());
    for operator in operators() {
        let path = format!("../../lessons/operators/{}.c", operator.name);
        let program = Program::new("main.c", &std::fs::read_to_string(path).unwrap());
        stored += &write_task(&operator.name, &operator.task);
        derived += &write_task(&operator.name, &describe(program));
    }
    assert!(stored == derived, "mapping/defaults/tasks.txt should say:\n{derived}");
}

#[test]
fn a_matrix_product_walks_one_matrix_by_columns() {
    let task = describe(example("matmul", &[("N", 24)]));
    assert_eq!((task.stride, task.syncs), (24.0, 1.0));
    assert!((0.45..0.55).contains(&task.jumping), "{task:?}");
    assert_eq!(task.bytes, 4.0 * (2.0 * 24.0 + 1.0) * 24.0 * 24.0 + MARK_BYTES);
    assert!((20.0..=24.0).contains(&task.parallelism), "{task:?}");
}

#[test]
fn each_round_of_a_parallel_loop_is_a_sync_and_the_grain_hides_no_parallelism() {
    let task = describe(example("saxpy", &[("ROUNDS", 3)]));
    assert_eq!((task.stride, task.syncs, task.bytes), (1.0, 3.0, 3.0 * 12.0 * 1024.0 + MARK_BYTES));
    assert!(task.parallelism > 1024.0 / 64.0, "{task:?}");
}

#[test]
fn a_program_that_crashes_has_no_description() {
    let program = Program::new("main.c", "#include <stdlib.h>\nint main(void) { abort(); }");
    assert!(Lab::new().refusal(Request::Description(program)).contains("fault"));
}
