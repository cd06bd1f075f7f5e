//! "Run on workers": one recorded run at the drawn size, then timed runs at the large size.

use std::fmt;
use std::sync::Arc;

use charts::number::counted;
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use models::graph::CostModel;
use models::statistics::{Spread, median};
use protocol::run::{Run, RunRequest};
use protocol::{
    Build, BuildRequest, Ending, Execution, Flavour, MeasuredRequest, Program, Reply, Request,
};

use super::timing::{REPEATS, TimedRow, Timings, worker_counts};
use super::{Pictures, ask_for};
use crate::engine::runner::{self, RunError};
use crate::engine::{self, Asker};

#[derive(Clone, Copy)]
pub struct Measurement {
    pub pictures: Pictures<TracedRun>,
    /// Why the last attempt ended early, as a sentence.
    pub problem: RwSignal<Option<String>>,
    asker: Asker,
    stage: RwSignal<Option<Stage>>,
    traced: RwSignal<Option<Arc<TracedRun>>>,
    timings: RwSignal<Option<Timings>>,
    task: StoredValue<Option<AbortHandle>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub program: Program,
    pub large_program: Program,
    /// For the recorded run.
    pub workers: u32,
    pub cost: CostModel,
    pub slow_motion: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Compiling,
    Recording {
        workers: u32,
        slow_motion: bool,
    },
    /// `workers` is `None` for the serial program. `done` and `total` count runs.
    Timing {
        workers: Option<u32>,
        done: u32,
        total: u32,
    },
}

#[derive(Debug, PartialEq)]
pub struct TracedRun {
    pub plan: Plan,
    /// Fewer than planned, if no more could be had.
    pub workers: u32,
    pub steals: u64,
    pub execution: Execution,
    recording: Option<Vec<u8>>,
}

impl Measurement {
    pub fn new() -> Measurement {
        let traced = RwSignal::new(None::<Arc<TracedRun>>);
        let recorded = Memo::new(move |_| traced.get().filter(|run| run.recording.is_some()));
        let pictures = Pictures::new(recorded, |run: &TracedRun, view| {
            let (program, cost) = (run.plan.program.clone(), run.plan.cost);
            let recording = run.recording.clone().unwrap_or_default();
            Request::Measured(MeasuredRequest { program, cost, recording, view })
        });
        let measurement = Measurement {
            pictures,
            problem: RwSignal::new(None),
            asker: Asker::new(),
            stage: RwSignal::new(None),
            traced,
            timings: RwSignal::new(None),
            task: StoredValue::new(None),
        };
        on_cleanup(move || measurement.stop());
        measurement
    }

    /// `None` while nothing runs.
    pub fn stage(self) -> Option<Stage> {
        self.stage.get()
    }

    pub fn traced(self) -> Option<Arc<TracedRun>> {
        self.traced.get()
    }

    /// They grow by a row at a time, and what was timed before a stop is kept.
    pub fn timings(self) -> Option<Timings> {
        self.timings.get()
    }

    pub fn start(self, plan: Plan) {
        self.abandon();
        self.traced.set(None);
        self.timings.set(None);
        self.pictures.close_folds();
        self.stage.set(Some(Stage::Compiling));
        let (task, handle) = abortable(async move {
            if let Err(RunError::Failed(problem)) = self.record_then_time(plan).await {
                self.problem.set(Some(problem));
            }
            self.stage.set(None);
            self.task.set_value(None);
        });
        self.task.set_value(Some(handle));
        spawn_local(async move { _ = task.await });
    }

    pub fn stop(self) {
        if let Some(task) = self.task.try_update_value(Option::take).flatten() {
            task.abort();
            runner::stop();
            self.asker.stop();
            self.stage.try_set(None);
        }
    }

    /// Stops, and drops the message of an earlier failure too.
    pub fn abandon(self) {
        self.stop();
        self.problem.set(None);
    }

    async fn record_then_time(self, plan: Plan) -> Result<(), RunError> {
        let large_program = plan.large_program.clone();
        self.record(plan).await?;
        self.time(large_program).await
    }

    async fn record(self, plan: Plan) -> Result<(), RunError> {
        let build = build(self.asker, &plan.program, &[Flavour::Traced]).await?;
        let most_workers = if engine::is_isolated() { runner::MOST_WORKERS } else { 1 };
        let (workers, slow_motion) = (plan.workers.min(most_workers), plan.slow_motion);
        self.stage.set(Some(Stage::Recording { workers, slow_motion }));
        let slow_motion = slow_motion.then_some(plan.cost);
        let run =
            runner::run(RunRequest { workers, slow_motion, ..request(&plan.program, &build, 0) })
                .await?;
        let ended = ended_well(&run.execution, "The real run");
        let (steals, Run { execution, recording, .. }) = (run.steals(), run);
        self.traced.set(Some(Arc::new(TracedRun { plan, workers, steals, execution, recording })));
        ended
    }

    async fn time(self, program: Program) -> Result<(), RunError> {
        let build = build(self.asker, &program, &[Flavour::Parallel, Flavour::Serial]).await?;
        let (parallel, serial) = (request(&program, &build, 0), request(&program, &build, 1));
        let mut timings = Timings {
            program,
            sliders: build.sliders,
            arguments: build.arguments,
            serial: None,
            rows: Vec::new(),
            output: String::new(),
            other_output: None,
        };
        let counts = worker_counts(runner::core_count());
        let total = (counts.len() as u32 + 1) * REPEATS;
        let mut done = 0;
        for workers in counts.into_iter().map(Some).chain([None]) {
            let request = if workers.is_some() { &parallel } else { &serial };
            let request =
                RunRequest { workers: workers.unwrap_or(1), warm_up: true, ..request.clone() };
            let (mut times, mut steals) = (Vec::new(), Vec::new());
            for _ in 0..REPEATS {
                self.stage.set(Some(Stage::Timing { workers, done, total }));
                let run = runner::run(request.clone()).await?;
                ended_well(&run.execution, "A timed run, at the large size,")?;
                times.push(run.milliseconds);
                steals.push(run.steals() as f64);
                if done == 0 {
                    timings.output = run.execution.output;
                } else if run.execution.output != timings.output {
                    timings.other_output.get_or_insert(run.execution.output);
                }
                done += 1;
            }
            match (workers, Spread::of(&times), median(&steals)) {
                (Some(workers), Some(milliseconds), Some(steals)) => {
                    timings.rows.push(TimedRow { workers, milliseconds, steals });
                }
                (_, milliseconds, _) => timings.serial = milliseconds,
            }
            self.timings.set(Some(timings.clone()));
        }
        Ok(())
    }
}

impl Plan {
    pub fn records_the_same_as(&self, other: &Plan) -> bool {
        self.program == other.program && self.workers == other.workers
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let on = |workers: u32| counted(workers.into(), "real worker");
        match *self {
            Stage::Compiling => write!(out, "Compiling for the workers…"),
            Stage::Recording { workers, slow_motion } => {
                let pace = if slow_motion { ", in slow motion" } else { "" };
                write!(out, "Recording a run on {}{pace}…", on(workers))
            }
            Stage::Timing { workers, done, total } => {
                let how = workers
                    .map_or("as a serial program".into(), |workers| format!("on {}", on(workers)));
                write!(out, "Timing the large size {how}: run {} of {total}…", done + 1)
            }
        }
    }
}

async fn build(asker: Asker, program: &Program, flavours: &[Flavour]) -> Result<Build, RunError> {
    let request = BuildRequest::new(program.clone(), flavours.to_vec());
    let build = ask_for(asker, Request::Build(request), |reply| match reply {
        Reply::Build(build) => Some(build),
        _ => None,
    });
    build.await.map_err(|failure| RunError::Failed(failure.reason()))
}

fn request(program: &Program, build: &Build, image: usize) -> RunRequest {
    RunRequest {
        image: build.images[image].clone(),
        arguments: build.arguments.clone(),
        stdin: program.stdin.clone(),
        ..RunRequest::default()
    }
}

/// A status other than 0 passes, since many programs return their result from `main`.
fn ended_well(execution: &Execution, subject: &str) -> Result<(), RunError> {
    match &execution.ending {
        Ending::Exited(_) => Ok(()),
        Ending::Stopped => Err(RunError::Stopped),
        Ending::Fault { message, place } => {
            let line = place
                .filter(|place| place.line > 0)
                .map(|place| format!(" at line {}", place.line));
            Err(RunError::Failed(format!(
                "{subject} crashed{}: {message}",
                line.unwrap_or_default()
            )))
        }
    }
}
