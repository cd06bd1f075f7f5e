//! Be the scheduler: assign ready tasks, or decide who steals what.

mod gantt;
mod table;

use leptos::html::Div;
use leptos::prelude::*;
use models::game::{Game, Move, Rules};
use models::player::NodeState;
use models::{StrandId, WorkerId};
use protocol::course::{Attempt, Board};

use self::table::Table;
use super::Answering;
use super::board::{self, Behaviour, Look};
use crate::figures::worker_class;
use crate::learn::dom::focus_first;

const UNFINISHED: &str = "Some tasks have not run yet. Finish the schedule first.";

pub fn input(board: Board, workers: u32, rules: Rules, answering: Answering) -> AnyView {
    let table = Table::new(&board.graph, workers, rules);
    Effect::new(move || {
        let is_over = table.with_game(|game| game.is_over());
        answering.draft.set(if is_over {
            Ok(Attempt::Schedule(table.moves()))
        } else {
            Err(UNFINISHED)
        });
    });
    let behaviour = Behaviour {
        look: Callback::new(move |strand| table.with_game(|game| look(game, strand))),
        is_edge_marked: Callback::new(|_| false),
        on_pick: Some(Callback::new(move |strand| table.take(strand))),
    };
    let panel = NodeRef::<Div>::new();
    // A move removes its own button, so the focus goes to the next decision.
    let take = move |strand| {
        table.take(strand);
        request_animation_frame(move || focus_first(panel, ".moves button, .undo"));
    };
    let offer = move |(strand, label): (StrandId, String)| {
        view! { <button class="button move" data-take=strand on:click=move |_| take(strand)>{label}</button> }
    };
    let has_begun = move || !table.decisions.read().is_empty();
    view! {
        <div class="workbench scheduler">
            {board::view(&board, behaviour)}
            <div class="scheduler-panel" node_ref=panel>
                <p class="scheduler-status" aria-live="polite">{move || table.status()}</p>
                <div class="moves">{move || table.offers().into_iter().map(offer).collect_view()}</div>
                <p class="scheduler-refusal" role="alert">{table.refusal}</p>
                {gantt::view(table, true)}
                <div class="workbench-bar">
                    <button
                        class="button small"
                        title="Leave the idle workers idle until a task finishes"
                        aria-disabled=move || table.with_game(|game| game.is_over()).to_string()
                        on:click=move |_| table.wait()
                    >
                        "Wait"
                    </button>
                    <button class="button quiet small undo" aria-disabled=move || (!has_begun()).to_string() on:click=move |_| table.undo()>
                        "Undo"
                    </button>
                    <button class="button quiet small" aria-disabled=move || (!has_begun()).to_string() on:click=move |_| table.restart()>
                        "Start again"
                    </button>
                </div>
            </div>
        </div>
    }
    .into_any()
}

pub fn picture(board: Board, workers: u32, rules: Rules, moves: &[Move]) -> AnyView {
    let table = Table::played(&board.graph, workers, rules, moves.to_vec());
    view! { <div class="workbench scheduler-panel">{gantt::view(table, false)}</div> }.into_any()
}

fn look(game: &Game, strand: StrandId) -> Look {
    let placement = game.placements().iter().find(|placement| placement.strand == strand);
    let worker: WorkerId = placement.map_or(0, |placement| placement.worker);
    let colour = worker_class(worker.into());
    let (class, state) = match game.state(strand) {
        NodeState::Waiting => ("waiting".to_string(), ", waiting".to_string()),
        NodeState::Ready => ("ready".to_string(), ", ready".to_string()),
        NodeState::Running => {
            (format!("running {colour}"), format!(", running on worker {worker}"))
        }
        NodeState::Done => (format!("done {colour}"), format!(", done by worker {worker}")),
    };
    Look { class, state, is_pressed: None }
}
