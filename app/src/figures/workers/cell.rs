//! A worker's cell, under its chips.

use std::sync::Arc;

use charts::number;
use leptos::prelude::*;
use models::player::{Activity, DequeView, Frame, StrandView, WorkerView};

use super::chips::Density;
use crate::figures::canvas::worker_class;
use crate::figures::focus::Focus;

/// A deque of ticks that is longer than this also gives its length as a number.
const COUNTABLE_TICKS: u32 = 8;

/// Only what the density shows is built: at 64 workers, hidden parts would cost most of a step.
pub fn worker_view(
    id: usize,
    density: Density,
    frame: Signal<Option<Arc<Frame>>>,
    focus: Focus,
) -> AnyView {
    let worker = Memo::new(move |_| frame.get()?.workers.get(id).cloned());
    let description = Memo::new(move |_| worker.read().as_ref().map(|worker| describe(id, worker)));
    let activity = move || worker.read().as_ref().map(|worker| activity_name(worker.activity));
    let status = move || worker.read().as_ref().map(|worker| worker.status.clone());
    let entries = Memo::new(move |_| Some(worker.read().as_ref()?.deque.as_ref()?.entry_count()));
    let has_ticks = density >= Density::Compact;
    let ticks = has_ticks.then(|| view! {
        <div class="worker-ticks" style=move || format!("--entries:{}", entries.get().unwrap_or(0))></div>
        {move || entries.get().filter(|&count| count > COUNTABLE_TICKS).map(|count| view! { <span class="worker-count">{count}</span> })}
    });
    // Strands that have no chip are marked by their worker's cell.
    let is_marked = move || {
        let (Some(subject), Some(worker)) =
            (focus.subject().filter(|_| has_ticks), &*worker.read())
        else {
            return false;
        };
        let queued = worker.deque.iter().flat_map(|deque| deque.head.iter().chain(&deque.tail));
        let running = worker.running.iter().filter(|_| density == Density::Tiny);
        queued.chain(running).any(|strand: &StrandView| subject.marks(strand.node, strand.lines))
    };
    view! {
        <div
            class=format!("worker {}", worker_class(id))
            class:marked=is_marked
            role="img"
            aria-label=description
            title=description
            data-activity=activity
        >
            <span class="worker-badge">{id}</span>
            {(density < Density::Tiny).then(|| view! { <span class="worker-status">{status}</span> })}
            {(!has_ticks).then(|| stack_view(worker))}
            <div class="worker-deque" hidden=move || entries.read().is_none()>{ticks}</div>
        </div>
    }
    .into_any()
}

pub fn queue_view(frame: Signal<Option<Arc<Frame>>>) -> AnyView {
    let read =
        move |text: fn(&DequeView) -> String| move || frame.get()?.shared_queue.as_ref().map(text);
    view! {
        <div class="worker shared" role="img" aria-label=read(|queue| format!("Shared queue: {}.", list(queue)))>
            <span class="worker-status">{read(|queue| format!("Shared queue: {}", queue.entry_count()))}</span>
            <div class="worker-deque"></div>
        </div>
    }
    .into_any()
}

fn stack_view(worker: Memo<Option<WorkerView>>) -> AnyView {
    let stack = Memo::new(move |_| {
        let worker = worker.read();
        worker.as_ref().map(|it| (it.hidden_frames, it.stack.clone())).unwrap_or_default()
    });
    let entries = move || {
        let (hidden, entries) = stack.get();
        let more = (hidden > 0).then(|| view! { <li>{format!("{hidden} more")}</li> });
        let entries = entries.into_iter().map(|entry| {
            view! { <li class:inherited=entry.inherited>{entry.label}</li> }
        });
        (more, entries.collect_view())
    };
    view! { <div class="worker-stack"><ol>{entries}</ol></div> }.into_any()
}

fn activity_name(activity: Activity) -> &'static str {
    match activity {
        Activity::Working => "working",
        Activity::Stealing => "stealing",
        Activity::Waiting => "waiting",
        Activity::Idle => "idle",
    }
}

fn describe(id: usize, worker: &WorkerView) -> String {
    let mut text = format!("Worker {id}: {}.", worker.status);
    if !worker.stack.is_empty() {
        let frames: Vec<&str> = worker.stack.iter().map(|entry| entry.label.as_str()).collect();
        text += &format!(" Call stack: {}.", frames.join(", "));
    }
    if let Some(deque) = &worker.deque {
        text += &format!(" Deque, from the head: {}.", list(deque));
    }
    text
}

fn list(deque: &DequeView) -> String {
    let hidden = (deque.hidden > 0).then(|| number::counted(deque.hidden.into(), "other"));
    let [head, tail] =
        [&deque.head, &deque.tail].map(|part| part.iter().map(|it| it.label.clone()));
    let entries: Vec<String> = head.chain(hidden).chain(tail).collect();
    if entries.is_empty() { "empty".into() } else { entries.join(", ") }
}
