//! The race check's reports.

use std::sync::Arc;

use charts::number::grouped;
use leptos::prelude::*;
use protocol::Ending;
use protocol::inspection::{Access, Race, RaceReport};

use super::race_words::{capitalised, details, verb};
use super::{Tools, Verdict};
use crate::widgets::{in_batches, with_code};

/// The rest wait behind a button.
const RACES_AT_FIRST: usize = 30;

#[component]
pub fn RaceList(
    tools: Tools,
    /// Whether there is a player in which to show a race's other order.
    can_replay: bool,
) -> impl IntoView {
    tools.check_races();
    let query = tools.races.query;
    let shown = RwSignal::new(RACES_AT_FIRST);
    let has_report = Memo::new(move |_| matches!(*tools.verdict.read(), Verdict::Checked { .. }));
    let report = Memo::new(move |_| query.latest().filter(|_| has_report.get()));
    let races = move || {
        let report = report.get()?;
        let can_replay = can_replay && report.can_be_drawn;
        let count = report.races.len().min(shown.get());
        let row = move |index: usize| race(tools, index, &report.races[index], can_replay);
        Some(in_batches(count, RACES_AT_FIRST, Arc::new(row)))
    };
    let footnote = move || {
        let report = report.get()?;
        let checked = format!("Memory accesses checked: {}.", grouped(report.accesses));
        Some(match can_replay && !report.can_be_drawn && !report.races.is_empty() {
            true => format!("{checked} To step through the other order, give it a smaller input."),
            false => checked,
        })
    };
    let has_more = move || report.get().is_some_and(|report| report.races.len() > shown.get());
    view! {
        <div class="race-list" class:outdated=move || has_report.get() && query.current().is_none()>
            <p class="hint">{move || tools.verdict.read().explanation()}</p>
            <ul data-testid="races">
                {move || fault(tools, &*report.get()?)}
                {races}
            </ul>
            <button class="button small" hidden=move || !has_more() on:click=move |_| shown.set(usize::MAX)>
                "Show the rest"
            </button>
            <p class="hint">{footnote}</p>
        </div>
    }
    .into_any()
}

fn race(tools: Tools, index: usize, race: &Race, can_replay: bool) -> AnyView {
    let is_chosen = move || tools.other_order.race() == Some(index);
    let access = |label: &'static str, access: Access| {
        view! {
            <div class="race-access">
                <span class="race-flag">{label}</span>
                <b>{verb(access)}</b>
                {tools.line_link(access.place)}
            </div>
        }
    };
    let replay = can_replay.then(|| {
        view! {
            <button
                class="button small"
                aria-pressed=move || is_chosen().to_string()
                on:click=move |_| tools.other_order.choose(Some(index))
            >
                {move || if is_chosen() { "Showing the other order" } else { "Show the other order" }}
            </button>
        }
    });
    let details = details(race).join(" ");
    view! {
        <li class="race" class:chosen=is_chosen>
            <p class="race-title">"Race on " {with_code(&race.variable)}</p>
            {access("A", race.first)}
            {access("B", race.second)}
            <p class="hint" hidden=details.is_empty()>{details.clone()}</p>
            {replay}
        </li>
    }
    .into_any()
}

fn fault(tools: Tools, report: &RaceReport) -> Option<AnyView> {
    let Ending::Fault { message, place } = &report.ending else { return None };
    let view = view! {
        <li class="race fault">
            <p class="race-title">{with_code(&capitalised(message))}</p>
            {place.map(|place| tools.line_link(place))}
        </li>
    };
    Some(view.into_any())
}
