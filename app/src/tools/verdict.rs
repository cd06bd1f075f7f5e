//! What the race check comes to, in a few words.

use charts::number::{counted, short};
use leptos::prelude::*;
use protocol::inspection::RaceReport;
use protocol::{Ending, Progress};

use super::Tools;
use crate::experiment::{Query, Simulation, Unanswered};
use crate::widgets::{Glyph, Icon};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Checking,
    DoesNotCompile,
    Failed(String),
    Checked { races: usize, extent: Extent },
}

/// How much of the run was checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Whole,
    UntilFault,
    UntilStopped,
    UntilLimit,
}

/// The verdict, and a way to stop a long check or to start it again.
#[component]
pub fn VerdictBadge(
    tools: Tools,
    /// Makes the verdict a button.
    #[prop(optional)]
    on_open: Option<Callback<()>>,
) -> impl IntoView {
    tools.check_races();
    let (verdict, query) = (tools.verdict, tools.races.query);
    let is_slow = Memo::new(move |_| query.is_slow());
    let can_retry = move || {
        use Verdict::{Checked, Failed};
        matches!(verdict.get(), Failed(_) | Checked { extent: Extent::UntilStopped, .. })
    };
    let so_far = move || match query.progress.get().filter(|_| is_slow.get())? {
        Progress::Analysing { operations } => {
            Some(format!("{} operations", short(operations as f64)))
        }
        Progress::Sweeping { .. } => None,
    };
    let label = move || {
        view! {
            {move || match verdict.read().glyph() {
                Some(glyph) => view! { <Icon glyph /> }.into_any(),
                None => view! { <span class="spinner" /> }.into_any(),
            }}
            <span data-testid="race-verdict">{move || verdict.read().headline()}</span>
        }
    };
    let label = match on_open {
        Some(open) => view! { <button class="race-check-label" on:click=move |_| open.run(())>{label()}</button> }.into_any(),
        None => view! { <span class="race-check-label">{label()}</span> }.into_any(),
    };
    let act = move |_| if is_slow.get_untracked() { query.stop() } else { query.retry() };
    view! {
        <div class="race-check" data-tone=move || verdict.read().tone() aria-busy=move || query.is_pending().to_string() data-accesses=move || query.current().map(|it| it.accesses)>
            <span role="status">{label}</span>
            <span class="hint">{so_far}</span>
            <button class="button small" hidden=move || !is_slow.get() && !can_retry() on:click=act>
                {move || if is_slow.get() { "Stop checking" } else { "Check again" }}
            </button>
        </div>
    }
    .into_any()
}

/// The last verdict stands while a quick check runs, or it would flicker at every key.
pub fn follow(query: Query<RaceReport>, simulation: Simulation) -> Memo<Verdict> {
    Memo::new(move |before: Option<&Verdict>| {
        let is_slow = query.progress.read().is_some() || simulation.pictures.is_slow();
        match (query.current(), query.failure()) {
            (Some(report), _) => Verdict::of(&report),
            (_, Some(Unanswered::Stopped)) => {
                Verdict::Checked { races: 0, extent: Extent::UntilStopped }
            }
            (_, Some(failure)) => Verdict::Failed(failure.reason()),
            _ if simulation.has_errors() && !is_slow => Verdict::DoesNotCompile,
            _ => before.filter(|_| !is_slow).cloned().unwrap_or(Verdict::Checking),
        }
    })
}

impl Verdict {
    fn of(report: &RaceReport) -> Verdict {
        let extent = match report.ending {
            Ending::Fault { .. } => Extent::UntilFault,
            Ending::Stopped => Extent::UntilStopped,
            Ending::Exited(_) if report.is_complete => Extent::Whole,
            Ending::Exited(_) => Extent::UntilLimit,
        };
        Verdict::Checked { races: report.races.len(), extent }
    }

    pub fn races(&self) -> usize {
        if let Verdict::Checked { races, .. } = self { *races } else { 0 }
    }

    pub fn has_fault(&self) -> bool {
        matches!(self, Verdict::Checked { extent: Extent::UntilFault, .. })
    }

    pub fn headline(&self) -> String {
        let (races, extent) = match self {
            Verdict::Checking => return "Checking for races…".into(),
            Verdict::DoesNotCompile => return "Not checked for races".into(),
            Verdict::Failed(_) => return "The race check failed".into(),
            Verdict::Checked { races, extent } => (*races as u64, extent),
        };
        let count = counted(races, "race");
        match (races, extent) {
            (0, Extent::Whole) => "No races for this input".into(),
            (0, Extent::UntilFault) => "A fault ended the check".into(),
            (0, Extent::UntilStopped) => "Race check stopped".into(),
            (0, Extent::UntilLimit) => "Race check incomplete".into(),
            (_, Extent::Whole) => count,
            (_, Extent::UntilFault) => format!("{count} and a fault"),
            (_, Extent::UntilStopped) => format!("{count} before the stop"),
            (_, Extent::UntilLimit) => format!("At least {count}"),
        }
    }

    /// What the headline does and does not promise.
    pub fn explanation(&self) -> String {
        match self {
            Verdict::Checking => "One serial run shows every race that this input can cause.",
            Verdict::DoesNotCompile => "The check runs once the program compiles.",
            Verdict::Failed(reason) => reason,
            Verdict::Checked { races: 0, extent: Extent::Whole } => {
                "No two strands that can run in parallel touch the same byte with one of them \
                 writing, except under a common lock or atomically. Another input may take other \
                 paths, and needs its own check."
            }
            Verdict::Checked { extent: Extent::Whole, .. } => {
                "Nothing orders these accesses, so the result can depend on the schedule."
            }
            Verdict::Checked { extent: Extent::UntilFault, .. } => {
                "What comes after the fault was not checked. Fix it first."
            }
            Verdict::Checked { extent: Extent::UntilStopped, .. } => {
                "What comes after the stop was not checked. A smaller input is quicker."
            }
            Verdict::Checked { extent: Extent::UntilLimit, .. } => {
                "The check reached a limit, so there may be races that it missed. Try a smaller input."
            }
        }
        .to_owned()
    }

    fn tone(&self) -> &'static str {
        match self {
            _ if self.races() > 0 || self.has_fault() => "danger",
            Verdict::Checked { extent: Extent::Whole, .. } => "success",
            Verdict::Checked { .. } | Verdict::Failed(_) => "warning",
            Verdict::Checking | Verdict::DoesNotCompile => "neutral",
        }
    }

    fn glyph(&self) -> Option<Glyph> {
        match self {
            Verdict::Checking => None,
            Verdict::DoesNotCompile => Some(Glyph::Minus),
            Verdict::Checked { races: 0, extent: Extent::Whole } => Some(Glyph::Tick),
            _ => Some(Glyph::Warning),
        }
    }
}
