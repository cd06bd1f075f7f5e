//! The graph with its editor, the workers and the player.

use charts::number::{counted, short};
use leptos::prelude::*;
use models::Provenance;

use super::editor::Editor;
use super::editor_bar::{bar, obey_key};
use super::runs::Runs;
use crate::engine;
use crate::figures::{Focus, Player, TaskGraph, WorkerPanel};
use crate::lab::{NOT_ISOLATED, RunTab};
use crate::topics::Panel;
use crate::widgets::{Tab, TabPanel, Tabs};

const INVITATION: &str = "“Run on workers” gives these tasks to real web workers, under the same \
    policy. Each waits out its cost, scaled so that the run takes about two seconds.";

pub fn stage(panel: Panel, runs: Runs, editor: Editor) -> AnyView {
    let figures = figures(panel, runs, editor);
    if !panel.is_page() {
        return figures;
    }
    let tab = runs.tab;
    let absence = Memo::new(move |_| {
        runs.playback.drawing().read().is_none().then(|| why_nothing_is_drawn(runs, editor))
    });
    let placeholder = move || {
        let (heading, text) = absence.get()?;
        Some(
            view! { <div class="placeholder" data-testid="no-picture"><h2>{heading}</h2><p>{text}</p></div> },
        )
    };
    view! {
        <header class="panel-header">
            <Tabs id="run" label="Run" selected=tab on_select=move |chosen: RunTab| tab.set(chosen) />
            <span class="stage-caption" data-testid="run-caption">{move || caption(runs)}</span>
        </header>
        <TabPanel<RunTab> id="run" class="stage-body" selected=tab>
            {figures}
            {placeholder}
            <div class="graphs-job">{runs.job.status()}</div>
        </TabPanel<RunTab>>
    }
    .into_any()
}

fn figures(panel: Panel, runs: Runs, editor: Editor) -> AnyView {
    let (playback, focus, is_editable) = (runs.playback, Focus::new(), panel.offers("graph"));
    let marked = Signal::derive(move || editor.selected.read().as_ref().map(|(id, _)| *id));
    let on_pick = is_editable.then(|| Callback::new(move |node| editor.pick(node)));
    let (scene, opened_folds) = (playback.scene(), runs.simulation.pictures.opened_folds);
    let hurried = Signal::derive(move || playback.is_hurried());
    let is_outdated = move || runs.simulation.pictures.failure().is_some();
    view! {
        <div class="graphs-figures" inert=move || playback.drawing().read().is_none()>
            <div class="graphs-canvas" on:keydown=move |event| _ = is_editable.then(|| obey_key(editor, &event))>
                {is_editable.then(|| bar(editor, runs))}
                <div class="stage-graph" class:outdated=is_outdated>
                    <TaskGraph scene frame=playback.frame() picture=playback.picture() focus opened_folds nostrip:on_pick=on_pick marked />
                </div>
                <div class="stage-workers" class:outdated=is_outdated><WorkerPanel frame=playback.frame() focus hurried /></div>
            </div>
            <div class="stage-player" class:outdated=is_outdated><Player playback focus page_shortcuts=panel.is_page() /></div>
        </div>
    }
    .into_any()
}

fn caption(runs: Runs) -> Option<AnyView> {
    let drawing = runs.playback.drawing().get()?;
    let (workers, policy) = (drawing.workers.into(), drawing.policy.short_name());
    let (class, text) = if runs.simulation.pictures.is_slow() {
        ("hint", "Reading and scheduling the graph…".into())
    } else if runs.simulation.pictures.failure().is_some() {
        ("badge", "The last graph that could be read".into())
    } else if drawing.summary.provenance == Provenance::Measured {
        let unit = drawing.summary.unit;
        let pace = runs.measured.last_good()?.source.run.nanoseconds_per_cost * unit.size() / 1e6;
        let one = format!("1 {}", unit.measure.symbol());
        let workers = counted(workers, "real worker");
        let pace = format!("a cost of {} waits {} ms", one.trim_end(), short(pace));
        ("provenance measured", format!("Measured on {workers} · {policy} · {pace}"))
    } else {
        ("provenance simulated", format!("{} · {policy}", counted(workers, "simulated worker")))
    };
    Some(view! { <span class=class>{text}</span> }.into_any())
}

/// A heading, and a sentence or two.
fn why_nothing_is_drawn(runs: Runs, editor: Editor) -> (&'static str, String) {
    let is_unread =
        runs.simulation.pictures.failure().is_some() || editor.document.problem.read().is_some();
    match (runs.tab.get(), runs.measured.failure()) {
        (RunTab::Simulated, _) if is_unread => {
            ("Nothing to draw", "The message under the text says why.".into())
        }
        (RunTab::Simulated, _) => ("", "Reading the graph…".into()),
        (RunTab::Measured, Some(failure)) => ("The run cannot be replayed", failure.reason()),
        (RunTab::Measured, None) if engine::is_isolated() => {
            ("Nothing measured yet", INVITATION.into())
        }
        (RunTab::Measured, None) => {
            ("Nothing measured yet", format!("{INVITATION} {NOT_ISOLATED}"))
        }
    }
}

impl Tab for RunTab {
    const ALL: &'static [RunTab] = &[RunTab::Simulated, RunTab::Measured];

    fn label(self) -> &'static str {
        RunTab::label(self)
    }
}
