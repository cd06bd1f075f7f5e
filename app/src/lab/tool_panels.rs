//! The tools as the stage's tabs show them, and their part of the list of problems.

use leptos::prelude::*;
use protocol::{Ending, Severity};

use super::console::problem;
use super::session::Session;
use super::state::{RunTab, ToolTab};
use crate::tools::{IrView, LineTable, RaceList, RegionTable, capitalised};
use crate::widgets::{Tab, notice};

/// The rest are in the Races tab.
const RACES_AMONG_PROBLEMS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum StageTab {
    Run(RunTab),
    Tool(ToolTab),
}

impl Session {
    pub fn stage_tab(self) -> StageTab {
        self.tool.get().map_or_else(|| StageTab::Run(self.run_tab.get()), StageTab::Tool)
    }

    pub fn open_tab(self, tab: StageTab) {
        match tab {
            StageTab::Run(run) => {
                self.show(run);
                self.state.write().tool = None;
            }
            StageTab::Tool(tool) => self.state.write().tool = Some(tool),
        }
    }

    /// The Races tab opens on the first race, and a tool's links lead into the editor.
    pub(super) fn connect_tools(self) {
        let tools = self.tools;
        tools.other_order.steer(self.playback);
        Effect::new(move || {
            tools.other_order.choose((self.tool.get() == Some(ToolTab::Races)).then_some(0));
        });
        Effect::new(move || {
            if let Some(place) = tools.destination.get() {
                self.go_to(place.file, place.line, 1);
            }
        });
    }
}

/// What covers the stage while it has no schedule to show.
pub fn tool_panel(session: Session, tool: ToolTab) -> AnyView {
    let tools = session.tools;
    let content = match tool {
        ToolTab::Races => races_without_schedule(session),
        ToolTab::Compiler => {
            return view! { <div class="tool-panel"><IrView tools /></div> }.into_any();
        }
        ToolTab::Scalability => {
            let absent = || {
                view! {
                    <div class="placeholder">
                        <h2>"Nothing to count yet"</h2>
                        <p>"Work and span appear once the program has compiled and run to its end."</p>
                    </div>
                }
            };
            view! {
                <Show when=move || session.simulation.settled.read().is_some() fallback=absent>
                    <RegionTable tools />
                    <LineTable tools />
                </Show>
            }
            .into_any()
        }
    };
    view! { <div class="tool-panel scrolls" tabindex="0" role="group" aria-label=tool.label()>{content}</div> }
        .into_any()
}

/// Races, and a fault that the picture's own run went past.
pub fn tool_problems(session: Session) -> Option<AnyView> {
    let tools = session.tools;
    let report = tools.race_report()?;
    let known = session.simulation.with_report(|it| Some(it.execution.as_ref()?.ending.clone()));
    let fault = match &report.ending {
        Ending::Fault { message, place } if known.flatten().as_ref() != Some(&report.ending) => {
            let place = place.map(|place| (place.file, place.line, 1));
            Some(problem(session, Severity::Error, place, capitalised(message), None))
        }
        _ => None,
    };
    let races = report.races.iter().take(RACES_AMONG_PROBLEMS).map(|race| {
        let place = (race.first.place.file, race.first.place.line, 1);
        problem(session, Severity::Warning, Some(place), tools.describe_race(race), None)
    });
    Some(view! { {fault} {races.collect_view()} }.into_any())
}

/// Why a real run of this program cannot be trusted.
pub fn real_run_warning(session: Session) -> Option<&'static str> {
    let verdict = session.tools.verdict.read();
    if verdict.has_fault() {
        Some("This program has a fault, so a real run can crash or go wrong unnoticed.")
    } else {
        (verdict.races() > 0).then_some(
            "This program has a race, so a real run can print something else each time. \
             A right answer proves nothing.",
        )
    }
}

fn races_without_schedule(session: Session) -> AnyView {
    let tools = session.tools;
    let pictures = tools.other_order.pictures;
    let obstacle = move || {
        tools.other_order.race()?;
        let text = match pictures.failure() {
            Some(failure) => failure.reason(),
            None => pictures.is_slow().then(|| "Looking for the other order…".to_owned())?,
        };
        Some(notice::warning(&text))
    };
    view! {
        <div class="race-summary">
            <h2>{move || tools.verdict.read().headline()}</h2>
            {obstacle}
            <RaceList tools can_replay=true />
        </div>
    }
    .into_any()
}

impl Tab for StageTab {
    const ALL: &'static [Self] = &[
        StageTab::Run(RunTab::Simulated),
        StageTab::Run(RunTab::Measured),
        StageTab::Tool(ToolTab::Races),
        StageTab::Tool(ToolTab::Scalability),
        StageTab::Tool(ToolTab::Compiler),
    ];

    fn label(self) -> &'static str {
        match self {
            StageTab::Run(run) => run.label(),
            StageTab::Tool(tool) => tool.label(),
        }
    }
}

impl ToolTab {
    fn label(self) -> &'static str {
        match self {
            ToolTab::Races => "Races",
            ToolTab::Scalability => "Scalability",
            ToolTab::Compiler => "Compiler",
        }
    }
}
