//! The program as it runs, whose instructions the reader can move.

use leptos::html::Ol;
use leptos::prelude::*;
use models::pipeline::Study;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, HtmlElement};

use super::pacing::staggered;
use super::{Bench, diagram};
use crate::widgets::{Glyph, Icon, in_turn};

const LINES_PER_TURN: usize = 48;

#[derive(Clone, Copy)]
struct Mover {
    bench: Bench,
    list: NodeRef<Ol>,
    dragged: StoredValue<Option<usize>>,
}

pub fn view(bench: Bench) -> AnyView {
    let mover = Mover { bench, list: NodeRef::new(), dragged: StoredValue::new(None) };
    let is_movable = bench.panel.offers("order");
    let is_moved = move || bench.study.get().is_some_and(|study| !study.order.is_unchanged());
    let count = Memo::new(move |_| bench.study.get().map_or(0, |it| it.program.lines.len()));
    let batch = move |start: usize| {
        let study = staggered(bench.study);
        let lines = move || {
            let study = study.get()?;
            let places = start..study.program.lines.len().min(start + LINES_PER_TURN);
            Some(places.map(|place| line(&study, place, mover, is_movable)).collect_view())
        };
        if start == 0 { lines.into_any() } else { in_turn(move || lines.into_any()) }
    };
    let starts = move || (0..count.get()).step_by(LINES_PER_TURN);
    let lines = view! { <For each=starts key=|start| *start children=batch /> };
    let undo = view! {
        <button class="button quiet small" aria-disabled=move || (!is_moved()).to_string() on:click=move |_| bench.panel.set("order", "")>
            "Undo moves"
        </button>
    };
    view! {
        <header class="pipeline-heading">
            <span class="eyebrow">"As it runs"</span>
            {is_movable.then_some(undo)}
        </header>
        <ol node_ref=mover.list tabindex="0" aria-label="The program as it runs">{lines}</ol>
    }
    .into_any()
}

fn line(study: &Study, place: usize, mover: Mover, is_movable: bool) -> AnyView {
    let text = study.program.lines[place].instruction.to_string();
    let labels = study.program.labels_at(place).map(|label| view! { <p>{format!("{label}:")}</p> });
    let stalls = study.timing.cycles.iter().filter_map(|cycle| cycle.stall);
    let mut stalls = stalls.filter(|&(passage, _)| study.timing.passages[passage].index == place);
    let badge = stalls.next().map(|(passage, hazard)| {
        let tip = study.timing.explain(&study.program, &study.timing.passages[passage], hazard);
        let count = charts::number::counted(1 + stalls.count() as u64, "stall");
        view! { <small class=diagram::tone(hazard) title=tip>{count}</small> }
    });
    let button = |way: &'static str, glyph: Glyph, to: Option<usize>| {
        view! {
            <button
                class=format!("button quiet small square {way}")
                aria-label=format!("Move {text} {way}")
                aria-disabled=to.is_none().to_string()
                on:click=move |_| _ = to.map(|to| mover.carry(place, to, way))
            >
                <Icon glyph />
            </button>
        }
    };
    let below = Some(place + 1).filter(|&below| below < study.program.lines.len());
    let buttons = is_movable.then(|| {
        vec![button("up", Glyph::Back, place.checked_sub(1)), button("down", Glyph::Forward, below)]
    });
    let drop = move |event: DragEvent| {
        event.prevent_default();
        if let Some(from) = mover.dragged.get_value() {
            mover.carry(from, place, "up");
        }
    };
    view! {
        <li>
            {labels.collect_view()}
            <div
                draggable=is_movable.to_string()
                on:dragstart=move |_| mover.dragged.set_value(Some(place))
                on:dragend=move |_| mover.dragged.set_value(None)
                on:dragover=|event| event.prevent_default()
                on:drop=drop
            >
                <code>{text.clone()}</code>
                {badge}
                {buttons}
            </div>
        </li>
    }
    .into_any()
}

impl Mover {
    /// The focus goes with the instruction, so that pressing again moves it further.
    fn carry(self, from: usize, to: usize, way: &'static str) {
        let Some(study) = self.bench.study.get_untracked() else { return };
        self.dragged.set_value(None);
        if from.max(to) >= study.program.lines.len() {
            return;
        }
        self.bench.panel.set("order", &study.order.moved(from, to).to_string());
        request_animation_frame(move || {
            let selector = format!("li:nth-of-type({}) .{way}", to + 1);
            let list = self.list.try_get_untracked().flatten();
            if let Some(button) = list.and_then(|list| list.query_selector(&selector).ok()?) {
                let _ = button.unchecked_into::<HtmlElement>().focus();
            }
        });
    }
}
