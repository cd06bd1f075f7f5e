//! "Run on workers": one recorded run at the drawn size, then timed runs at the large size.

use std::sync::Arc;

use charts::number::counted;
use leptos::prelude::*;
use models::graph::CostModel;
use protocol::run::{Run, RunRequest};
use protocol::{Execution, Flavour, MeasuredRequest, Program, Request};

use super::Pictures;
use super::timing::{Timings, worker_counts};
use crate::engine::runner::{self, RunError};
use crate::timing::{
    Contender, Job, REPEATS, Tick, Timed, build, calibrate_spawns, ended_well, scout_grains,
    time_by_rounds,
};

#[derive(Clone, Copy)]
pub struct Measurement {
    pub pictures: Pictures<TracedRun>,
    /// Why the last attempt ended early, as a sentence.
    pub problem: RwSignal<Option<String>>,
    job: Job,
    traced: RwSignal<Option<Arc<TracedRun>>>,
    timings: RwSignal<Option<Arc<Timings>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub program: Program,
    /// The large size, on all the cores.
    pub timed: Contender,
    /// For the recorded run.
    pub workers: u32,
    pub cost: CostModel,
    pub slow_motion: bool,
    /// That of the drawn size. `None` if the program ignores the grain.
    pub grain: Option<u64>,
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
        let job = Job::new();
        Measurement { pictures, problem: job.problem, job, traced, timings: RwSignal::new(None) }
    }

    /// `None` while nothing runs.
    pub fn stage(self) -> Option<Tick> {
        self.job.tick()
    }

    pub fn progress_bar(self) -> AnyView {
        self.job.progress_bar()
    }

    pub fn traced(self) -> Option<Arc<TracedRun>> {
        self.traced.get()
    }

    /// They grow by a round at a time, and the rounds before a stop are kept.
    pub fn timings(self) -> Option<Arc<Timings>> {
        self.timings.get()
    }

    pub fn start(self, plan: Plan) {
        self.traced.set(None);
        self.timings.set(None);
        self.pictures.close_folds();
        self.job.start(async move {
            self.record(plan.clone()).await?;
            let timings = self.time_workers(&plan.timed).await?;
            match plan.grain {
                Some(drawn_grain) => self.time_grains(timings, drawn_grain).await,
                None => Ok(()),
            }
        });
    }

    pub fn stop(self) {
        self.job.stop();
    }

    /// Stops, and drops the message of an earlier failure too.
    pub fn abandon(self) {
        self.stop();
        self.problem.set(None);
    }

    async fn record(self, plan: Plan) -> Result<(), RunError> {
        let workers = runner::granted(plan.workers);
        let contender = Contender::on("", plan.program.clone(), workers);
        let (request, _) = build(self.job.asker, &contender, Flavour::Traced).await?;
        let on = counted(workers.into(), "real worker");
        let pace = if plan.slow_motion { ", in slow motion" } else { "" };
        self.job.report(Tick::step(&format!("Recording a run on {on}{pace}")));
        let slow_motion = plan.slow_motion.then_some(plan.cost);
        let run = runner::run(RunRequest { slow_motion, ..request }).await?;
        let ended = ended_well(&run.execution, "The real run");
        let (steals, Run { execution, recording, .. }) = (run.steals(), run);
        self.traced.set(Some(Arc::new(TracedRun { plan, workers, steals, execution, recording })));
        ended
    }

    async fn time_workers(self, parallel: &Contender) -> Result<Timings, RunError> {
        let (asker, report) = (self.job.asker, |tick| self.job.report(tick));
        let device = calibrate_spawns(asker, parallel.publishes_all, &report).await?;
        let mut contenders = vec![Contender::serial("Serial", parallel.program.clone())];
        let counts = worker_counts(runner::core_count());
        contenders.extend(counts.into_iter().map(|workers| parallel.with_workers(workers)));
        let timings_of = |results: &[Timed]| Timings {
            serial: results[0].clone(),
            rows: results[1..].to_vec(),
            grains: Vec::new(),
            grain_failures: Vec::new(),
            device,
        };
        let show = |so_far: &[Timed]| self.timings.set(Some(Arc::new(timings_of(so_far))));
        Ok(timings_of(&time_by_rounds(asker, &contenders, REPEATS, &report, &show).await?))
    }

    async fn time_grains(self, timings: Timings, drawn_grain: u64) -> Result<(), RunError> {
        if timings.are_too_short() {
            return Ok(());
        }
        let (asker, report) = (self.job.asker, |tick| self.job.report(tick));
        let own = timings.grain().unwrap_or(drawn_grain);
        let grains = scout_grains(asker, timings.most_workers(), own, &report).await?;
        let timings = Timings { grain_failures: grains.failures, ..timings };
        let show = |so_far: &[Timed]| {
            self.timings
                .set(Some(Arc::new(Timings { grains: so_far.to_vec(), ..timings.clone() })));
        };
        time_by_rounds(asker, &grains.contenders, REPEATS, &report, &show).await.map(drop)
    }
}

impl Plan {
    pub fn records_the_same_as(&self, other: &Plan) -> bool {
        self.program == other.program && self.workers == other.workers
    }
}
