//! Each worker: what it runs, its call stack and its deque.
//!
//! The workers' cells are an even grid, and the strands are chips in one layer above it. A strand
//! keeps its element from deque to worker, so a change of place is all that a glide needs.

mod chips;

use std::sync::Arc;

use charts::number;
use leptos::prelude::*;
use models::player::{Activity, DequeView, Frame, WorkerView};

use self::chips::{Chip, Grid, Place, split_label};
use super::canvas::worker_class;
use super::focus::{Focus, Subject};

#[component]
pub fn WorkerPanel(
    #[prop(into)] frame: Signal<Option<Arc<Frame>>>,
    #[prop(optional)] focus: Focus,
    /// Stops the gliding, for when steps pass too quickly for it.
    #[prop(optional, into)]
    hurried: Signal<bool>,
) -> impl IntoView {
    let grid = Memo::new(move |_| frame.get().map(|frame| Grid::of(&frame)).unwrap_or_default());
    let chips = Memo::new(move |_| frame.get().map(|it| chips::of(&it)).unwrap_or_default());
    let chip = move |strand| {
        // A chip that has gone keeps its last value until its element is removed.
        let chip = Memo::new(move |last: Option<&Chip>| {
            chips.read().get(&strand).or(last).cloned().expect("a chip starts in the frame")
        });
        chip_view(chip, focus)
    };
    let chip_ids = move || chips.read().keys().copied().collect::<Vec<_>>();
    let ends = move || match grid.get() {
        Grid { has_queue: true, .. } => Some(("head: workers take", "tail: new work")),
        Grid { has_deques: true, .. } => Some(("head: thieves", "tail: owner")),
        _ => None,
    };

    view! {
        <div class="workers" style=move || grid.get().style()  class:hurried=move || hurried.get() data-density=move || grid.get().density()>
            <div class="workers-scroll" tabindex="0" role="group" aria-label="Workers, their call stacks and deques">
                <div class="workers-grid">
                    <For each=move || 0..grid.get().workers key=|id| *id let:id>
                        {worker_view(id, frame)}
                    </For>
                    <Show when=move || grid.get().has_queue>{queue_view(frame)}</Show>
                    <div aria-hidden="true">
                        <For each=chip_ids key=|id| *id children=chip />
                    </div>
                </div>
            </div>
            {move || ends().map(|(head, tail)| view! {
                <p class="workers-ends"><span>{head}</span> <span>{tail}</span></p>
            })}
        </div>
    }
    .into_any()
}

fn worker_view(id: usize, frame: Signal<Option<Arc<Frame>>>) -> AnyView {
    let worker = Memo::new(move |_| frame.get()?.workers.get(id).cloned());
    let read = move |text: fn(&WorkerView) -> String| move || worker.read().as_ref().map(text);
    let stack = Memo::new(move |_| {
        let worker = worker.read();
        worker.as_ref().map(|it| (it.hidden_frames, it.stack.clone())).unwrap_or_default()
    });
    let stack_view = move || {
        let (hidden, entries) = stack.get();
        let more = (hidden > 0).then(|| view! { <li>{format!("{hidden} more")}</li> });
        let entries = entries.into_iter().map(|entry| {
            view! { <li class:inherited=entry.inherited>{entry.label}</li> }
        });
        (more, entries.collect_view())
    };
    let summary = Memo::new(move |_| worker.read().as_ref().map(|worker| describe(id, worker)));
    view! {
        <div
            class=format!("worker {}", worker_class(id))
            role="img"
            aria-label=summary
            title=summary
            data-activity=read(|worker| activity_name(worker.activity).into())
        >
            <span class="worker-badge">{id}</span>
            <span class="worker-status">{read(|worker| worker.status.clone())}</span>
            <div class="worker-stack" hidden=move || stack.read().1.is_empty()><ol>{stack_view}</ol></div>
            <div
                class="worker-deque"
                hidden=move || worker.read().as_ref().is_none_or(|it| it.deque.is_none())
            ></div>
        </div>
    }
    .into_any()
}

fn queue_view(frame: Signal<Option<Arc<Frame>>>) -> AnyView {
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

fn chip_view(chip: Memo<Chip>, focus: Focus) -> AnyView {
    let subject = move || chip.read_untracked().subject();
    let is_marked = move || {
        let node = chip.read().subject();
        matches!((focus.subject(), node), (Some(it), Some(Subject::Node(id, lines))) if it.marks(id, lines))
    };
    let class = move || {
        let chip = chip.read();
        let place = match (chip.place, &chip.strand) {
            (Place::Running, _) => "running",
            (Place::Queued { .. }, Some(_)) => "queued",
            (Place::Queued { .. }, None) => "queued count",
        };
        let owner = chip.worker.map_or("shared".into(), worker_class);
        format!("chip {place} {owner}{}", if is_marked() { " marked" } else { "" })
    };
    let label = Memo::new(move |_| chip.read().label.clone());
    view! {
        <div
            class=class
            style=move || chip.read().style()
            title=label
            on:pointerenter=move |_| focus.hover(subject())
            on:pointerleave=move |_| focus.hover(None)
            on:click=move |_| focus.select(subject())
        >
            <small>{move || split_label(&label.read()).0}</small>
            <span><bdi dir="ltr">{move || split_label(&label.read()).1.to_owned()}</bdi></span>
        </div>
    }
    .into_any()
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
