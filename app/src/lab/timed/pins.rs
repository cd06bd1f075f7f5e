//! Timed runs that the reader has kept, beside the program as it now stands.

use std::cell::RefCell;
use std::sync::Arc;

use charts::number::short;
use formats::table::Table;
use leptos::prelude::*;

use super::untimed;
use crate::experiment::Timings;
use crate::export::csv_button;
use crate::lab::session::Session;
use crate::lab::state::Draft;
use crate::timing::{Contender, TimingPanel};

#[derive(Clone, PartialEq)]
struct Pin {
    number: u32,
    timings: Arc<Timings>,
}

pub fn view(session: Session) -> AnyView {
    let pins = kept_pins(session.entry.original());
    let timings = Memo::new(move |_| session.current_timings());
    let is_pinned =
        move |timings: &Arc<Timings>| pins.read().iter().any(|pin| pin.timings == *timings);
    let unpinned = Memo::new(move |_| timings.get().filter(|timings| !is_pinned(timings)));
    let can_pin = move || unpinned.read().is_some() && session.measurement.stage().is_none();
    let pin = move |_| {
        if let Some(timings) = unpinned.get_untracked().filter(|_| untrack(can_pin)) {
            let number = pins.read_untracked().last().map_or(1, |pin| pin.number + 1);
            pins.write().push(Pin { number, timings });
        }
    };
    let contenders = Signal::derive(move || {
        let pinned = |pin: Pin| Contender {
            label: pin.name(),
            ..pin.timings.most_workers().contender.clone()
        };
        let now = Contender { label: "Now".into(), ..session.plan.read().timed.clone() };
        pins.get().into_iter().map(pinned).chain([now]).collect::<Vec<_>>()
    });
    let has_timings = Memo::new(move |_| timings.read().is_some());
    let has_no_pins = move || pins.read().is_empty();
    view! {
        <div class="experiment-columns">
            <div class="timing-panel">
                <h3>"Change one thing at a time"</h3>
                {move || (!has_timings.get()).then(|| untimed(session))}
                <div class="timing-bar" hidden=move || !has_timings.get()>
                    <button class="button" aria-disabled=move || (!can_pin()).to_string() on:click=pin>"Pin this run"</button>
                    <p class="hint">"Pin it, edit the program, and run it again. Pins last until you close or reload the page."</p>
                </div>
                {move || table(pins, unpinned.get())}
            </div>
            <div class="timing-results" hidden=has_no_pins>
                <h3>"A fairer race"</h3>
                <p class="hint">"A device’s speed drifts from minute to minute. Here the pinned programs and the present one take turns, on all the cores."</p>
                <TimingPanel contenders action="Time them side by side" />
            </div>
        </div>
    }
    .into_any()
}

impl Pin {
    fn name(&self) -> String {
        format!("Pin {}", self.number)
    }
}

/// Each example has its own, which outlast a visit to another. A link has no id of its own, so
/// they go by the original program.
fn kept_pins(original: Draft) -> RwSignal<Vec<Pin>> {
    thread_local! {
        static KEPT: RefCell<Vec<(Draft, ArcRwSignal<Vec<Pin>>)>> = RefCell::default();
    }
    KEPT.with_borrow_mut(|kept| {
        let index = kept.iter().position(|(draft, _)| *draft == original).unwrap_or_else(|| {
            kept.push((original, ArcRwSignal::default()));
            kept.len() - 1
        });
        kept[index].1.clone().into()
    })
}

fn table(pins: RwSignal<Vec<Pin>>, now: Option<Arc<Timings>>) -> Option<AnyView> {
    let all = pins.get();
    let first = all.first().map(|pin| pin.timings.clone()).or(now.clone())?;
    let pinned_row = |pin: &Pin| {
        let number = pin.number;
        let remove = view! {
            <button class="button small quiet" aria-label=format!("Remove {}", pin.name()) on:click=move |_| pins.write().retain(|pin| pin.number != number)>
                "Remove"
            </button>
        };
        row(pin.name(), &pin.timings, &first, remove.into_any())
    };
    let most = first.most_workers().contender.label.clone();
    let headings = [
        "Run".into(),
        "Serial".into(),
        "1 worker".into(),
        most,
        "Speedup".into(),
        "Speed".to_string(),
    ];
    let table = view! {
        <table class="data-table timing-table pin-table" data-testid="pins">
            <caption class="hint">
                {csv_button("the pins", medians(&all, now.as_deref()))}
                "Medians and ranges, in milliseconds. Speedup is over the row’s own one worker. Speed is on all the cores, against the first row."
                <span class="provenance measured">"measured"</span>
            </caption>
            <thead><tr>{headings.map(|heading| view! { <th scope="col">{heading}</th> })}<td /></tr></thead>
            <tbody>
                {all.iter().map(pinned_row).collect_view()}
                {now.map(|now| row("Now".into(), &now, &first, ().into_any()))}
            </tbody>
        </table>
    };
    Some(table.into_any())
}

fn medians(pins: &[Pin], now: Option<&Timings>) -> Table {
    let mut table = Table::new(&[
        "Run",
        "Settings",
        "Serial (ms)",
        "1 worker (ms)",
        "Workers",
        "On those (ms)",
    ]);
    let pinned = pins.iter().map(|pin| (pin.name(), &*pin.timings));
    for (name, timings) in pinned.chain(now.map(|now| ("Now".to_owned(), now))) {
        let most = timings.most_workers();
        table.push(vec![
            name.into(),
            most.settings().into(),
            timings.serial.median().into(),
            timings.one_worker().median().into(),
            most.workers().into(),
            most.median().into(),
        ]);
    }
    table
}

fn row(name: String, timings: &Timings, first: &Timings, action: AnyView) -> AnyView {
    let (most, base) = (timings.most_workers(), first.most_workers());
    let mut notes = most.settings();
    if most.contender.program.files != base.contender.program.files {
        notes += "; edited";
    }
    if most.output != base.output {
        notes += "; prints something else";
    }
    let times = [&timings.serial, timings.one_worker(), most];
    let ratios = [timings.speedup(most), base.median() / most.median()];
    view! {
        <tr>
            <th scope="row">{name}<small>{notes}</small></th>
            {times.map(|timed| view! { <td>{short(timed.median())}<small>{timed.range()}</small></td> })}
            {ratios.map(|ratio| view! { <td>{short(ratio)}"×"</td> })}
            <td>{action}</td>
        </tr>
    }
    .into_any()
}
