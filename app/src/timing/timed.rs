//! What is to be timed, and what came of it.

use models::statistics::Spread;
use protocol::run::WorkerTally;
use protocol::{Program, Slider};

#[derive(Clone, Debug, PartialEq)]
pub struct Contender {
    pub label: String,
    /// It runs at the size that it names.
    pub program: Program,
    /// `None` for the serial program, with its keywords elided.
    pub workers: Option<u32>,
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
        Contender { label: label.into(), program, workers: None }
    }
}

impl Timed {
    /// In milliseconds, over every sample.
    pub fn spread(&self) -> Spread {
        let times: Vec<f64> = self.samples.iter().map(|sample| sample.milliseconds).collect();
        Spread::of(&times).expect("what was timed has a sample")
    }

    pub fn median(&self) -> f64 {
        self.spread().median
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
