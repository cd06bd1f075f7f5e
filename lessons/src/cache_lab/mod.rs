//! What the cache lab simulates: one of the before-and-after pairs, the reader's program, or a trace.

mod facts;

use std::collections::BTreeMap;

use models::cache::lab;
use models::knobs::Settings;
use models::simulate::Policy;
use protocol::cache::{CacheSetup, Source};
use protocol::{Program, Schedule, Setup, TopicState};

pub(crate) use facts::fact;

/// One program, in which the macro [`AFTER`] makes the change.
pub struct Pair {
    /// One of `lab::SUBJECTS`.
    pub id: &'static str,
    pub source: &'static str,
    pub workers: u32,
    pub thing_to_try: &'static str,
}

/// A program with a slider of this name is a pair.
pub const AFTER: &str = "AFTER";
/// The reader's program, until they give one.
pub const STARTER: &str = include_str!("../../pairs/starter.c");

pub const PAIRS: &[Pair] = &[
    Pair {
        id: "interchange",
        source: include_str!("../../pairs/interchange.c"),
        workers: 1,
        thing_to_try: "The column walk misses every time. Tick “After the change”, and watch the map.",
    },
    Pair {
        id: "merging",
        source: include_str!("../../pairs/merging.c"),
        workers: 1,
        thing_to_try: "Each step touches two lines. Make the change, and then shorten the line to 4 bytes.",
    },
    Pair {
        id: "fusion",
        source: include_str!("../../pairs/fusion.c"),
        workers: 1,
        thing_to_try: "Each sweep finds its lines gone. Below what N does fusion stop helping?",
    },
    Pair {
        id: "blocking",
        source: include_str!("../../pairs/blocking.c"),
        workers: 1,
        thing_to_try: "Make the change, and find the tile side B that misses least.",
    },
    Pair {
        id: "padding",
        source: include_str!("../../pairs/padding.c"),
        workers: 1,
        thing_to_try: "A whole column fights over one set. Make the change, and find the least PAD that cures it.",
    },
    Pair {
        id: "sharing",
        source: include_str!("../../pairs/sharing.c"),
        workers: 4,
        thing_to_try: "One line goes from worker to worker. Make the change, or shorten the line to 8 bytes.",
    },
];

pub fn pair(id: &str) -> Option<&'static Pair> {
    PAIRS.iter().find(|pair| pair.id == id)
}

/// The lab as it opens for a program that the Lab sends.
pub fn state_for(setup: Setup) -> TopicState {
    let is_after = setup.program().is_some_and(|program| program.sliders.get(AFTER) == Some(&1));
    let changes = [("subject", "program"), ("after", if is_after { "1" } else { "0" })];
    let settings = Settings::new(lab::TOPIC.knobs, &changes).expect("the lab takes these");
    TopicState { settings, setup: Some(setup), ..TopicState::new(&lab::TOPIC) }
}

pub fn setup(state: &TopicState) -> CacheSetup {
    let settings = &state.settings;
    let trace = || Source::Trace(settings.text("trace").clone().into());
    let schedule = Schedule {
        policy: Policy::from_key(settings.text("policy")).unwrap_or_default(),
        seed: settings.whole("seed"),
        ..Schedule::new(settings.whole("workers") as u32)
    };
    let source = program(state).map_or_else(trace, Source::Program);
    CacheSetup { source, hierarchy: lab::hierarchy(settings), schedule }
}

/// `None` for a trace.
pub fn program(state: &TopicState) -> Option<Program> {
    let subject = &**state.settings.text("subject");
    let own = || state.setup.as_ref().and_then(Setup::program).cloned();
    let mut program = match pair(subject) {
        Some(pair) => Program::new(&format!("{}.c", pair.id), pair.source),
        None if subject == "trace" => return None,
        None => own().unwrap_or_else(|| Program::new("main.c", STARTER)),
    };
    program.sliders.extend(sliders(&state.settings));
    program.sliders.insert(AFTER.to_owned(), state.settings.flag("after").into());
    program.grain = program.sliders.remove("GRAIN").map(i64::unsigned_abs).or(program.grain);
    Some(program)
}

/// The setting `sliders` holds those that were moved, as in `B=4 N=24`.
pub fn sliders(settings: &Settings) -> BTreeMap<String, i64> {
    let words = settings.text("sliders").split_whitespace().filter_map(|it| it.split_once('='));
    words.filter_map(|(name, value)| Some((name.to_owned(), value.parse().ok()?))).collect()
}

pub fn set_slider(settings: &mut Settings, name: &str, value: i64) -> Result<(), String> {
    let mut moved = sliders(settings);
    moved.insert(name.to_owned(), value);
    let words: Vec<_> = moved.iter().map(|(name, value)| format!("{name}={value}")).collect();
    settings.set(lab::TOPIC.knob("sliders")?, &words.join(" "))
}
