//! Ties the Lab's state to the engine and the player. Every panel is given a copy.

use std::sync::Arc;

use leptos::prelude::*;
use protocol::{Drawing, Position, Program};

use super::catalogue::Entry;
use super::drafts::Drafts;
use super::state::{LabState, RunTab, ToolTab};
use super::tool_panels::StageTab;
use crate::engine::runner;
use crate::experiment::{Measurement, Plan, Simulation, Timings, playback_of};
use crate::figures::{Focus, Playback};
use crate::theme::prefers_reduced_motion;
use crate::timing::{Contender, real_loops};
use crate::tools::Tools;

#[derive(Clone, Copy)]
pub struct Session {
    pub entry: Entry,
    pub state: RwSignal<LabState>,
    pub drafts: Drafts,
    /// Whether the reader has put another program in the example's place.
    pub is_replaced: Memo<bool>,
    pub simulation: Simulation,
    pub measurement: Measurement,
    /// What "Run on workers" would do now.
    pub plan: Memo<Plan>,
    /// Whether timed runs show thieves every spawn.
    pub publishes_all: RwSignal<bool>,
    pub run_tab: Memo<RunTab>,
    pub tools: Tools,
    pub tool: Memo<Option<ToolTab>>,
    /// That of the open tab.
    pub drawing: Signal<Option<Arc<Drawing>>>,
    pub playback: Playback,
    pub focus: Focus,
    /// Set to a line and column to send the editor's cursor there.
    pub jump: RwSignal<Option<(u32, u32)>>,
}

impl Session {
    pub fn open(entry: Entry) -> Session {
        let drafts = Drafts::new(entry);
        let state = entry.visiting_state().unwrap_or_else(|| LabState::new(&entry, drafts.load()));
        let state = RwSignal::new(state);
        let draft = Memo::new(move |_| state.read().draft.clone());
        drafts.keep(state, draft);

        let setup = Memo::new(move |_| state.read().setup());
        let (simulation, measurement) = (Simulation::new(setup), Measurement::new());
        simulation.pictures.opened_folds.set(state.read_untracked().opened_folds.clone());
        let run_tab = Memo::new(move |_| state.read().run_tab);
        let (tools, tool) = (Tools::new(setup, simulation), Memo::new(move |_| state.read().tool));
        let drawing = Signal::derive(move || match run_tab.get() {
            _ if tool.get().is_some() => tools.other_order.drawing(),
            RunTab::Simulated => simulation.pictures.drawing(),
            RunTab::Measured => measurement.pictures.drawing(),
        });
        let restore = Callback::new(move |()| match run_tab.get_untracked() {
            _ if tool.get_untracked().is_some() => tools.other_order.pictures.restore(),
            RunTab::Simulated => simulation.pictures.restore(),
            RunTab::Measured => measurement.pictures.restore(),
        });
        let publishes_all = RwSignal::new(false);
        let session = Session {
            entry,
            state,
            drafts,
            is_replaced: Memo::new(move |_| entry.is_replaced_by(&draft.read().files)),
            simulation,
            measurement,
            plan: Memo::new(move |_| plan_for(&state.read(), simulation, publishes_all.get())),
            publishes_all,
            run_tab,
            tools,
            tool,
            drawing,
            playback: playback_of(drawing, restore),
            focus: Focus::new(),
            jump: RwSignal::new(None),
        };
        simulation.pictures.supply_frames_to(session.playback);
        // Only the simulation can follow a slider or an edit.
        let show_simulation = move |_: &(), _: Option<&()>, _| session.show(RunTab::Simulated);
        Effect::watch(move || setup.track(), show_simulation, false);
        // Its times would be out of date on arrival, and the analysis would disturb them.
        Effect::watch(move || draft.track(), move |(), _, _| measurement.abandon(), false);
        session.connect_tools();
        session.play_first_picture();
        session.replay_real_runs();
        session
    }

    /// A part of the state, which notifies only when that part changes.
    pub fn select<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&LabState) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| part(&self.state.read()))
    }

    pub fn show(self, tab: RunTab) {
        if self.run_tab.get_untracked() != tab {
            self.state.write().run_tab = tab;
            self.focus.clear();
        }
    }

    /// Opens the file, and puts the cursor there.
    pub fn go_to(self, file: u32, line: u32, column: u32) {
        self.state
            .update(|state| state.open_file = (file as usize).min(state.draft.files.len() - 1));
        self.jump.set(Some((line, column)));
    }

    /// The program whose trace is in the player.
    pub fn with_played_program<T>(self, read: impl FnOnce(&Program) -> T) -> Option<T> {
        match self.run_tab.get() {
            _ if self.tool.get().is_some() => Some(read(&self.tools.other_order.drawn()?.program)),
            RunTab::Simulated => self.simulation.pictures.last_good()?.source.program().map(read),
            RunTab::Measured => {
                Some(read(&self.measurement.pictures.last_good()?.source.plan.program))
            }
        }
    }

    /// Whether the recorded run is of the program and workers as they now stand.
    pub fn is_recording_current(self) -> bool {
        self.measurement.traced().is_some_and(|run| run.plan.records_the_same_as(&self.plan.read()))
    }

    /// Whether what is on screen predates a change whose analysis is taking a while.
    pub fn is_overdue(self) -> bool {
        self.simulation.pictures.is_slow() && !self.simulation.pictures.is_current()
    }

    /// The timed runs, unless they were of another program.
    pub fn current_timings(self) -> Option<Arc<Timings>> {
        self.measurement.timings().filter(|timings| timings.are_of(&self.plan.read().timed))
    }

    fn play_first_picture(self) {
        Effect::new(move |started: Option<bool>| {
            if started == Some(true) {
                return true;
            }
            let has_picture = self.drawing.read().is_some();
            match self.state.read_untracked().step {
                _ if self.tool.get_untracked().is_some() => {}
                Some(step) if has_picture => self.playback.seek(Position::Step(step)),
                None if has_picture && !prefers_reduced_motion() => self.playback.play(),
                _ => {}
            }
            has_picture
        });
    }

    /// A new recording is shown whole while the timed runs need every core, and then it plays.
    fn replay_real_runs(self) {
        let is_recorded = Memo::new(move |_| self.measurement.pictures.drawing().is_some());
        let is_running = Memo::new(move |_| self.measurement.stage().is_some());
        Effect::new(move |was_recorded: Option<bool>| {
            let (is_recorded, is_running) = (is_recorded.get(), is_running.get());
            if is_recorded {
                untrack(|| self.replay(was_recorded != Some(true), is_running));
            }
            is_recorded
        });
    }

    /// A reader who has moved on, to other settings or to a step of their own, is left there.
    fn replay(self, is_new: bool, is_running: bool) {
        if is_new && self.is_recording_current() {
            self.open_tab(StageTab::Run(RunTab::Measured));
            self.playback.seek(Position::Step(u32::MAX));
        }
        let is_at_end = is_new || self.playback.position() == self.playback.last_position();
        let is_shown = self.stage_tab() == StageTab::Run(RunTab::Measured);
        if is_shown && is_at_end && !is_running && !prefers_reduced_motion() {
            self.playback.seek(Position::Step(0));
            self.playback.play();
        }
    }
}

fn plan_for(state: &LabState, simulation: Simulation, publishes_all: bool) -> Plan {
    let policy = Some(state.schedule.policy).filter(|&policy| simulation.suits(policy));
    let timed = Contender::on("", state.large_program(), runner::core_count());
    Plan {
        program: state.program(),
        timed: Contender { loops: real_loops(policy.unwrap_or_default()), publishes_all, ..timed },
        workers: state.schedule.workers,
        cost: state.cost,
        slow_motion: state.slow_motion,
        grain: simulation.with_report(|report| Some(report.grain?.value)).flatten(),
    }
}
