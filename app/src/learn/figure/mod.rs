//! A live figure: the Lab's components, in a frame with a title, controls and a caption.
//!
//! A new kind of figure is one arm in [`LiveFigure`]; a new view of a run is one row in `views.rs`.

mod controls;
mod law;
mod metrics;
mod pane;
mod run;
mod views;

use leptos::html::Div;
use leptos::prelude::*;
use protocol::Setup;
use protocol::course::{Figure, FigureKind};

pub use self::metrics::{GRAPH_METRICS, metrics};
pub use self::pane::LivePane;
pub use self::views::graph;
use super::dom::track_nearness;
use crate::route::Route;

#[derive(Clone, PartialEq)]
pub enum Role {
    /// In a chapter's text, with a number such as "2.3".
    Numbered(String),
    /// It plays by itself.
    Showcase,
    /// Part of a question, so it does not lead to the Lab, where the answer is.
    Prompt,
    /// The run that follows a prediction.
    Reveal,
}

/// What every kind of figure is told about its surroundings.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// Set for good once the figure is about a screen away. Until then it only holds its space.
    pub is_awake: Signal<bool>,
    pub is_in_view: Signal<bool>,
}

#[component]
pub fn LiveFigure(
    figure: Figure,
    role: Role,
    /// Gets the first pane's setup, at the start and whenever a control changes it.
    #[prop(optional)]
    on_setup: Option<Callback<Setup>>,
) -> impl IntoView {
    let Figure { id, title, caption, kind } = figure;
    let title =
        if title.is_empty() && role == Role::Reveal { "What happens".into() } else { title };
    let root = NodeRef::<Div>::new();
    let surroundings = Surroundings::of(root);
    let (landmark, number) = match &role {
        Role::Numbered(number) => (Some(format!("figure-{id}")), Some(format!("Figure {number}"))),
        _ => (None, None),
    };
    let (body, links) = match kind {
        FigureKind::Run(figure) => {
            let run = run::Run::new(figure, surroundings, role == Role::Showcase);
            if let Some(on_setup) = on_setup {
                Effect::new(move || on_setup.run(run.first_pane().setup.get()));
            }
            let link = |pane| lab_link(pane, landmark.clone());
            let panes = run.panes().into_iter().filter(|_| role != Role::Prompt);
            (run.view(), panes.map(link).collect())
        }
        FigureKind::Law(law) => (law::view(law, surroundings), Vec::new()),
    };
    let is_bare = title.is_empty() && links.is_empty();
    view! {
        <div class="live-figure" id=landmark node_ref=root>
            <figure>
                <div class="card figure-frame">
                    <p class="figure-title" hidden=is_bare><span>{number}</span>{title}</p>
                    <div class="figure-body">{body}</div>
                    <div class="figure-links" hidden=is_bare>{links}</div>
                </div>
                <figcaption hidden=caption.0.is_empty() inner_html=caption.0.clone() />
            </figure>
        </div>
    }
    .into_any()
}

impl Surroundings {
    pub fn of(element: NodeRef<Div>) -> Surroundings {
        let is_near = track_nearness(element, "100%");
        let is_awake = Memo::new(move |before| before == Some(&true) || is_near.get());
        Surroundings { is_awake: is_awake.into(), is_in_view: track_nearness(element, "0px") }
    }

    /// A box whose class gives its height, and whose content waits for the reader to come near.
    pub fn cell(
        self,
        class: &'static str,
        content: impl Fn() -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        view! { <div class=class>{move || self.is_awake.get().then(|| untrack(&content))}</div> }
            .into_any()
    }
}

fn lab_link(pane: LivePane, landmark: Option<String>) -> AnyView {
    let label = match pane.label.get_value() {
        label if label.is_empty() => "Open in the Lab".to_string(),
        label => format!("Open “{label}” in the Lab"),
    };
    let open = move |_| {
        // So that the Back button returns to this figure.
        if let (Route::Chapter { chapter, .. }, Some(landmark)) = (Route::current(), &landmark) {
            Route::chapter(&chapter, Some(landmark)).replace_address();
        }
        crate::lab::open_figure(pane.setup.get_untracked(), untrack(|| pane.playback.position()));
    };
    view! { <button type="button" class="button quiet small" on:click=open>{label}</button> }
        .into_any()
}
