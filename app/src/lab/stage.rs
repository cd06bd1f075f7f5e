//! The animation: task graph, workers and player, for the simulated or the measured run.

use charts::number::counted;
use leptos::prelude::*;
use models::Provenance;

use super::session::Session;
use super::state::RunTab;
use super::tool_panels::{StageTab, tool_panel};
use crate::engine;
use crate::experiment::{TracedRun, Unanswered};
use crate::figures::{Player, TaskGraph, WorkerPanel};
use crate::tools::{OtherOrder, OtherOrderCaption, RaceList};
use crate::widgets::{TabPanel, Tabs, in_turn};

pub const NOT_ISOLATED: &str = "Real runs have only one worker here. Workers can share memory only on a page that is cross-origin isolated, and this one is not.";

#[component]
pub fn StagePanel(session: Session) -> impl IntoView {
    let Session { playback, focus, tools, .. } = session;
    let tab = Memo::new(move |_| session.stage_tab());
    let has_drawing = Memo::new(move |_| session.drawing.read().is_some());
    let outdated = Memo::new(move |_| why_outdated(session).filter(|_| has_drawing.get()));
    // Each run has its own folds, and so its own graph.
    let graph = move |tab: StageTab| {
        let opened_folds = match tab {
            StageTab::Run(RunTab::Simulated) => session.simulation.pictures.opened_folds,
            StageTab::Run(RunTab::Measured) => session.measurement.pictures.opened_folds,
            StageTab::Tool(_) => tools.other_order.pictures.opened_folds,
        };
        let flags = OtherOrder::flags(playback);
        view! { <TaskGraph scene=playback.scene() frame=playback.frame() picture=playback.picture() focus opened_folds flags /> }
    };
    let hurried = Signal::derive(move || playback.is_hurried());
    let is_tool = Memo::new(move |_| session.tool.get().is_some());
    let absence = Memo::new(move |_| {
        (!has_drawing.get() && !is_tool.get()).then(|| why_nothing_is_drawn(session))
    });
    let covering_tool = Memo::new(move |_| session.tool.get().filter(|_| !has_drawing.get()));
    let side = move || match is_tool.get() {
        true => has_drawing.get().then(|| view! { <RaceList tools can_replay=true /> }).into_any(),
        false => view! { <WorkerPanel frame=playback.frame() focus hurried /> }.into_any(),
    };
    let placeholder = move || {
        let (heading, text) = absence.get()?;
        Some(
            view! { <div class="placeholder" data-testid="no-picture"><h2>{heading}</h2><p>{text}</p></div> },
        )
    };

    view! {
        <section class="card stage" aria-label="Schedule" class:has-races=move || { tools.verdict.read().races() > 0 || tools.verdict.read().has_fault() }>
            <header class="panel-header">
                <Tabs id="run" label="Run" selected=tab on_select=move |tab: StageTab| session.open_tab(tab) />
                <span class="badge" role="status" data-testid="outdated">{outdated}</span>
                <span class="stage-caption" data-testid="run-caption" hidden=move || outdated.read().is_some()>
                    {move || caption(session)}
                </span>
            </header>
            <TabPanel<StageTab> id="run" class="stage-body" selected=tab>
                <div class="stage-figures" class:outdated=move || outdated.read().is_some() class:of-race=is_tool inert=move || !has_drawing.get() hidden=move || covering_tool.read().is_some()>
                    <OtherOrderCaption tools playback />
                    <div class="stage-graph">{in_turn(move || view! { <For each=move || [tab.get()] key=|tab| *tab children=graph /> }.into_any())}</div>
                    <div class="stage-workers">{side}</div>
                    <div class="stage-player">{in_turn(move || view! { <Player playback focus page_shortcuts=true /> }.into_any())}</div>
                </div>
                {placeholder}
                {move || covering_tool.get().map(|tool| untrack(|| tool_panel(session, tool)))}
            </TabPanel<StageTab>>
        </section>
    }
    .into_any()
}

/// It describes what the player shows, which can be a moment behind the tab.
fn caption(session: Session) -> Option<AnyView> {
    let drawing = session.playback.drawing().get()?;
    let (class, text) = if drawing.summary.provenance == Provenance::Measured {
        let recorded = session.measurement.pictures.last_good()?;
        ("provenance measured", describe_real_run(&recorded.source))
    } else if drawing.reversal.is_some() {
        ("provenance simulated", "2 simulated workers · the whole program at grain 1".to_owned())
    } else {
        let workers = counted(drawing.workers.into(), "simulated worker");
        ("provenance simulated", format!("{workers} · {}", drawing.policy.title()))
    };
    // The engine draws a real run only after checking it against its graph.
    let is_checked = drawing.validity == Some(Ok(()));
    let check =
        is_checked.then(|| view! { <span data-testid="validity">" · a valid schedule"</span> });
    Some(view! { <span class=class>{text} {check}</span> }.into_any())
}

fn describe_real_run(run: &TracedRun) -> String {
    let pace = if run.plan.slow_motion { "slow motion" } else { "full speed" };
    let limit = match run.workers < run.plan.workers {
        true if engine::is_isolated() => " (the most allowed)",
        true => " (no cross-origin isolation)",
        false => "",
    };
    format!("Measured on {}{limit} · {pace}", counted(run.workers.into(), "real worker"))
}

fn why_outdated(session: Session) -> Option<&'static str> {
    let pictures = session.simulation.pictures;
    match session.run_tab.get() {
        _ if session.tool.get().is_some() => {
            session.tools.race_report().is_none().then_some("From before your last change")
        }
        RunTab::Simulated if session.simulation.has_errors() => {
            Some("The last version that compiled")
        }
        RunTab::Simulated if pictures.failure().is_some() => Some("From before your last change"),
        RunTab::Simulated if session.is_overdue() => Some("From before your last change"),
        RunTab::Simulated if session.simulation.settled.read().is_none() => {
            Some("Only as far as it ran")
        }
        RunTab::Simulated => None,
        RunTab::Measured => {
            (!session.is_recording_current()).then_some("Measured before your last change")
        }
    }
}

/// A heading, and a sentence or two.
fn why_nothing_is_drawn(session: Session) -> (&'static str, String) {
    let Session { simulation, measurement, .. } = session;
    match session.run_tab.get() {
        RunTab::Simulated => match (simulation.pictures.failure(), simulation.pictures.latest()) {
            (Some(Unanswered::Stopped), _) => {
                ("Stopped", "Change the program to run it again.".into())
            }
            (Some(failure), _) => ("Nothing to draw", failure.reason()),
            _ if simulation.has_errors() => (
                "The program does not compile",
                "Its task graph appears once the errors are fixed.".into(),
            ),
            (None, Some(latest)) => ("Nothing to draw", latest.notices.join(" ")),
            (None, None) if engine::status().get() == engine::Status::Starting => {
                ("", "Loading the compiler…".into())
            }
            (None, None) => ("", "Compiling and running the program…".into()),
        },
        RunTab::Measured => {
            match (measurement.pictures.failure(), measurement.pictures.last_good()) {
                (Some(failure), _) => ("The run cannot be replayed", failure.reason()),
                (None, Some(recorded)) => {
                    ("The run cannot be replayed", recorded.notices.join(" "))
                }
                _ if measurement.stage().is_some() => ("", "The workers are running…".into()),
                _ if measurement.traced().is_some() => (
                    "Nothing to replay",
                    "The run left no whole recording. Its output is under the editor.".into(),
                ),
                _ => ("Nothing measured yet", invitation()),
            }
        }
    }
}

fn invitation() -> String {
    let what = "“Run on workers” runs this program on real web workers and replays here every steal that they make.";
    if engine::is_isolated() { what.into() } else { format!("{what} {NOT_ISOLATED}") }
}
