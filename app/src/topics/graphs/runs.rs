//! The graph's simulated schedule and its real run, and the one player that shows either.

use std::sync::Arc;

use charts::number::counted;
use leptos::prelude::*;
use models::graph::CostModel;
use models::simulate::Policy;
use protocol::graph_file::{GraphRun, MeasuredGraphRequest};
use protocol::{Position, Request, Schedule, Setup, Subject};

use super::document::Document;
use crate::engine::runner;
use crate::experiment::{Pictures, Simulation, playback_of};
use crate::figures::Playback;
use crate::lab::RunTab;
use crate::theme::prefers_reduced_motion;
use crate::timing::{Job, Tick};
use crate::topics::Panel;

#[derive(Clone, Copy)]
pub struct Runs {
    pub setup: Memo<Setup>,
    pub simulation: Simulation,
    /// Of the setup as it now stands: any change drops it.
    pub measured: Pictures<RealRun>,
    pub job: Job,
    pub tab: RwSignal<RunTab>,
    pub playback: Playback,
    real_run: RwSignal<Option<Arc<RealRun>>>,
}

#[derive(PartialEq)]
pub struct RealRun {
    pub setup: Setup,
    pub run: GraphRun,
}

impl Runs {
    pub fn new(panel: Panel, document: Document) -> Runs {
        let setup = Memo::new(move |_| setup_of(panel, document));
        let is_awake = panel.surroundings.is_awake;
        let is_wanted = Signal::derive(move || is_awake.get() && document.text.read().is_some());
        let simulation = Simulation::once(is_wanted, setup);
        let real_run = RwSignal::new(None::<Arc<RealRun>>);
        let measured = Pictures::new(Memo::new(move |_| real_run.get()), |real: &RealRun, view| {
            let (setup, run) = (real.setup.clone(), real.run.clone());
            Request::MeasuredGraph(MeasuredGraphRequest { setup, run, view })
        });
        let tab = RwSignal::new(RunTab::Simulated);
        let drawing = Signal::derive(move || match tab.get() {
            RunTab::Simulated => simulation.pictures.drawing(),
            RunTab::Measured => measured.drawing(),
        });
        let restore = Callback::new(move |()| match tab.get_untracked() {
            RunTab::Simulated => simulation.pictures.restore(),
            RunTab::Measured => measured.restore(),
        });
        let playback = playback_of(drawing, restore);
        simulation.pictures.supply_frames_to(playback);

        let runs = Runs { setup, simulation, measured, job: Job::new(), tab, playback, real_run };
        Effect::watch(move || setup.track(), move |(), _, _| runs.drop_real_run(), false);
        // Both are runs of one graph, and so have the same folds.
        Effect::new(move || measured.opened_folds.set(simulation.pictures.opened_folds.get()));
        let close_folds = move |_: &(), _: Option<&()>, _| simulation.pictures.close_folds();
        Effect::watch(move || document.opened.track(), close_folds, false);
        if panel.is_page() {
            panel.player.set(Some(playback.stepper()));
            runs.play_what_is_new(document, panel.linked_step);
        }
        runs
    }

    pub fn can_run(self) -> bool {
        let pictures = self.simulation.pictures;
        pictures.drawing().is_some() && pictures.failure().is_none() && !self.job.is_running()
    }

    pub fn run_on_workers(self) {
        if !untrack(|| self.can_run()) {
            return;
        }
        self.drop_real_run();
        let mut setup = self.setup.get_untracked();
        setup.schedule.workers = runner::granted(setup.schedule.workers);
        let workers = counted(setup.schedule.workers.into(), "real worker");
        self.playback.pause();
        self.job.start(async move {
            let run = runner::run_graph(setup.clone()).await?;
            self.real_run.set(Some(Arc::new(RealRun { setup, run })));
            Ok(())
        });
        self.job.report(Tick::step(&format!("Running the tasks on {workers}")));
    }

    fn drop_real_run(self) {
        self.job.stop();
        self.job.problem.set(None);
        self.real_run.set(None);
        self.tab.set(RunTab::Simulated);
    }

    /// A graph that has just been opened, and a real run that has just ended, play from the start.
    /// The graph that a link brought waits at the link's step.
    fn play_what_is_new(self, document: Document, linked_step: Option<u32>) {
        let linked_step = StoredValue::new(linked_step);
        let play = move || {
            let step = linked_step.write_value().take();
            self.playback.seek(Position::Step(step.unwrap_or(0)));
            if step.is_none() && !prefers_reduced_motion() {
                self.playback.play();
            }
        };
        let is_new = StoredValue::new(true);
        Effect::watch(
            move || document.opened.track(),
            move |(), _, _| is_new.set_value(true),
            false,
        );
        Effect::new(move || {
            let is_drawn = self.simulation.pictures.is_current();
            if is_drawn && std::mem::take(&mut *is_new.write_value()) {
                untrack(play);
            }
        });
        let is_recorded = Memo::new(move |_| self.measured.drawing().is_some());
        Effect::new(move || {
            if is_recorded.get() {
                self.tab.set(RunTab::Measured);
                untrack(play);
            }
        });
    }
}

fn setup_of(panel: Panel, document: Document) -> Setup {
    let subject = Subject::File(document.text.get().unwrap_or_default());
    let settings = panel.settings.read();
    let schedule = Schedule {
        policy: Policy::from_key(settings.text("policy")).unwrap_or_default(),
        seed: settings.whole("seed"),
        ..Schedule::new(settings.whole("workers") as u32)
    };
    let cost = if settings.flag("unit") { CostModel::Unit } else { CostModel::Operations };
    Setup { subject, cost, schedule }
}
