//! Reordering, unrolling and splitting, each against the interpreter.

use models::pipeline::interpreter::Reference;
use models::pipeline::transform::{self, Order};
use models::pipeline::{Plan, Study, parse};
use proptest::prelude::*;

use super::{cycles, random, study, study_of, with_text};

fn reordered(order: &str) -> Study {
    Study::of(&with_text("", "order", order)).unwrap()
}

#[test]
fn an_order_made_by_hand_is_timed_and_checked() {
    let good = reordered("1 2 5 3 6 4 7 8");
    assert_eq!((good.timing.stalls(), good.difference), (0, None));
    let bad = reordered("1 3 2 4 5 6 7 8").difference.unwrap();
    assert!(bad.starts_with("a ends as "), "{bad}");
}

#[test]
fn an_order_lapses_when_it_no_longer_fits() {
    for order in ["1 2", "1 1 2 3 4 5 6 7", "2 1 3 4 5 6 7 9", "two", "2 1 3 4 5 6 7 8 @1"] {
        assert!(!reordered(order).is_transformed, "{order}");
    }
    let moved = study("").order.moved(4, 2).to_string();
    assert!(moved.starts_with("1 2 5 3 4 6 7 8 @") && reordered(&moved).is_transformed);
    assert!(Order::read(&moved, &study("schedule=1").program).is_unchanged());
}

#[test]
fn an_order_that_never_ends_is_refused() {
    let study = Study::of(&with_text("example=saxpy", "order", "1 3 2 4 5 6 7 8 9")).unwrap();
    assert_eq!(study.notes, ["Not reordered: in that order the program does not end."]);
}

#[test]
fn unrolling_by_four_and_scheduling_leaves_no_data_stall() {
    let timing = study("example=saxpy unroll=4 schedule=1 prediction=1").timing;
    assert_eq!((timing.passages.len(), timing.stalls()), (2 + 4 * (4 * 5 + 2), 0));
}

#[test]
fn too_few_registers_take_the_gain_of_unrolling_away() {
    let with = |registers| format!("example=saxpy unroll=4 schedule=1 registers={registers}");
    assert_eq!(study(&with(4)).registers_wanted, 10);
    assert!(
        study(&with(9)).notes[0].starts_with("Register pressure")
            && study(&with(10)).notes.is_empty()
    );
    assert!(cycles(&with(4)) > cycles(&with(5)) && cycles(&with(5)) > cycles(&with(10)));
}

#[test]
fn a_split_loop_reloads_what_crosses_and_wants_fewer_registers() {
    let text = study("example=reciprocal split=1").program.to_string();
    assert!(text.contains("mov r0, 0\nloop2:\n  load r2, b[r0]\n  fdiv"), "{text}");
    let wanted =
        |split| study(&format!("example=reciprocal unroll=4 split={split}")).registers_wanted;
    assert_eq!((wanted(0), wanted(1)), (13, 9));
}

#[test]
fn a_value_that_was_never_stored_crosses_in_a_new_array() {
    let listing = "mov r0, 0\nl: load r1, a[r0]\nfmul r2, r1, 2\nstore r2, b[r0]\nstore r1, c[r0]\n\
        add r0, r0, 1\nblt r0, 4, l";
    let study = study_of(listing, "split=1");
    assert!(study.notes.is_empty() && study.program.to_string().contains("load r1, saved_r1"));
}

#[test]
fn what_cannot_be_done_is_left_undone_with_the_reason() {
    for (changes, reason) in [
        ("example=recurrence split=1", "Not split: as two loops, b[1] ends as "),
        ("example=saxpy split=1", "Not split: the loop is one statement"),
        ("unroll=2", "Not unrolled: there is no counted loop"),
    ] {
        let study = study(changes);
        assert!(!study.is_transformed && study.notes[0].starts_with(reason), "{:?}", study.notes);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    /// These two must be right by construction, before the check that would discard them.
    #[test]
    fn unrolling_and_scheduling_keep_the_values(
        listing in random::listing(),
        machine in random::machine(),
        factor in 2..=8usize,
    ) {
        let program = parse(&listing, machine.registers).unwrap();
        let reference = Reference::new(&program).unwrap();
        let unrolled = transform::unroll(&program, factor, machine.registers, reference.outputs());
        let unrolled = unrolled.map_or(program, |unrolled| unrolled.program);
        prop_assert_eq!(reference.difference(&unrolled), None);
        prop_assert_eq!(reference.difference(&transform::schedule(&unrolled, &machine)), None);
    }

    #[test]
    fn whatever_is_asked_the_printed_result_computes_the_same(
        listing in random::listing(),
        machine in random::machine(),
        unroll in 1..=4usize,
    ) {
        let plan = Plan { split: true, unroll, schedule: true, order: "" };
        let printed = Study::new(&listing, plan, machine).unwrap().program.to_string();
        let reference = Reference::new(&parse(&listing, machine.registers).unwrap()).unwrap();
        prop_assert_eq!(reference.difference(&parse(&printed, machine.registers).unwrap()), None);
    }
}
