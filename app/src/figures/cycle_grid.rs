//! Rows of spans against clock cycles, with a stepper's position as the cursor.
//!
//! Only the rows and cycles near the scrolled view are in the document.

use std::ops::Range;
use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::Stepper;
use crate::widgets::on_resize;

/// What is drawn moves on in steps of this many rows or cycles.
const STRIDE: u32 = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub cycles: u32,
    /// The first row stays in view, under the cycles' numbers.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    pub class: &'static str,
    /// In order of time.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub cycles: Range<u32>,
    pub class: &'static str,
    pub text: String,
    pub tip: String,
}

#[component]
pub fn CycleGrid(
    grid: Memo<Arc<Grid>>,
    /// Its position is the number of cycles that have passed.
    stepper: Stepper,
    /// Without one there is no cursor, and the grid is a still picture.
    has_player: bool,
    label: &'static str,
    /// Scrolls down as well as across, for a grid whose rows follow each other in time.
    #[prop(optional)]
    follows_rows: bool,
) -> impl IntoView {
    let parts = Parts { scroller: NodeRef::new(), track: NodeRef::new(), grid };
    let position = Memo::new(move |_| stepper.position());
    let measured = RwSignal::new((0..0, 0..0));
    let drawn = Memo::new(move |_| measured.get());
    let rows_drawn = move || drawn.get().0;
    let cycles_drawn = move || drawn.get().1.start..drawn.get().1.end.min(grid.read().cycles);
    let measure = move || _ = parts.in_view().map(|in_view| measured.set(in_view));
    on_resize(parts.scroller, measure);
    on_resize(parts.track, measure);

    Effect::new(move |last_before: Option<u32>| {
        let (position, last) = (position.get(), stepper.last_position());
        let follow = move || {
            if !measured.is_disposed() {
                untrack(|| parts.keep_in_view(position.saturating_sub(1), follows_rows));
            }
        };
        if has_player && last_before == Some(last) {
            follow();
        } else if has_player && position < last {
            // A run of a new length is not laid out yet. At its end, the reader's view stays put.
            request_animation_frame(follow);
        }
        last
    });
    let seek = move |event: MouseEvent| {
        if let Some(cycle) = parts.cycle_at(event.client_x().into()).filter(|_| has_player) {
            stepper.go_to(cycle + 1);
        }
    };
    let numbers = move || {
        let number = |cycle: u32| view! { <span style=place(cycle..cycle + 1)>{cycle + 1}</span> };
        // Longer numbers need more room.
        let has_room = |cycle: &u32| (cycle + 1).is_multiple_of(if *cycle < 99 { 1 } else { 5 });
        cycles_drawn().filter(has_room).map(number).collect_view()
    };
    let rows = move |wanted: Range<u32>| {
        let (grid, cycles) = (grid.read(), cycles_drawn());
        let shown =
            wanted.map_while(|index| Some(row(grid.rows.get(index as usize)?, index, &cycles)));
        shown.collect_view()
    };
    let extent =
        move || format!("--cycles:{};--rows:{}", grid.read().cycles, grid.read().rows.len());
    view! {
        <div class="cycle-grid" node_ref=parts.scroller tabindex="0" role="img" aria-label=label on:scroll=move |_| measure()>
            <div class="cycle-sheet" class:played=has_player style=extent on:click=seek>
                <div class="cycle-head">
                    <div class="cycle-row cycle-ruler"><b>"Cycle"</b>{numbers}</div>
                    {move || rows(0..1)}
                </div>
                {move || rows(rows_drawn().start.max(1)..rows_drawn().end)}
                <div class="cycle-track" node_ref=parts.track>
                    <div class="cycle-future" class:hurried=move || stepper.is_hurried() style=move || format!("--from:{}", position.get())></div>
                </div>
            </div>
        </div>
    }
    .into_any()
}

impl Span {
    pub fn new(cycles: Range<u32>, class: &'static str, text: &str) -> Span {
        Span { cycles, class, text: text.to_owned(), tip: String::new() }
    }

    pub fn tip(self, tip: String) -> Span {
        Span { tip, ..self }
    }
}

fn row(row: &Row, index: u32, cycles: &Range<u32>) -> AnyView {
    let is_drawn = |span: &&Span| span.cycles.start < cycles.end && span.cycles.end > cycles.start;
    let span = |span: &Span| {
        view! { <span class=span.class style=place(span.cycles.clone()) title=span.tip.clone()>{span.text.clone()}</span> }
    };
    view! {
        <div class=format!("cycle-row {}", row.class) style=format!("--row:{index}")>
            <b title=row.label.clone()>{row.label.clone()}</b>
            {row.spans.iter().filter(is_drawn).map(span).collect_view()}
        </div>
    }
    .into_any()
}

fn place(cycles: Range<u32>) -> String {
    format!("--from:{};--length:{}", cycles.start, cycles.len())
}

#[derive(Clone, Copy)]
struct Parts {
    scroller: NodeRef<Div>,
    /// Covers the cycles and the rows that scroll, and so gives their sizes.
    track: NodeRef<Div>,
    grid: Memo<Arc<Grid>>,
}

impl Parts {
    /// The width of a cycle and the height of a row, in pixels.
    fn cell(self) -> Option<(f64, f64)> {
        let (track, grid) =
            (self.track.get_untracked()?.get_bounding_client_rect(), self.grid.get_untracked());
        Some((
            track.width() / f64::from(grid.cycles.max(1)),
            track.height() / grid.rows.len().max(1) as f64,
        ))
    }

    /// The rows and the cycles to draw. `None` while the grid is hidden or empty.
    fn in_view(self) -> Option<(Range<u32>, Range<u32>)> {
        let scroller = self.scroller.try_get_untracked()??;
        let (width, height) = self.cell().filter(|(width, height)| width * height > 0.0)?;
        let range = |scrolled: i32, room: i32, size: f64| {
            let first = (f64::from(scrolled) / size) as u32 / STRIDE * STRIDE;
            first..first + ((f64::from(room) / size) as u32).next_multiple_of(STRIDE) + STRIDE
        };
        Some((
            range(scroller.scroll_top(), scroller.client_height(), height),
            range(scroller.scroll_left(), scroller.client_width(), width),
        ))
    }

    fn cycle_at(self, client_x: f64) -> Option<u32> {
        let x = client_x - self.track.get_untracked()?.get_bounding_client_rect().left();
        (x >= 0.0).then_some((x / self.cell()?.0) as u32)
    }

    /// Turns to a new page when the cycle, or a row that is busy in it, is out of view.
    fn keep_in_view(self, cycle: u32, follows_rows: bool) -> Option<()> {
        let (scroller, (width, height)) = (self.scroller.get_untracked()?, self.cell()?);
        let grid = self.grid.get_untracked();
        let room = f64::from(scroller.client_width() - self.track.get_untracked()?.offset_left());
        let x = f64::from(cycle) * width - f64::from(scroller.scroll_left());
        let mut turns = x < -1.0 || x + 2.0 * width > room;
        if follows_rows && let Some(rows) = grid.rows_busy_in(cycle) {
            let top = f64::from(scroller.scroll_top());
            // The head takes two rows.
            let bottom = top + f64::from(scroller.client_height()) - 2.0 * height;
            turns |= rows.start as f64 * height < top - 1.0 || rows.end as f64 * height > bottom;
            if turns {
                scroller.set_scroll_top((rows.start as f64 * height) as i32);
            }
        }
        if turns {
            scroller.set_scroll_left(
                ((f64::from(cycle) - (room / width / 3.0).floor()) * width) as i32,
            );
        }
        Some(())
    }
}

impl Grid {
    /// Counts the rows that scroll, and so not the first.
    fn rows_busy_in(&self, cycle: u32) -> Option<Range<usize>> {
        let spans = || self.rows.iter().skip(1).map(|row| &row.spans);
        let first = spans().position(|it| it.last().is_some_and(|it| it.cycles.end > cycle))?;
        let last = spans().rposition(|it| it.first().is_some_and(|it| it.cycles.start <= cycle))?;
        Some(first..last + 1)
    }
}
