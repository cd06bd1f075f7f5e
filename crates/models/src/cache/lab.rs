//! The cache lab's settings.

use super::{Hierarchy, Level, MOST_WORKERS, Replacement, WritePolicy};
use crate::knobs::{Kind, Knob, Settings};
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "cache",
    title: "Caches",
    summary: "Follow a program’s real accesses through up to three levels, and see why it misses.",
    chapter: "caches",
    knobs: KNOBS,
    views: &["steps", "source", "totals", "misses", "sizes", "workers", "pair", "timing"],
};

/// For each level: its sets, ways, line, replacement, write policy and latency.
pub const LEVEL_KNOBS: [[&str; 6]; 3] = [
    ["sets", "ways", "line", "replacement", "write", "latency"],
    ["l2_sets", "l2_ways", "l2_line", "l2_replacement", "l2_write", "l2_latency"],
    ["l3_sets", "l3_ways", "l3_line", "l3_replacement", "l3_write", "l3_latency"],
];

pub const SUBJECTS: &[(&str, &str)] = &[
    ("interchange", "Interchange"),
    ("merging", "Array merging"),
    ("fusion", "Fusion"),
    ("blocking", "Blocking"),
    ("padding", "Padding"),
    ("sharing", "False sharing"),
    ("program", "Your program"),
    ("trace", "A trace"),
];

const SETS: Kind = Kind::Steps(&[
    1., 2., 4., 8., 16., 32., 64., 128., 256., 512., 1024., 2048., 4096., 8192., 16384., 32768.,
]);
const WAYS: Kind = Kind::Steps(&[1., 2., 3., 4., 6., 8., 12., 16., 32., 64., 128., 256., 512.]);
const LINE: Kind = Kind::Steps(&[1., 2., 4., 8., 16., 32., 64., 128., 256.]);
const LATENCY: Kind = Kind::Whole(1, 400);
const REPLACEMENT: Kind = Kind::Choice(&[("lru", "LRU"), ("fifo", "FIFO"), ("random", "Random")]);
const WRITE: Kind = Kind::Choice(&[
    ("back", "Write-back, allocate"),
    ("back-no-allocate", "Write-back, no allocate"),
    ("through", "Write-through, allocate"),
    ("through-no-allocate", "Write-through, no allocate"),
]);
const POLICY: Kind = Kind::Choice(&[
    ("steal", "Work stealing"),
    ("queue", "Shared queue"),
    ("static", "Static blocks"),
    ("cyclic", "Cyclic chunks"),
]);

const SAMPLE_TRACE: &str = "# L loads, S stores, M does both. The address is in hexadecimal.
 L 1000,8
 L 1008,8
 S 1100,8
 L 1200,8
 L 1300,8
 M 1400,8
 L 1000,8
 L 1020,8
 L 1108,8
";

const KNOBS: &[Knob] = &[
    Knob::new("subject", "Accesses of", "interchange", Kind::Choice(SUBJECTS)),
    Knob::new("after", "After the change", "0", Kind::Flag),
    Knob::new("sliders", "The program's sliders", "", Kind::Text),
    Knob::new("trace", "Trace", SAMPLE_TRACE, Kind::Text),
    Knob::new("levels", "Levels", "1", Kind::Whole(1, 3)),
    Knob::new("sets", "Sets", "8", SETS).help("One set makes the cache fully associative."),
    Knob::new("ways", "Ways", "4", WAYS).help("Lines in each set. One way is direct-mapped."),
    Knob::new("line", "Line size", "32", LINE).unit("B").help("What one miss brings in."),
    Knob::new("replacement", "Replacement", "lru", REPLACEMENT),
    Knob::new("write", "Writes", "back", WRITE),
    Knob::new("latency", "Hit time", "1", LATENCY).unit("cycles"),
    Knob::new("l2_sets", "L2 sets", "16", SETS),
    Knob::new("l2_ways", "L2 ways", "4", WAYS),
    Knob::new("l2_line", "L2 line size", "64", LINE).unit("B"),
    Knob::new("l2_replacement", "L2 replacement", "lru", REPLACEMENT),
    Knob::new("l2_write", "L2 writes", "back", WRITE),
    Knob::new("l2_latency", "L2 hit time", "10", LATENCY).unit("cycles"),
    Knob::new("l3_sets", "L3 sets", "128", SETS),
    Knob::new("l3_ways", "L3 ways", "4", WAYS),
    Knob::new("l3_line", "L3 line size", "64", LINE).unit("B"),
    Knob::new("l3_replacement", "L3 replacement", "lru", REPLACEMENT),
    Knob::new("l3_write", "L3 writes", "back", WRITE),
    Knob::new("l3_latency", "L3 hit time", "30", LATENCY).unit("cycles"),
    Knob::new("memory_latency", "Memory", "100", LATENCY)
        .unit("cycles")
        .help("The penalty for missing in the last level."),
    Knob::new("workers", "Workers (P)", "1", Kind::Whole(1, MOST_WORKERS as i64))
        .help("Each has an L1 of its own. Lower levels are shared."),
    Knob::new("policy", "Scheduler", "steal", POLICY),
    Knob::new("seed", "Seed", "1", Kind::Whole(1, 20)),
];

/// It may be one that cannot be built.
pub fn hierarchy(settings: &Settings) -> Hierarchy {
    let whole = |name| settings.whole(name) as u32;
    let level = |&[sets, ways, line, replacement, write, latency]: &[&'static str; 6]| {
        let write = settings.text(write);
        Level {
            replacement: Replacement::from_key(settings.text(replacement)),
            write: if write.starts_with("back") { WritePolicy::Back } else { WritePolicy::Through },
            allocates_on_write: !write.ends_with("no-allocate"),
            latency: whole(latency),
            ..Level::new(whole(sets), whole(ways), whole(line))
        }
    };
    let levels = LEVEL_KNOBS.iter().take(whole("levels") as usize).map(level).collect();
    Hierarchy { levels, memory_latency: whole("memory_latency") }
}
