//! Stalls and cycles on the four cores.

use models::pipeline::timing::{Family, Stage};
use models::pipeline::{Core, Machine, Plan, Study};
use proptest::prelude::*;

use super::{cycles, random, replay, study, study_of};

/// A row for each instruction, and a word for each cycle.
fn diagram(study: &Study) -> Vec<String> {
    let word = |stage| match stage {
        None => "-",
        Some(Stage::Fetch) => "F",
        Some(Stage::Decode) => "D",
        Some(Stage::Execute) => "X",
        Some(Stage::Memory) => "M",
        Some(Stage::WriteBack) => "W",
        Some(Stage::Queued) => ".",
        Some(Stage::Waiting(hazard)) => hazard.short_name(),
    };
    let rows = study.timing.passages.iter();
    rows.map(|row| (0..=row.retire).map(|it| word(row.stage(it))).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn eight_instructions_stall_twice_and_not_at_all_once_scheduled() {
    let [written, scheduled] = ["schedule=0", "schedule=1"].map(|it| study(it).timing);
    assert_eq!((written.passages.len(), written.stalls(), written.cycles.len()), (8, 2, 14));
    assert_eq!((scheduled.passages.len(), scheduled.stalls(), scheduled.cycles.len()), (8, 0, 12));
}

/// From Hennessy and Patterson: five stages, and registers written before they are read.
#[test]
fn four_readers_of_one_result_have_the_published_stalls() {
    assert_eq!(study("example=chain").timing.stalls(), 0);
    assert_eq!(study("example=chain forwarding=0").timing.stalls(), 2);
}

#[test]
fn the_diagram_names_each_hazard() {
    let listing = "load r1, a\nfdiv r2, 1, r1\nfdiv r3, 2, r1\nbgt r1, 0, on\non: store r1, b";
    let study = study_of(listing, "divide_latency=3");
    let expected = [
        "F D X M W",
        "- F D RAW X X X M W",
        "- - F . D unit unit X X X M W",
        "- - - - F . . D X M W",
        "- - - - - - - ctrl ctrl F D X M W",
    ];
    assert_eq!(diagram(&study), expected);
    assert_eq!(Family::ALL.map(|family| study.timing.stalls_of(family)), [1, 2, 2]);
    assert_eq!(
        study.timing.narrate(&study.program, Core::InOrder, 4),
        "Cycle 4: a stall. Read after write: “fdiv r2, 1, r1” needs r1 from “load r1, a”."
    );
}

#[test]
fn renaming_removes_the_hazards_of_a_reused_name() {
    let listing = "fdiv r1, r2, r3\nfadd r4, r1, r5\nmov r5, 0\nmov r4, 0";
    let hazards = |renaming| {
        let text =
            diagram(&study_of(listing, &format!("core=out-of-order renaming={renaming}"))).concat();
        ["RAW", "WAR", "WAW"].map(|name| text.contains(name))
    };
    assert_eq!((hazards(0), hazards(1)), ([true; 3], [true, false, false]));
}

#[test]
fn a_predicted_loop_pays_only_for_leaving() {
    let control = |changes| study(changes).timing.stalls_of(Family::Control);
    assert_eq!(control("example=one-sum branch_delay=5"), 8 * 5);
    assert_eq!(control("example=one-sum branch_delay=5 prediction=1"), 5);
}

#[test]
fn each_core_finds_work_that_the_plain_one_misses() {
    let on = |core| cycles(&format!("example=saxpy unroll=2 prediction=1 width=2 core={core}"));
    assert!(on("static") < on("in-order") && on("out-of-order") < on("in-order"));
    assert!(on("in-order") <= on("two-threads") && on("two-threads") * 2 < on("in-order") * 3);
}

#[test]
fn one_accumulator_is_held_to_its_span_on_any_core() {
    let wide = "core=out-of-order width=4 units=4 window=48 prediction=1";
    let [one, four] = ["one-sum", "four-sums"].map(|it| study(&format!("example={it} {wide}")));
    assert_eq!(one.graph().span(), 1 + 2 + 32 * 3 + 1);
    assert!(one.timing.cycles.len() < 110 && four.timing.cycles.len() < 55);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn every_run_is_legal_and_no_shorter_than_its_span(listing in random::listing(), machine in random::machine()) {
        let study = Study::new(&listing, Plan::NONE, machine).unwrap();
        prop_assert_eq!(replay::check(&study), Ok(()));
        prop_assert!(study.timing.cycles.len() as u64 >= study.graph().span());
    }

    #[test]
    fn a_plain_core_waits_only_when_it_must(listing in random::listing(), machine in random::machine()) {
        let machine = Machine { core: Core::InOrder, width: 1, ..machine };
        let mut study = Study::new(&listing, Plan::NONE, machine).unwrap();
        let last_issue = study.timing.passages.last().unwrap().issue as usize;
        prop_assert_eq!(last_issue, 1 + study.timing.passages.len() + study.timing.stalls());

        // Were the first instruction that stalls a cycle earlier, the oracle would object.
        let Some(passage) = study.timing.cycles.iter().find_map(|it| it.stall).map(|it| it.0) else {
            return Ok(());
        };
        let early = &mut study.timing.passages[passage];
        (early.issue, early.memory, early.write_back) = (early.issue - 1, early.memory - 1, early.write_back - 1);
        prop_assert!(replay::check(&study).is_err());
    }
}
