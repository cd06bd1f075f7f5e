//! The pipeline lab's settings and facts.

use super::timing::Family;
use super::{Core, Machine, Plan, Problem, Registers, Study, examples};
use crate::knobs::{Kind, Knob, Settings};
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "pipeline",
    title: "Pipeline",
    summary: "Follow instructions through one core, find out why it stalls, and remove the stalls.",
    chapter: "inside-a-core",
    knobs: KNOBS,
    views: &["diagram", "player", "listing", "order", "metrics", "graph", "chart", "cores"],
};

const KNOBS: &[Knob] = &[
    Knob::new("example", "Example", "two-sums", Kind::Choice(examples::NAMES)),
    Knob::new("listing", "Listing", "# Write a listing here.\nload r1, x\n", Kind::Text),
    Knob::new("split", "Split the loop", "0", Kind::Flag)
        .help("Loop fission: cuts the body after a store, if that keeps the values."),
    Knob::new("unroll", "Unroll", "1", Kind::Whole(1, 8))
        .unit("×")
        .help("The copies of the body in each trip round a loop."),
    Knob::new("schedule", "List scheduler", "0", Kind::Flag)
        .help("Reorders each block, longest chain first."),
    Knob::new("order", "Order", "", Kind::Text),
    Knob::new("core", "Core", "in-order", Kind::Choice(Core::NAMES)),
    Knob::new("width", "Issue width", "1", Kind::Whole(1, 4))
        .help("The instructions that can start in one cycle."),
    Knob::new("units", "Units of each kind", "1", Kind::Whole(1, 4))
        .help("Memory ports, adders, multipliers and dividers. Every issue slot has an ALU."),
    Knob::new("registers", "Registers", "32", Kind::Whole(4, Registers::MOST as i64))
        .help("Unrolling gives each copy its own, while they last."),
    Knob::new("forwarding", "Forwarding", "1", Kind::Flag)
        .help("Passes a result straight to the instruction that waits for it."),
    Knob::new("prediction", "Branch prediction", "0", Kind::Flag)
        .help("Guesses that backward branches are taken, and forward ones are not."),
    Knob::new("renaming", "Renaming", "1", Kind::Flag)
        .help("Gives each result a fresh register, so only true dependences remain."),
    Knob::new("window", "Window", "16", Kind::Whole(2, 48))
        .help("The decoded instructions that an out-of-order core holds until they retire."),
    Knob::new("load_delay", "Load delay", "1", Kind::Whole(1, 16))
        .help("The cycles that a load spends in the memory stage."),
    Knob::new("add_latency", "fadd latency", "3", Kind::Whole(1, 8))
        .help("The cycles that fadd and fsub take. The adder can start one in every cycle."),
    Knob::new("multiply_latency", "fmul latency", "4", Kind::Whole(1, 12))
        .help("The cycles that fmul takes. The multiplier can start one in every cycle."),
    Knob::new("divide_latency", "fdiv latency", "8", Kind::Whole(1, 24))
        .help("The cycles that fdiv takes. The divider does one at a time."),
    Knob::new("branch_delay", "Branch delay", "2", Kind::Whole(1, 16))
        .help("The cycles lost at a branch that is not predicted, or is predicted wrongly."),
];

pub fn facts(settings: &Settings, name: &str) -> Result<Option<f64>, String> {
    let study = Study::of(settings).map_err(|problem| problem.to_string())?;
    let timing = &study.timing;
    let count = match name {
        "cycles" => timing.cycles.len(),
        "instructions" => timing.passages.len(),
        "stalls" => timing.stalls(),
        "data_stalls" => timing.stalls_of(Family::Data),
        "structural_stalls" => timing.stalls_of(Family::Structural),
        "control_stalls" => timing.stalls_of(Family::Control),
        "lines" => study.program.lines.len(),
        "registers_wanted" => study.registers_wanted,
        "same_values" => study.difference.is_none().into(),
        "work" => study.graph().work() as usize,
        "span" => study.graph().span() as usize,
        "ipc" => return Ok(Some(timing.instructions_per_cycle())),
        _ => return Ok(None),
    };
    Ok(Some(count as f64))
}

pub fn listing_of(settings: &Settings) -> &str {
    examples::listing(settings.text("example")).unwrap_or(settings.text("listing"))
}

impl Study {
    pub fn of(settings: &Settings) -> Result<Study, Problem> {
        Study::new(listing_of(settings), Plan::of(settings), Machine::of(settings))
    }
}

impl<'a> Plan<'a> {
    pub fn of(settings: &'a Settings) -> Self {
        Plan {
            split: settings.flag("split"),
            unroll: settings.whole("unroll") as usize,
            schedule: settings.flag("schedule"),
            order: settings.text("order"),
        }
    }
}

impl Machine {
    pub fn of(settings: &Settings) -> Machine {
        let whole = |name| settings.whole(name) as u32;
        let core = Core::NAMES.iter().position(|(key, _)| **key == **settings.text("core"));
        Machine {
            core: Core::ALL[core.unwrap_or_default()],
            width: whole("width"),
            units: whole("units"),
            registers: whole("registers") as u8,
            forwarding: settings.flag("forwarding"),
            load_delay: whole("load_delay"),
            add_latency: whole("add_latency"),
            multiply_latency: whole("multiply_latency"),
            divide_latency: whole("divide_latency"),
            branch_delay: whole("branch_delay"),
            prediction: settings.flag("prediction"),
            window: whole("window"),
            renaming: settings.flag("renaming"),
        }
    }
}
