//! The IR in its stages, linked line by line to the source.

use std::ops::Range;
use std::sync::Arc;

use charts::number::counted;
use leptos::html::Div;
use leptos::prelude::*;
use models::graph::Place;
use protocol::inspection::{Change, IrLine, IrStage};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::Tools;
use crate::experiment::sweep_status;
use crate::widgets::in_turn;

/// Each block is built in a turn of its own, and the browser lays out only those in view.
const LINES_PER_BLOCK: usize = 200;

#[derive(Clone, Copy)]
struct Listing {
    tools: Tools,
    root: NodeRef<Div>,
    /// The source line whose instructions are marked.
    linked: Memo<Option<Place>>,
}

#[component]
pub fn IrView(tools: Tools) -> impl IntoView {
    tools.ir.demand.hold();
    let query = tools.ir.query;
    let (chosen, shows_removed) = (RwSignal::new(0), RwSignal::new(true));
    let stages = Memo::new(move |_| query.latest());
    let stage = Memo::new(move |_| stages.get()?.get(chosen.get()).cloned().map(Arc::new));
    let titles = Memo::new(move |_| {
        let stages = stages.get().unwrap_or_default();
        stages.iter().map(|stage| stage.title.clone()).collect::<Vec<_>>()
    });
    let choice = move |(index, title): (usize, String)| {
        let is_chosen = move || (chosen.get() == index).to_string();
        view! { <button aria-pressed=is_chosen on:click=move |_| chosen.set(index)>{title}</button> }
    };
    let linked = Memo::new(move |_| tools.pointed.get().or(tools.source_line.get()));
    let listing = Listing { tools, root: NodeRef::new(), linked };
    listing.follow_the_editor();
    on_cleanup(move || _ = tools.pointed.try_set(None));
    let summary = move || match stage.get() {
        Some(stage) if chosen.get() > 0 => format!("{} {}", stage.description, changes(&stage)),
        Some(stage) => stage.description.clone(),
        None if tools.simulation.has_errors() => "The IR appears once the program compiles.".into(),
        None => "Compiling…".into(),
    };

    view! {
        <div class="ir" class:outdated=move || stage.read().is_some() && query.current().is_none()>
            {sweep_status(query, "")}
            <header>
                <div class="chart-choice" role="group" aria-label="Stage">
                    {move || titles.get().into_iter().enumerate().map(choice).collect_view()}
                </div>
                <label class="check" hidden=move || chosen.get() == 0>
                    <input type="checkbox" prop:checked=shows_removed on:change=move |event| shows_removed.set(event_target_checked(&event)) />
                    "Show removed lines"
                </label>
                <p class="hint" data-testid="ir-summary">{summary}</p>
            </header>
            <div
                class="ir-listing"
                class:without-removed=move || !shows_removed.get()
                data-testid="ir"
                tabindex="0"
                role="group"
                aria-label="Intermediate representation"
                aria-description="The up and down arrows move through the source's lines, and Enter goes to one."
                node_ref=listing.root
                on:keydown=move |event| listing.press(&event)
                on:pointerleave=move |_| tools.pointed.set(None)
                on:blur=move |_| tools.pointed.set(None)
            >
                {move || stage.get().map(|stage| listing.lines(&stage))}
            </div>
        </div>
    }
    .into_any()
}

impl Listing {
    fn lines(self, stage: &Arc<IrStage>) -> AnyView {
        let block = |range: Range<usize>| {
            let (stage, height, is_first) = (stage.clone(), range.len(), range.start == 0);
            let runs = move || {
                let runs = runs_in(&stage.lines[range.clone()]);
                runs.map(|run| self.run(run)).collect_view().into_any()
            };
            let runs = if is_first { runs() } else { in_turn(runs) };
            view! { <div class="ir-block" style=("--lines", height.to_string())>{runs}</div> }
        };
        blocks_of(&stage.lines).into_iter().map(block).collect_view().into_any()
    }

    /// Neighbouring instructions from one line of the source.
    fn run(self, lines: &[IrLine]) -> AnyView {
        let (Listing { tools, linked, .. }, place) = (self, lines[0].place);
        view! {
            <div
                class="ir-run"
                class:linked=move || place.is_some() && linked.get() == place
                data-line=place.map(|place| place.line)
                on:pointermove=move |_| tools.pointed.maybe_update(|it| std::mem::replace(it, place) != place)
                on:click=move |_| tools.destination.set(place)
            >
                {lines.iter().map(line).collect_view()}
            </div>
        }
        .into_any()
    }

    fn press(self, event: &KeyboardEvent) {
        let pointed = self.tools.pointed;
        let current = pointed.get_untracked().map(|place| (place.file, place.line));
        let stages = untrack(|| self.tools.ir.query.latest()).unwrap_or_default();
        let lines = stages.iter().flat_map(|stage| &stage.lines);
        let places = lines.filter_map(|line| line.place).map(|place| (place.file, place.line));
        let next = match event.key().as_str() {
            "ArrowDown" => places.filter(|place| Some(*place) > current).min(),
            "ArrowUp" => places.filter(|place| Some(*place) < current).max(),
            "Enter" => {
                self.tools.destination.set(pointed.get_untracked());
                None
            }
            _ => return,
        };
        event.prevent_default();
        if let Some((file, line)) = next {
            pointed.set(Some(Place { file, line }));
            self.reveal_linked();
        }
    }

    fn follow_the_editor(self) {
        let source_line = self.tools.source_line;
        Effect::watch(move || source_line.track(), move |(), _, _| self.reveal_linked(), false);
    }

    /// Scrolls the listing alone, never the page. It waits for the marks to be drawn.
    fn reveal_linked(self) {
        let reveal = move || {
            let root = self.root.try_get_untracked()??;
            let run: HtmlElement = root.query_selector(".linked").ok()??.unchecked_into();
            let (view, run) = (root.get_bounding_client_rect(), run.get_bounding_client_rect());
            if run.top() < view.top() || run.bottom() > view.bottom() {
                root.scroll_by_with_x_and_y(0.0, run.top() - view.top() - view.height() / 3.0);
            }
            Some(())
        };
        request_animation_frame(move || _ = reveal());
    }
}

fn runs_in(lines: &[IrLine]) -> impl Iterator<Item = &[IrLine]> {
    lines.chunk_by(|one, next| one.place == next.place).flat_map(|run| run.chunks(LINES_PER_BLOCK))
}

/// A block ends where a run does.
fn blocks_of(lines: &[IrLine]) -> Vec<Range<usize>> {
    let (mut blocks, mut start, mut end) = (Vec::new(), 0, 0);
    for run in runs_in(lines) {
        end += run.len();
        if end - start >= LINES_PER_BLOCK || end == lines.len() {
            blocks.push(start..end);
            start = end;
        }
    }
    blocks
}

fn line(line: &IrLine) -> AnyView {
    let class = match &line.text {
        _ if line.is_fork_join => "ir-fork-join",
        text if text.starts_with("function ") => "ir-function",
        text if text.ends_with(':') => "ir-label",
        _ => "",
    };
    let text = line.text.clone();
    match line.change {
        Change::Kept => view! { <div class=class>{text}</div> }.into_any(),
        Change::Added => view! { <ins class=class>{text}</ins> }.into_any(),
        Change::Removed => view! { <del class=class>{text}</del> }.into_any(),
    }
}

fn changes(stage: &IrStage) -> String {
    let count = |change| stage.lines.iter().filter(|line| line.change == change).count() as u64;
    match (count(Change::Added), count(Change::Removed)) {
        (0, 0) => "In this program, nothing changed.".to_owned(),
        (added, removed) => format!("{} added, {removed} removed.", counted(added, "line")),
    }
}
