//! The views of a pane, and how they are arranged.

use std::sync::Arc;

use leptos::prelude::*;
use models::layout::Scene;
use protocol::course::{Control, FigureView};
use protocol::{Position, Program, Size};

use super::LivePane;
use super::metrics::metrics;
use super::reducer_views::reducer_views;
use super::run::Run;
use crate::experiment::{grain_sweep, speedup_sweep, sweep_status};
use crate::figures::{
    AmdahlChart, GrainChart, Narration, ParallelismChart, SpeedupChart, TaskGraph, Timeline,
    WorkerPanel,
};
use crate::roofline::ProgramRoofline;
use crate::tools::{
    IrView, LineTable, OtherOrder, OtherOrderCaption, RaceList, RegionTable, VerdictBadge,
};

/// The class gives the view its space before it is there.
type Cell = (FigureView, &'static str, fn(LivePane, Run) -> AnyView);

/// Side by side, where there is room.
const SCENE: [Cell; 4] = [
    (FigureView::Source, "view-source", |pane, _| pane.editor(None)),
    (FigureView::Ir, "view-ir", |LivePane { tools, .. }, _| view! { <IrView tools /> }.into_any()),
    (FigureView::Graph, "view-graph", run_graph),
    (FigureView::Workers, "view-workers", workers),
];

/// It belongs right under the graph's row of iterations.
const REDUCER_VIEWS: Cell = (FigureView::ReducerViews, "view-reducers", reducer_views);

/// One under another, below the player.
const DETAILS: [Cell; 11] = [
    (FigureView::Timeline, "view-timeline", timeline),
    (FigureView::Races, "view-tool", races),
    (FigureView::Scalability, "view-tool", |LivePane { tools, .. }, _| {
        view! { <RegionTable tools /> }.into_any()
    }),
    (FigureView::Lines, "view-tool", |LivePane { tools, .. }, _| {
        view! { <LineTable tools /> }.into_any()
    }),
    (FigureView::Output, "view-output", output),
    (FigureView::StolenOutput, "view-output", stolen_output),
    (FigureView::ParallelismChart, "view-chart", parallelism_chart),
    (FigureView::SpeedupChart, "view-chart", speedup_chart),
    (FigureView::GrainChart, "view-chart", grain_chart),
    (FigureView::AmdahlChart, "view-chart", amdahl_chart),
    (FigureView::RooflineChart, "view-chart view-roofline", roofline_chart),
];

pub fn pane(pane: LivePane, run: Run) -> AnyView {
    let cells = |cells: &[Cell]| {
        let shown = cells.iter().filter(|(view, ..)| run.shows(*view));
        let cell = |&(_, class, view): &Cell| run.surroundings.cell(class, move || view(pane, run));
        shown.map(cell).collect::<Vec<_>>()
    };
    let (label, scene) = (pane.label.get_value(), cells(&SCENE));
    let is_alone = run.panes().len() == 1;
    let narration = run.shows(FigureView::Player).then(|| {
        view! { <div class="view-narration"><Narration playback=pane.playback /></div> }
    });
    if run.shows(FigureView::OtherOrder) {
        pane.tools.check_races();
        pane.tools.other_order.choose(Some(0));
    }
    let is_without_steals = move || !pane.setup.read().schedule.policy.has_deques();
    view! {
        <div class="pane" class:without-steals=is_without_steals class:still=!is_played(run) class:unmarked=!run.figure.read_value().critical_path style=("--workers", most_workers(pane, run).to_string())>
            <p class="pane-label" hidden=label.is_empty()>{label.clone()}</p>
            <OtherOrderCaption tools=pane.tools playback=pane.playback />
            {(!scene.is_empty()).then(|| view! { <div class="pane-scene">{scene}</div> })}
            {cells(&[REDUCER_VIEWS])}
            {is_alone.then(|| run.player())}
            {narration}
            {cells(&DETAILS)}
            {run.shows(FigureView::Metrics).then(|| metrics(pane))}
            {pane.status()}
        </div>
    }
    .into_any()
}

/// Without `is_played`, the graph is drawn as it is before anything runs.
pub fn graph(pane: LivePane, is_played: bool, marks_critical_path: bool) -> AnyView {
    let LivePane { playback, focus, simulation, .. } = pane;
    let scene = Memo::new(move |_| {
        let scene = playback.scene().get()?;
        Some(if marks_critical_path { scene } else { without_critical_path(&scene) })
    });
    let frame = Signal::derive(move || playback.frame().get().filter(|_| is_played));
    let (other_order, flags) = (pane.tools.other_order, OtherOrder::flags(playback));
    let shows_race = Memo::new(move |_| other_order.race().is_some());
    let graph = move || {
        let opened_folds = match shows_race.get() {
            true => other_order.pictures.opened_folds,
            false => simulation.pictures.opened_folds,
        };
        view! { <TaskGraph scene frame picture=playback.picture() focus opened_folds flags /> }
    };
    graph.into_any()
}

fn is_played(run: Run) -> bool {
    let moving = [FigureView::Player, FigureView::Timeline, FigureView::Workers];
    run.figure.read_value().step > 0 || moving.into_iter().any(|view| run.shows(view))
}

/// Space is kept for as many as the reader can choose, so that a drag moves nothing.
fn most_workers(pane: LivePane, run: Run) -> u32 {
    let most = |control: &Control| match control {
        Control::Workers { max, .. } => Some(*max),
        _ => None,
    };
    let by_control = run.figure.read_value().controls.iter().find_map(most);
    by_control.unwrap_or(pane.setup.read_untracked().schedule.workers)
}

fn run_graph(pane: LivePane, run: Run) -> AnyView {
    graph(pane, is_played(run), run.figure.read_value().critical_path)
}

fn without_critical_path(scene: &Scene) -> Arc<Scene> {
    let mut scene = scene.clone();
    scene.nodes.iter_mut().for_each(|node| node.critical = false);
    scene.edges.iter_mut().for_each(|edge| edge.critical = false);
    Arc::new(scene)
}

fn workers(LivePane { playback, focus, .. }: LivePane, _: Run) -> AnyView {
    let hurried = Signal::derive(move || playback.is_hurried());
    view! { <WorkerPanel frame=playback.frame() focus hurried /> }.into_any()
}

fn timeline(LivePane { playback, focus, .. }: LivePane, run: Run) -> AnyView {
    let on_seek = Callback::new(move |time| run.clock().seek(Position::Time(time)));
    let until = Signal::derive(move || run.makespan());
    view! { <Timeline drawing=playback.drawing() frame=playback.frame() focus until on_seek /> }
        .into_any()
}

fn races(LivePane { tools, .. }: LivePane, run: Run) -> AnyView {
    let can_replay = run.shows(FigureView::Graph) && run.shows(FigureView::Player);
    view! { <VerdictBadge tools /> <RaceList tools can_replay /> }.into_any()
}

fn output(pane: LivePane, run: Run) -> AnyView {
    let text = move || pane.reported(|report| Some(report.execution.as_ref()?.output.clone()));
    let label = if run.shows(FigureView::StolenOutput) { "No steals" } else { "Output" };
    printed(label, Signal::derive(text))
}

fn stolen_output(LivePane { tools, .. }: LivePane, _: Run) -> AnyView {
    tools.check_races();
    printed("All stolen", Signal::derive(move || tools.stolen_output()))
}

fn printed(label: &'static str, text: Signal<Option<String>>) -> AnyView {
    view! {
        <span class="eyebrow" aria-hidden="true">{label}</span>
        <pre tabindex="0" role="group" aria-label=label>{move || text.get()}</pre>
    }
    .into_any()
}

fn workers_of(pane: LivePane) -> Memo<u32> {
    Memo::new(move |_| pane.setup.read().schedule.workers)
}

fn totals_of(pane: LivePane) -> Memo<Option<protocol::Totals>> {
    Memo::new(move |_| pane.simulation.totals())
}

fn parallelism_chart(pane: LivePane, _: Run) -> AnyView {
    let (drawing, frame) = (pane.playback.drawing(), pane.playback.frame());
    view! { <ParallelismChart drawing totals=totals_of(pane) frame /> }.into_any()
}

fn amdahl_chart(pane: LivePane, _: Run) -> AnyView {
    view! { <AmdahlChart totals=totals_of(pane) workers=workers_of(pane) /> }.into_any()
}

fn roofline_chart(pane: LivePane, _: Run) -> AnyView {
    let program = Memo::new(move |_| pane.simulation.settled.read().as_ref()?.program().cloned());
    let timed_program = Memo::new(move |_| Program {
        size: Size::Large,
        ..pane.setup.read().program().cloned().unwrap_or_default()
    });
    view! { <ProgramRoofline program timed_program workers=workers_of(pane) /> }.into_any()
}

fn speedup_chart(pane: LivePane, _: Run) -> AnyView {
    let query = speedup_sweep(pane.simulation.settled.into());
    let sweep = Signal::derive(move || query.latest().map(Arc::unwrap_or_clone));
    view! { {sweep_status(query, "")} <SpeedupChart sweep workers=workers_of(pane) /> }.into_any()
}

fn grain_chart(pane: LivePane, _: Run) -> AnyView {
    let query = grain_sweep(pane.simulation.settled.into());
    let sweep = Signal::derive(move || query.latest().map(Arc::unwrap_or_clone));
    let grain = Memo::new(move |_| pane.reported(|report| Some(report.grain?.value)));
    view! { {sweep_status(query, "")} <GrainChart sweep grain /> }.into_any()
}
