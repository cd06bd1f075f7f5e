//! The row of headline figures, each with its provenance and an explanation.

use charts::number;
use leptos::prelude::*;
use models::Provenance;
use models::graph::CostModel;
use protocol::{Drawing, Totals};

use super::session::Session;

#[derive(Clone, Copy, PartialEq)]
enum Value {
    Count(u64),
    Ratio(f64),
    /// A speedup.
    Times(f64),
}

struct Figure {
    id: &'static str,
    name: &'static str,
    /// Written after the name, and whether it has the simulated workers as a subscript.
    symbol: (&'static str, bool),
    provenance: Provenance,
    value: fn(Session) -> Option<Value>,
    unit: fn(Session) -> Option<String>,
    explanation: &'static str,
}

const FIGURES: [Figure; 8] = [
    Figure {
        id: "work",
        name: "Work",
        symbol: ("W", false),
        provenance: Provenance::Model,
        value: |session| total(session, |totals| Value::Count(totals.work)),
        unit: cost_unit,
        explanation: "The cost of all the strands together: the time that one worker would take.",
    },
    Figure {
        id: "span",
        name: "Span",
        symbol: ("D", false),
        provenance: Provenance::Model,
        value: |session| total(session, |totals| Value::Count(totals.span)),
        unit: cost_unit,
        explanation: "The cost of the critical path, the longest chain of strands that must run one after another. No number of workers can finish sooner.",
    },
    Figure {
        id: "parallelism",
        name: "Parallelism",
        symbol: ("W/D", false),
        provenance: Provenance::Model,
        value: |session| total(session, |totals| Value::Ratio(totals.parallelism())),
        unit: |_| None,
        explanation: "Work divided by span: the most speedup that this program allows. To keep P workers busy it should be about ten times P.",
    },
    Figure {
        id: "time",
        name: "Time",
        symbol: ("T", true),
        provenance: Provenance::Simulated,
        value: |session| simulated(session, |drawing| Value::Count(drawing.summary.makespan)),
        unit: policy,
        explanation: "How long the simulated schedule takes on P workers, in the unit of the work, with what it pays for spawns and steals. It is never less than W/P, or than D.",
    },
    Figure {
        id: "speedup",
        name: "Speedup",
        symbol: ("W/T", true),
        provenance: Provenance::Simulated,
        value: |session| simulated(session, |drawing| Value::Times(drawing.speedup)),
        unit: policy,
        explanation: "How many times faster the simulated schedule is than one worker with no overheads. It follows the policy and the spawn and steal costs under More.",
    },
    Figure {
        id: "steals",
        name: "Steals",
        symbol: ("", false),
        provenance: Provenance::Simulated,
        value: |session| simulated(session, |drawing| Value::Count(drawing.summary.steals.into())),
        unit: policy,
        explanation: "How often an idle worker took a strand from the head of another's deque. Victims are chosen at random, so it changes with the seed.",
    },
    Figure {
        id: "measured-steals",
        name: "Real steals",
        symbol: ("", false),
        provenance: Provenance::Measured,
        value: |session| {
            let Session { measurement, .. } = session;
            let run = measurement.traced().filter(|_| session.is_recording_current())?;
            // The replay covers the marked region, as the other figures do.
            let replayed = measurement.pictures.with_drawing(|drawing| drawing.summary.steals);
            Some(Value::Count(replayed.map_or(run.steals, u64::from)))
        },
        unit: |session| Some(on_workers(session.measurement.traced()?.workers)),
        explanation: "The steals in the recorded run on real web workers, at the size that is drawn. That run always steals continuations, whatever the policy. It differs from run to run. Press Run on workers to measure it.",
    },
    Figure {
        id: "measured-speedup",
        name: "Real speedup",
        symbol: ("timed size", false),
        provenance: Provenance::Measured,
        value: |session| {
            session.current_timings().map(|it| Value::Times(it.speedup(it.most_workers())))
        },
        unit: |session| Some(on_workers(session.current_timings()?.most_workers().workers())),
        explanation: "The time on one real worker over the time on all this device's cores, at the large size. Press Run on workers to measure it.",
    },
];

#[component]
pub fn Numbers(session: Session) -> impl IntoView {
    view! {
        <section class="card numbers" aria-label="Figures" class:outdated=move || session.simulation.has_errors() || session.is_overdue()>
            {FIGURES.iter().map(|figure| cell(session, figure)).collect_view()}
        </section>
    }
    .into_any()
}

fn cell(session: Session, figure: &'static Figure) -> AnyView {
    let value = Memo::new(move |_| (figure.value)(session));
    let has_value = move || value.read().is_some();
    let provenance = figure.provenance.name();
    let workers = move || {
        let workers = session.simulation.pictures.with_drawing(|drawing| drawing.workers);
        workers.map_or("P".into(), |count| count.to_string())
    };
    let tip = format!("{}-explanation", figure.id);
    view! {
        <div class="number has-tip" tabindex="0" role="group" aria-label=figure.name aria-describedby=tip.clone()>
            <span class="number-name">
                {figure.name}
                <i>{figure.symbol.0}<sub>{figure.symbol.1.then_some(workers)}</sub></i>
            </span>
            <span class="number-value" class:absent=move || !has_value() data-testid=move || has_value().then_some(figure.id)>
                {move || written(value.get())}
            </span>
            <span class="number-origin">
                <span class=format!("provenance {provenance}")>{provenance}</span>
                <span class="number-unit">{move || (figure.unit)(session).filter(|_| has_value())}</span>
            </span>
            <span class="tip" role="tooltip" id=tip.clone()>{figure.explanation}</span>
        </div>
    }
    .into_any()
}

/// The stylesheet adds the commas and the times sign, so the text copies as a plain number.
fn written(value: Option<Value>) -> AnyView {
    let (class, text) = match value {
        None => ("", "–".to_string()),
        Some(Value::Count(count)) => ("", number::grouped(count)),
        Some(Value::Ratio(ratio)) => ("", number::short(ratio)),
        Some(Value::Times(ratio)) => ("times", number::short(ratio)),
    };
    let groups = text.split(',').map(|digits| view! { <span>{digits.to_string()}</span> });
    view! { <span class=format!("digits {class}")>{groups.collect_view()}</span> }.into_any()
}

fn total(session: Session, read: fn(Totals) -> Value) -> Option<Value> {
    session.simulation.totals().map(read)
}

fn simulated(session: Session, read: fn(&Drawing) -> Value) -> Option<Value> {
    session.simulation.pictures.with_drawing(read)
}

fn cost_unit(session: Session) -> Option<String> {
    let unit = match session.simulation.totals()?.cost {
        CostModel::Operations => "operations",
        CostModel::Unit => "unit strands",
    };
    Some(unit.to_string())
}

fn policy(session: Session) -> Option<String> {
    session.simulation.pictures.with_drawing(|drawing| drawing.policy.short_name().into())
}

fn on_workers(workers: u32) -> String {
    format!("on {}", number::counted(workers.into(), "worker"))
}
