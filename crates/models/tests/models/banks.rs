//! Memory banks, against published cases, the gcd rule and a clock that ticks.

use std::collections::BTreeSet;

use models::banks::{Memory, Pattern, Run, TOPIC, Walk};
use models::knobs::Settings;
use proptest::prelude::*;

fn run(changes: &[(&str, &str)]) -> Run {
    Run::of(&Settings::new(TOPIC.knobs, changes).unwrap())
}

fn strided(stride: u32, count: u32) -> Vec<u32> {
    Walk { pattern: Pattern::Stride { stride, count }, padding: 0, interchange: false }.words()
}

/// From the CUDA programming guide: 32 lanes, and 32 banks of one word.
#[test]
fn a_warp_has_the_published_conflicts() {
    let warp = Memory { banks: 32, busy: 1, lanes: 32 };
    let runs = [1, 2, 3, 32].map(|stride| warp.run(&strided(stride, 32)));
    assert_eq!(runs.each_ref().map(Run::ways), [1, 2, 1, 32]);
    assert_eq!(runs.each_ref().map(Run::cycles), [1, 2, 1, 32]);
}

#[test]
fn lanes_that_want_one_word_share_a_read() {
    let run = Memory { banks: 32, busy: 1, lanes: 32 }.run(&[7; 32]);
    assert_eq!((run.ways(), run.cycles(), run.conflicts()), (1, 1, 0));
}

#[test]
fn padding_or_interchange_cures_a_column_walk() {
    let walk = ("pattern", "columns");
    assert_eq!(run(&[walk]).stalls(), 8 * 7 * 3);
    assert_eq!(run(&[walk]).banks_busy(), 64.0 * 4.0 / 235.0);
    assert_eq!(run(&[walk, ("interchange", "1")]).stalls(), 0);
    assert_eq!(run(&[walk, ("padding", "3")]).banks_reached(), 8);
    assert!(run(&[walk, ("padding", "1")]).cycles() * 2 < run(&[walk]).cycles());
}

#[test]
fn a_block_wants_as_much_padding_as_it_is_wide() {
    let block = |padding| run(&[("pattern", "block"), ("busy", "8"), ("padding", padding)]);
    assert_eq!(block("0").banks_reached(), 4);
    assert!(block("1").stalls() > 0);
    assert_eq!(block("4").stalls(), 0);
}

#[test]
fn an_fft_stage_reads_every_point_once_and_no_padding() {
    for (gap, padding, interchange) in [(1, 0, false), (8, 1, false), (32, 3, true)] {
        let walk = Walk { pattern: Pattern::Fft { points: 64, gap, row: 8 }, padding, interchange };
        let words = walk.words();
        assert_eq!((words.len(), BTreeSet::from_iter(&words).len()), (64, 64));
        assert!(!words.iter().any(|&word| walk.is_padding(word)));
    }
}

#[test]
fn the_narration_names_the_bank_in_conflict() {
    let run = run(&[("stride", "8")]);
    assert_eq!(run.narrate(1), "Cycle 1: bank 0 starts to read word 0.");
    assert_eq!(run.narrate(2), "Cycle 2: a conflict. Word 8 waits for bank 0 until cycle 5.");
}

/// The cycles that the words take, found by counting each bank down.
fn ticked(memory: Memory, words: &[u32]) -> u32 {
    let mut left = vec![0u32; memory.banks as usize];
    let mut groups = words.chunks(memory.lanes as usize);
    let mut offered = BTreeSet::new();
    for cycle in 0.. {
        if offered.is_empty() {
            offered.extend(groups.next().unwrap_or_default().iter().copied());
        }
        if offered.is_empty() && left.iter().all(|&cycles| cycles == 0) {
            return cycle;
        }
        offered.retain(|word| {
            let bank = &mut left[(word % memory.banks) as usize];
            let is_busy = *bank > 0;
            *bank = if is_busy { *bank } else { memory.busy };
            is_busy
        });
        left.iter_mut().for_each(|cycles| *cycles = cycles.saturating_sub(1));
    }
    unreachable!("the words run out")
}

proptest! {
    #[test]
    fn a_ticking_clock_agrees(
        banks in 1..12u32,
        busy in 1..8u32,
        lanes in 1..9u32,
        words in prop::collection::vec(0..40u32, 1..60),
    ) {
        let memory = Memory { banks, busy, lanes };
        let run = memory.run(&words);
        prop_assert_eq!(run.cycles(), ticked(memory, &words));
        prop_assert_eq!(run.cycles(), run.groups().count() as u32 + run.stalls() + busy - 1);
        prop_assert!(run.rate() <= run.rate_bound() + 1e-9);
    }

    #[test]
    fn a_stride_reaches_n_over_gcd_banks(banks in 1..=32u32, busy in 1..=16u32, stride in 1..=64u32) {
        let gcd = (1..=banks).rfind(|factor| banks % factor == 0 && stride % factor == 0).unwrap();
        let run = Memory { banks, busy, lanes: 1 }.run(&strided(stride, 64));
        prop_assert_eq!(run.banks_reached(), banks / gcd);
        prop_assert_eq!(run.stalls() == 0, banks / gcd >= busy);
    }
}
