//! What is to be timed, and what came of it.

use charts::number::{counted, short};
use models::simulate::Policy;
use models::statistics::Spread;
use protocol::run::WorkerTally;
use protocol::{LoopSchedule, Program, Slider};

use crate::experiment::GRAIN_MACRO;

#[derive(Clone, Debug, PartialEq)]
pub struct Contender {
    pub label: String,
    /// It runs at the size that it names.
    pub program: Program,
    /// `None` for the serial program, with its keywords elided.
    pub workers: Option<u32>,
    pub loops: LoopSchedule,
    /// Whether thieves see every spawn, and not only the oldest few.
    pub publishes_all: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    pub contender: Contender,
    /// The size that was timed, with `GRAIN`.
    pub sliders: Vec<Slider>,
    pub arguments: Vec<String>,
    /// In the order that they were taken. There is at least one.
    pub samples: Vec<Sample>,
    pub output: String,
    /// The first output that was unlike the first run's.
    pub other_output: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// Of the marked region, or of the whole program.
    pub milliseconds: f64,
    pub workers: Vec<WorkerTally>,
    /// Whether the tab was hidden at any time during the run.
    pub was_hidden: bool,
}

impl Contender {
    pub fn on(label: &str, program: Program, workers: u32) -> Contender {
        Contender { workers: Some(workers), ..Contender::serial(label, program) }
    }

    pub fn serial(label: &str, program: Program) -> Contender {
        Contender {
            label: label.into(),
            program,
            workers: None,
            loops: LoopSchedule::Stealing,
            publishes_all: false,
        }
    }

    /// The same on this many workers, and named after them.
    pub fn with_workers(&self, workers: u32) -> Contender {
        Contender {
            label: counted(workers.into(), "worker"),
            workers: Some(workers),
            ..self.clone()
        }
    }
}

impl Timed {
    /// Whether timing `program` would run just what was timed. A slider's large value overrides
    /// its setting, so that may differ.
    pub fn is_of(&self, program: &Program) -> bool {
        let has_large =
            |name: &str| self.sliders.iter().any(|it| it.name == name && it.large.is_some());
        let as_timed = |program: &Program| {
            let mut program = program.clone();
            program.sliders.retain(|name, _| !has_large(name));
            program.grain = program.grain.filter(|_| !has_large(GRAIN_MACRO));
            program
        };
        as_timed(program) == as_timed(&self.contender.program)
    }

    /// In milliseconds, over every sample.
    pub fn spread(&self) -> Spread {
        let times: Vec<f64> = self.samples.iter().map(|sample| sample.milliseconds).collect();
        Spread::of(&times).expect("what was timed has a sample")
    }

    pub fn median(&self) -> f64 {
        self.spread().median
    }

    /// The run whose time is the median, or the slower of the middle two.
    pub fn median_sample(&self) -> &Sample {
        let mut samples: Vec<&Sample> = self.samples.iter().collect();
        samples.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        samples[samples.len() / 2]
    }

    pub fn workers(&self) -> u32 {
        self.contender.workers.unwrap_or(1)
    }

    /// From the fastest run to the slowest.
    pub fn range(&self) -> String {
        let spread = self.spread();
        format!("{}–{}", short(spread.minimum), short(spread.maximum))
    }

    /// The size, and how it was scheduled.
    pub fn settings(&self) -> String {
        let size = Some(self.size()).filter(|size| !size.is_empty());
        let schedule = match self.contender.loops {
            LoopSchedule::Stealing => "work stealing",
            loops => simulated_twin(loops).short_name(),
        };
        let published = self.contender.publishes_all.then_some("every spawn published");
        let parts = [size.as_deref(), Some(schedule), published];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Such as "N = 36, GRAIN = 4". It is empty for a program with no sliders or arguments.
    pub fn size(&self) -> String {
        let mut size: Vec<String> =
            self.sliders.iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
        if !self.arguments.is_empty() {
            size.push(format!("arguments {}", self.arguments.join(" ")));
        }
        size.join(", ")
    }
}

impl Sample {
    pub fn steals(&self) -> u64 {
        self.workers.iter().map(|worker| worker.steals).sum()
    }
}

/// Real workers steal continuations under every policy that has no real twin.
pub fn real_loops(policy: Policy) -> LoopSchedule {
    match policy {
        Policy::StaticLoops => LoopSchedule::Static,
        Policy::CyclicLoops => LoopSchedule::Cyclic,
        Policy::ChunkedLoops => LoopSchedule::Chunked,
        _ => LoopSchedule::Stealing,
    }
}

pub fn simulated_twin(loops: LoopSchedule) -> Policy {
    match loops {
        LoopSchedule::Stealing => Policy::StealContinuationsOwnerWaits,
        LoopSchedule::Static => Policy::StaticLoops,
        LoopSchedule::Cyclic => Policy::CyclicLoops,
        LoopSchedule::Chunked => Policy::ChunkedLoops,
    }
}
