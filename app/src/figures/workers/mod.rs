//! Each worker: what it runs, its call stack and its deque.
//!
//! The workers' cells are an even grid, and the strands are chips in one layer above it. A strand
//! keeps its element from deque to worker, so a change of place is all that a glide needs.

mod cell;
mod chips;

use std::sync::Arc;

use leptos::prelude::*;
use models::player::Frame;

use self::cell::{queue_view, worker_view};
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
        Grid { has_deques: true, .. } => Some(("head: thieves steal", "tail: owner pushes, pops")),
        _ => None,
    };

    view! {
        <div class="workers" style=move || grid.get().style()  class:hurried=move || hurried.get() data-density=move || grid.get().density().name()>
            <div class="workers-scroll" tabindex="0" role="group" aria-label="Workers, their call stacks and deques">
                <div class="workers-grid">
                    <div class="workers-cells">
                        <For each=move || 0..grid.get().workers key=move |id| (*id, grid.get_untracked().density()) let:id>
                            {worker_view(id, grid.get_untracked().density(), frame, focus)}
                        </For>
                        <Show when=move || grid.get().has_queue>{queue_view(frame)}</Show>
                        <div class="workers-chips" aria-hidden="true">
                            <For each=chip_ids key=|id| *id children=chip />
                        </div>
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
