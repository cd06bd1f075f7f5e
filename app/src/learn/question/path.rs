//! Click the critical path.

use std::collections::BTreeSet;

use charts::number::{counted, grouped};
use leptos::prelude::*;
use models::StrandId;
use protocol::course::{Attempt, Board};

use super::Answering;
use super::board::{self, Behaviour, Look};

const NOTHING_CHOSEN: &str = "Choose the nodes along a path first.";

pub fn input(board: Board, answering: Answering) -> AnyView {
    let chosen = RwSignal::new(BTreeSet::new());
    let choose = move |strands: BTreeSet<StrandId>| {
        let path = Attempt::Path(strands.iter().copied().collect());
        answering.draft.set(if strands.is_empty() { Err(NOTHING_CHOSEN) } else { Ok(path) });
        chosen.set(strands);
    };
    choose(BTreeSet::new());
    let toggle = Callback::new(move |strand| {
        choose(&chosen.get_untracked() ^ &BTreeSet::from([strand]));
    });
    let drawn = marked_board(&board, chosen, Some(toggle));
    let total = move || {
        let cost: u64 = chosen.read().iter().map(|&strand| board.graph.cost(strand)).sum();
        match chosen.read().len() as u64 {
            0 => "Click or tap each node on the path, or use the arrow keys and Space.".to_string(),
            count => {
                format!("{} chosen, costing {} in all.", counted(count, "node"), grouped(cost))
            }
        }
    };
    view! {
        <div class="workbench">
            {drawn}
            <div class="workbench-bar">
                <p aria-live="polite">{total}</p>
                <button
                    class="button quiet small"
                    aria-disabled=move || chosen.read().is_empty().to_string()
                    on:click=move |_| choose(BTreeSet::new())
                >
                    "Clear"
                </button>
            </div>
        </div>
    }
    .into_any()
}

pub fn picture(board: Board, path: Vec<StrandId>) -> AnyView {
    let drawn = marked_board(&board, RwSignal::new(path.into_iter().collect()), None);
    view! { <div class="workbench">{drawn}</div> }.into_any()
}

fn marked_board(
    board: &Board,
    chosen: RwSignal<BTreeSet<StrandId>>,
    on_pick: Option<Callback<StrandId>>,
) -> AnyView {
    let has = move |strand| chosen.read().contains(&strand);
    let look =
        Callback::new(move |strand| Look { is_pressed: Some(has(strand)), ..Look::default() });
    let is_edge_marked = Callback::new(move |(from, to)| has(from) && has(to));
    board::view(board, Behaviour { look, is_edge_marked, on_pick })
}
