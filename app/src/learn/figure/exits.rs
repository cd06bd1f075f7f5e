//! The ways out of a figure: into the Lab, and into another site's page.

use leptos::html::Div;
use leptos::prelude::*;
use links::{Link, Side};
use protocol::course::FigureView;

use super::{LivePane, Role, Run};
use crate::lab::{address_of, embed_button};
use crate::route::{LinkUse, Route};

pub fn of_run(run: Run, role: &Role) -> Vec<AnyView> {
    let sides = if let Role::Embedded(sides) = role { &sides[..] } else { &[] };
    let link = |(index, pane): (usize, LivePane)| {
        let first = sides.get(index).cloned();
        let first = first.unwrap_or_else(|| Side::new(pane.setup.get_untracked()));
        let step = Memo::new(move |_| (!run.is_playing()).then(|| pane.playback.position()));
        let side = move || Side {
            setup: pane.setup.get(),
            opened_folds: pane.simulation.pictures.opened_folds.get(),
            step: step.get(),
            tool: tool_of(run).map(String::from),
            ..first.clone()
        };
        lab_link(pane, Signal::derive(side))
    };
    run.panes().into_iter().enumerate().filter(|_| *role != Role::Prompt).map(link).collect()
}

/// The Lab's tab that holds what the figure shows, where that is not the run.
fn tool_of(run: Run) -> Option<&'static str> {
    let tools = [
        (FigureView::OtherOrder, "races"),
        (FigureView::Races, "races"),
        (FigureView::Scalability, "scalability"),
        (FigureView::Lines, "scalability"),
        (FigureView::Ir, "compiler"),
    ];
    tools.into_iter().find(|(view, _)| run.shows(*view)).map(|(_, tab)| tab)
}

/// A formula has no program to take along, so its frame leads to its chapter.
pub fn of_law(role: &Role) -> Vec<AnyView> {
    let (Role::Embedded(_), Route::EmbeddedFigure { chapter, figure }) = (role, Route::current())
    else {
        return Vec::new();
    };
    let href = Route::chapter(&chapter, Some(&format!("figure-{figure}"))).href();
    vec![view! { <a class="button quiet small" href=href>"Open in Spanlab"</a> }.into_any()]
}

pub fn lab_link(pane: LivePane, side: Signal<Side>) -> AnyView {
    let label = match pane.label.get_value() {
        label if label.is_empty() => "Open in the Lab".to_string(),
        label => format!("Open “{label}” in the Lab"),
    };
    let link = Memo::new(move |_| Link { sides: vec![side.get()] });
    let href = move || address_of(&link.read(), LinkUse::Open).ok().map(|route| route.href());
    view! { <a class="button quiet small" href=href>{label}</a> }.into_any()
}

pub fn embed(figure: String, title: String, root: NodeRef<Div>) -> Option<AnyView> {
    let Route::Chapter { chapter, .. } = Route::current() else { return None };
    let height = move || root.get_untracked().map_or(0, |root| root.offset_height() as u32 + 16);
    Some(embed_button(Route::EmbeddedFigure { chapter, figure }, title, height))
}

/// So that the Back button returns to this figure.
pub fn return_to(landmark: Option<&str>) {
    if let (Route::Chapter { chapter, .. }, Some(_)) = (Route::current(), landmark) {
        Route::chapter(&chapter, landmark).replace_address();
    }
}
