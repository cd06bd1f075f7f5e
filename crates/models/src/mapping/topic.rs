//! The mapping lab's settings.

use crate::knobs::Kind::{Choice, Flag, Steps, Text, Whole};
use crate::knobs::Knob;
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "mapping",
    title: "Mapping",
    summary: "Send each task to the unit that suits it, and decide again as the shapes change.",
    chapter: "mapping",
    knobs: KNOBS,
    views: &[
        "stream",
        "mechanisms",
        "choice",
        "crossover",
        "experiment",
        "trial",
        "units",
        "tasks",
    ],
};

/// The names of the run-time layer's flags.
pub const MECHANISMS: [&str; 6] =
    ["cache", "hysteresis", "switching", "variance", "cool_down", "floor"];

/// What the analysis finds in the programs of `lessons/operators`.
pub(super) const OPERATORS: &str = include_str!("defaults/tasks.txt");
pub(super) const DEVICE: &str = include_str!("defaults/device.txt");

const STREAMS: &[(&str, &str)] =
    &[("mixed", "Mixed shapes"), ("crossover", "Near a crossover"), ("tiny", "Tiny tasks")];
#[rustfmt::skip]
const ITEMS: &[f64] = &[
    64.0, 128.0, 256.0, 512.0, 1024.0, 2048.0, 4096.0, 8192.0, 16384.0, 32768.0, 65536.0,
    131072.0, 262144.0, 524288.0, 1048576.0, 2097152.0, 4194304.0, 8388608.0, 16777216.0,
];
const FLOORS: &[f64] = &[1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6];
const RANKING_TIMES: &[f64] = &[0.0, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0];
const LENGTHS: &[f64] = &[40.0, 80.0, 120.0, 200.0, 300.0, 400.0];

const KNOBS: &[Knob] = &[
    Knob::new("device", "This device’s units", DEVICE, Text),
    Knob::new("described", "Described units", include_str!("defaults/described.txt"), Text),
    Knob::new("tasks", "Task descriptions", OPERATORS, Text),
    Knob::new("task", "Task", "saxpy", Text),
    Knob::new("items", "Items", "65536", Steps(ITEMS))
        .help("The size of the one task. A description is of 1,024 items."),
    Knob::new("latency", "Weight on latency", "10", Whole(0, 10)),
    Knob::new("throughput", "Weight on throughput", "0", Whole(0, 10)),
    Knob::new("energy", "Weight on energy", "0", Whole(0, 10)),
    Knob::new("stream", "Stream", "mixed", Choice(STREAMS)),
    Knob::new("length", "Length", "200", Steps(LENGTHS)).unit("tasks"),
    Knob::new("seed", "Seed", "1", Whole(1, 99)),
    Knob::new("noise", "Noise", "5", Whole(0, 40))
        .unit("%")
        .help("How much a simulated task’s time varies from run to run."),
    Knob::new("shortfall", "Data-sheet error", "0", Whole(0, 80))
        .unit("%")
        .help("How far the described units’ real bandwidth falls short of their description."),
    Knob::new("ranking_time", "Time to decide", "1", Steps(RANKING_TIMES))
        .unit("µs")
        .help("In the simulation. A cached answer takes a tenth of it."),
    Knob::new("share", "Fixed split", "75", Whole(5, 95))
        .unit("%")
        .help("What the faster of the two strongest units gets."),
    Knob::new("cache", "Cached decisions", "1", Flag)
        .help("A known shape takes the answer that it had before."),
    Knob::new("hysteresis", "Hysteresis", "1", Flag)
        .help("Switch only for a gain above the threshold."),
    Knob::new("switching", "Switching cost", "1", Flag)
        .help("Wait until staying has cost more than moving would."),
    Knob::new("variance", "Adaptive threshold", "1", Flag)
        .help("Raise the threshold by the spread of the last 20 runs."),
    Knob::new("cool_down", "Cool-down", "1", Flag)
        .help("After three switches in ten decisions, stay put."),
    Knob::new("floor", "Size floor", "1", Flag).help("Small tasks reuse the last answer."),
    Knob::new("threshold", "Threshold", "12", Whole(0, 50))
        .unit("%")
        .help("The gain that hysteresis asks of a switch."),
    Knob::new("floor_size", "Floor", "30000", Steps(FLOORS))
        .unit("ops")
        .help("A task of fewer operations gets no decision of its own."),
    Knob::new("rounds", "Real rounds", "3", Whole(1, 15))
        .help("How often a real run plays the stream under each strategy."),
];
