//! A hand-made schedule so far: a row of bars for each worker, and its deque.

use leptos::prelude::*;
use models::WorkerId;
use models::game::{Placement, Rules};
use models::laws::greedy_time_bound;

use super::table::Table;
use crate::figures::worker_class;

const MOST_TICKS: u64 = 12;

/// While it `is_played`, an idle worker's badge makes it that worker's turn.
pub fn view(table: Table, is_played: bool) -> AnyView {
    // Any greedy schedule fits, so the scale seldom changes, and it does not give the best away.
    let room = table.graph.with_value(|graph| {
        greedy_time_bound(graph.work() as f64, graph.span() as f64, table.workers.into()) as u64
    });
    let end = Memo::new(move |_| {
        let last = table.with_game(|game| game.placements().iter().map(|it| it.end).max());
        last.unwrap_or(0).max(if is_played { room } else { 1 })
    });
    let ticks = move || {
        let every = end.get().div_ceil(MOST_TICKS).max(1);
        let tick = |time: u64| view! { <span style=format!("--start:{time}")>{time}</span> };
        (0..=end.get()).step_by(every as usize).map(tick).collect_view()
    };
    let scale =
        move || format!("--end:{};--now:{}", end.get(), table.with_game(|game| game.time()));
    view! {
        <div class="gantt" class:played=is_played style=scale>
            {(0..table.workers as WorkerId).map(|worker| row(table, worker, is_played)).collect_view()}
            <div class="gantt-axis" aria-hidden="true">{ticks}</div>
        </div>
    }
    .into_any()
}

fn row(table: Table, worker: WorkerId, is_played: bool) -> AnyView {
    let name = move |strand| table.graph.read_value().name(strand);
    let placements = Memo::new(move |_| {
        let all = table.with_game(|game| game.placements().to_vec());
        all.into_iter().filter(|placement| placement.worker == worker).collect::<Vec<_>>()
    });
    let bar = move |Placement { strand, start, end, victim, .. }| {
        let theft =
            victim.map(|victim| format!(", stolen from worker {victim}")).unwrap_or_default();
        let when = format!(" from {start} to {end}{theft}. ");
        view! {
            <span class="gantt-bar" class:stolen=victim.is_some() style=format!("--start:{start};--length:{}", end - start) title=name(strand) + &when>
                {name(strand)}
                <span class="visually-hidden">{when.clone()}</span>
            </span>
        }
    };
    let deque = move || {
        let strands = table.with_game(|game| game.deque(worker).clone());
        if strands.is_empty() {
            return view! { <small>"empty deque"</small> }.into_any();
        }
        let entry = |strand| view! { <span class="entry">{name(strand)}</span> };
        let entries = strands.into_iter().map(entry).collect_view();
        view! { <small>"head"</small>{entries}<small>"tail"</small> }.into_any()
    };
    let can_move =
        move || table.with_game(|game| game.running(worker).is_none() && !game.is_over());
    view! {
        <div class=format!("gantt-row {}", worker_class(worker.into()))>
            <button
                class="worker-badge"
                aria-label=format!("Worker {worker}")
                aria-pressed=move || (table.mover() == Some(worker)).to_string()
                disabled=move || !can_move()
                on:click=move |_| table.preferred.set(Some(worker))
            >
                {worker}
            </button>
            <div class="gantt-lane">{move || placements.get().into_iter().map(bar).collect_view()}</div>
            {(is_played && table.rules == Rules::Steal).then(|| view! {
                <div class="gantt-deque">{deque}</div>
            })}
        </div>
    }
    .into_any()
}
