//! Say what the deques hold next, by changing a copy of them.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use models::player::{Frame, WorkerView};
use protocol::course::Attempt;

use super::Answering;
use super::fields::unique_name;
use crate::figures::{WorkerPanel, worker_class};
use crate::learn::dom::focus_first;

#[derive(Clone, Copy)]
struct Editing {
    entries: StoredValue<Vec<String>>,
    /// For each worker, from head to tail, indices of the entries.
    deques: RwSignal<Vec<Vec<u32>>>,
    /// The entry that a plus button adds.
    held: RwSignal<u32>,
}

pub fn input(before: Frame, event: String, entries: Vec<String>, answering: Answering) -> AnyView {
    let now: Vec<_> = before.workers.iter().map(|worker| contents(worker, &entries)).collect();
    let workers = now.len();
    let (deques, held) = (RwSignal::new(now.clone()), RwSignal::new(0));
    let editing = Editing { entries: StoredValue::new(entries.clone()), deques, held };
    Effect::new(move || answering.draft.set(Ok(Attempt::Deques(deques.get()))));
    let group = unique_name();
    let option = |(index, entry): (u32, String)| {
        view! {
            <label class="entry">
                <input type="radio" name=group.clone() checked=index == 0 on:change=move |_| held.set(index) />
                {entry}
            </label>
        }
    };
    view! {
        <div class="workbench deques" style=("--workers", workers.to_string())>
            <div class="deques-before">
                <p class="eyebrow">"Now"</p>
                <div><WorkerPanel frame=Signal::stored(Some(Arc::new(before))) /></div>
            </div>
            <div class="deques-after">
                <p class="eyebrow">"Next"</p>
                <p class="deques-event">{event}</p>
                {(0..workers).map(|worker| row(worker, editing)).collect_view()}
                <div class="deques-entries" role="radiogroup" aria-label="Entry to add">
                    <span>"Entry to add"</span>
                    {(0..).zip(entries).map(option).collect_view()}
                </div>
                <div class="workbench-bar">
                    <p>"Press an entry to remove it, or + to add one."</p>
                    <button class="button quiet small" on:click=move |_| deques.set(now.clone())>"Reset"</button>
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn contents(worker: &WorkerView, entries: &[String]) -> Vec<u32> {
    let strands = worker.deque.iter().flat_map(|deque| deque.head.iter().chain(&deque.tail));
    let indices = strands.filter_map(|strand| entries.iter().position(|it| *it == strand.label));
    indices.map(|index| index as u32).collect()
}

fn row(worker: usize, Editing { entries, deques, held }: Editing) -> AnyView {
    let root = NodeRef::<Div>::new();
    let name = move |entry: u32| entries.read_value()[entry as usize].clone();
    let deque = Memo::new(move |_| deques.read()[worker].clone());
    let entry = move |(place, entry): (usize, u32)| {
        let remove = move |_| {
            focus_first(root, ".add");
            deques.write()[worker].remove(place);
        };
        view! {
            <button class="entry" aria-label=format!("Remove {}", name(entry)) on:click=remove>{name(entry)}</button>
        }
    };
    let add_button = move |end: &'static str, place: fn(&[u32]) -> usize| {
        let add = move |_| {
            let deque = &mut deques.write()[worker];
            deque.insert(place(deque), held.get_untracked());
        };
        let label = move || format!("Add {} at the {end}", name(held.get()));
        view! { <button class="button small add" aria-label=label title=label on:click=add>"+ "{end}</button> }
    };
    let spoken = move || match deque.get().into_iter().map(name).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => "empty".to_string(),
        names => names,
    };
    view! {
        <div class=format!("deque-row {}", worker_class(worker)) role="group" aria-label=format!("Deque of worker {worker}") node_ref=root>
            <span class="worker-badge" aria-hidden="true">{worker}</span>
            {add_button("head", |_| 0)}
            <div class="deque-slots">{move || deque.get().into_iter().enumerate().map(entry).collect_view()}</div>
            {add_button("tail", <[u32]>::len)}
            <span class="visually-hidden" aria-live="polite">{spoken}</span>
        </div>
    }
    .into_any()
}
