//! A lab as a chapter's figure.

use leptos::prelude::*;
use protocol::course::TopicFigure;

use super::catalogue::Draw;
use super::{Panel, address_of, catalogue, controls};
use crate::lazy::{Part, part};
use crate::learn::{Surroundings, control_row};

static DRAW: Part<Draw> = part!(topics, topic_figures, catalogue::draw, Draw);

/// For a page with such figures, which would otherwise make its text jump as they came.
pub fn with_figures(content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    DRAW.show(move |_| content())
}

pub fn figure(
    figure: TopicFigure,
    surroundings: Surroundings,
    plays_by_itself: bool,
) -> (Panel, AnyView) {
    let start = StoredValue::new(figure.state.clone());
    let mut panel = Panel::new(start.get_value(), surroundings);
    panel.plays_by_itself = plays_by_itself;
    let knobs = figure.controls.iter().map(|name| controls::control(panel, panel.knob(name)));
    let knobs: Vec<_> = knobs.collect();
    panel.figure.set_value(Some(figure));

    let is_changed = Memo::new(move |_| panel.state() != *start.read_value());
    let row = control_row(knobs, is_changed, move || panel.restore(start.get_value()));
    let body = view! {
        {row}
        <div class="pane topic" data-topic=panel.topic.id>{DRAW.show(move |draw| draw(panel))}</div>
    };
    (panel, body.into_any())
}

pub fn lab_link(panel: Panel) -> AnyView {
    let href = move || address_of(&panel.state()).ok().map(|route| route.href());
    view! { <a class="button quiet small" href=href>"Open in the full lab"</a> }.into_any()
}
