use progress::{FileError, Progress, Standing};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Learners keep such files. Add a sample for each new version, and never edit an old one.
const VERSION_1: &str = include_str!("version-1.json");

#[test]
fn reads_version_1() {
    let progress = Progress::from_file(VERSION_1).unwrap();
    assert_eq!(progress.standing("work-and-span/critical-path"), Standing::Solved);
    assert_eq!(progress.standing("work-and-span/bound"), Standing::SolvedWithHelp);
    assert_eq!(progress.standing("work-and-span/other"), Standing::Untried);
    assert_eq!(progress.solved_count(), 2);
    let desk = progress.desk("fork-and-join/parallel-sum").unwrap();
    assert_eq!(desk.code.as_deref(), Some("int main(void) {}\n"));
    assert_eq!(progress.bookmark().unwrap().section.as_deref(), Some("the-span-law"));
    assert_eq!(Progress::from_file(&format!("\u{feff}{VERSION_1}")), Ok(progress));
}

#[test]
fn says_what_is_wrong_with_a_file() {
    let error = |text: &str| Progress::from_file(text).unwrap_err();
    assert_eq!(error(""), FileError::NotProgress);
    assert_eq!(error(r#"{"version": 1}"#), FileError::NotProgress);
    assert_eq!(error(&VERSION_1.replace("\"tried\"", "\"won\"")), FileError::Damaged { line: 8 });
    let newer = r#"{"format": "spanlab-progress", "version": 2, "all": "different"}"#;
    assert_eq!(error(newer), FileError::Newer { version: 2 });
    assert_eq!(error(&" ".repeat(progress::LARGEST_FILE_BYTES + 1)), FileError::TooLarge);
    for length in 0..VERSION_1.trim_end().len() {
        assert!(Progress::from_file(&VERSION_1[..length]).is_err(), "cut at {length}");
    }
}

#[test]
fn the_worked_solution_counts_as_help_for_its_own_variant_only() {
    let mut progress = Progress::default();
    progress.change_desk("a", 1, |desk| desk.saw_solution = true);
    progress.note_answer("a", 0, true);
    assert_eq!(progress.standing("a"), Standing::SolvedWithHelp);
    progress.note_answer("a", 1, true);
    progress.note_answer("a", 2, false);
    assert_eq!(progress.standing("a"), Standing::Solved);
    assert_eq!(progress.record("a").unwrap().solved, [0, 1].into());
}

#[test]
fn starting_over_reaches_other_tabs_and_a_file_still_brings_the_work_back() {
    let old = Progress::from_file(VERSION_1).unwrap();
    let mut fresh = old.clone();
    fresh.start_over();
    assert!(merged(&old, &fresh).is_empty());
    let mut restored = fresh.clone();
    restored.import(old);
    assert_eq!(merged(&fresh, &restored).solved_count(), 2);
}

#[test]
fn a_change_wins_over_a_copy_from_a_clock_that_is_ahead() {
    let ahead = Progress::from_file(VERSION_1).unwrap();
    let mut here = ahead.clone();
    here.move_bookmark("amdahl", None, 5);
    here.change_desk("work-and-span/bound", 5, |desk| desk.seed = 1);
    assert_eq!(merged(&ahead, &here), here);
}

fn merged(first: &Progress, second: &Progress) -> Progress {
    let mut result = first.clone();
    result.merge(second.clone());
    result
}

const EXERCISES: [&str; 3] = ["a/one", "a/two", "b/one"];

fn any_progress() -> impl Strategy<Value = Progress> {
    let action = (0..20, 0..EXERCISES.len(), 0..3u32, any::<bool>(), 0..5u64);
    prop::collection::vec(action, 0..10).prop_map(|actions| {
        let mut progress = Progress::default();
        for (kind, exercise, seed, flag, now) in actions {
            let exercise = EXERCISES[exercise];
            match kind {
                0 => progress.start_over(),
                1..4 => progress.move_bookmark(exercise, flag.then_some("section"), now),
                4..10 => progress.change_desk(exercise, now, |desk| {
                    (desk.seed, desk.saw_solution) = (seed, flag);
                }),
                _ => progress.note_answer(exercise, seed, flag),
            }
        }
        progress
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn merging_in_any_order_gives_the_same(
        a in any_progress(), b in any_progress(), c in any_progress()
    ) {
        prop_assert_eq!(merged(&a, &a), a.clone());
        prop_assert_eq!(merged(&a, &b), merged(&b, &a));
        prop_assert_eq!(merged(&merged(&a, &b), &c), merged(&a, &merged(&b, &c)));
    }

    #[test]
    fn an_import_loses_nothing(ours in any_progress(), theirs in any_progress()) {
        let mut both = ours.clone();
        both.import(Progress::from_file(&theirs.to_file()).unwrap());
        for exercise in EXERCISES {
            let best = ours.standing(exercise).max(theirs.standing(exercise));
            prop_assert_eq!(both.standing(exercise), best);
        }
    }
}
