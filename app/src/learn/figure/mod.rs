//! A live figure: the Lab's components, in a frame with a title, controls and a caption.
//!
//! A new kind of figure is one arm in [`LiveFigure`]; a new view of a run is one row in `views.rs`.

mod controls;
mod exits;
mod law;
mod metrics;
mod pane;
mod reducer_views;
mod run;
mod timing;
mod views;

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use links::Side;
use protocol::course::{Attempt, Figure, FigureKind, FigureView};

pub use self::controls::control_row;
pub use self::exits::lab_link;
pub use self::metrics::metrics;
pub use self::pane::LivePane;
pub use self::run::Run;
pub use self::views::graph;
use crate::topics;
use crate::widgets::{in_turn, track_nearness};

#[derive(Clone, PartialEq)]
pub enum Role {
    /// In a chapter's text, with a number such as "2.3".
    Numbered(String),
    /// It plays by itself.
    Showcase,
    /// Part of a question, so it does not lead to the Lab, where the answer is.
    Prompt,
    /// The run that follows a prediction. It plays by itself, unless it opens at a chosen step.
    Reveal,
    /// Alone, in another site's frame. It starts as the sides of its link say, if it has one.
    Embedded(Vec<Side>),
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
    /// Gets the controls' positions, at the start and whenever one moves.
    #[prop(optional)]
    on_tune: Option<Callback<Attempt>>,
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
    let (body, mut links) = match kind {
        FigureKind::Run(figure) => {
            let is_unplayed = figure.step == 0 && figure.views.contains(&FigureView::Player);
            let plays_by_itself = is_unplayed && matches!(role, Role::Showcase | Role::Reveal);
            let run = Run::new(figure, surroundings, plays_by_itself);
            if let Some(on_tune) = on_tune {
                Effect::new(move || on_tune.run(Attempt::Tune(run.first_pane().setup.get())));
            }
            if let Role::Embedded(sides) = &role {
                run.restore(sides);
            }
            (run.view(), exits::of_run(run, &role))
        }
        FigureKind::Topic(figure) => {
            let (panel, body) = topics::figure(*figure, surroundings, role == Role::Reveal);
            if let Some(on_tune) = on_tune {
                Effect::new(move || on_tune.run(Attempt::TuneTopic(panel.settings.get())));
            }
            (body, (role != Role::Prompt).then(|| topics::lab_link(panel)).into_iter().collect())
        }
        FigureKind::Law(law) => (law::view(law, surroundings), exits::of_law(&role)),
    };
    if landmark.is_some() {
        links.extend(exits::embed(id, title.clone(), root));
    }
    let return_here = landmark.clone();
    let is_bare = title.is_empty() && links.is_empty();
    view! {
        <div class="live-figure" id=landmark node_ref=root>
            <figure>
                <div class="card figure-frame">
                    <p class="figure-title" hidden=is_bare><span>{number}</span>{title}</p>
                    <div class="figure-body">{body}</div>
                    <div class="figure-links" hidden=is_bare on:click=move |_| exits::return_to(return_here.as_deref())>{links}</div>
                </div>
                <figcaption hidden=caption.0.is_empty() inner_html=caption.0.clone() />
            </figure>
        </div>
    }
    .into_any()
}

impl Surroundings {
    pub fn whole_page() -> Surroundings {
        Surroundings { is_awake: Signal::stored(true), is_in_view: Signal::stored(true) }
    }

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
        let content = Arc::new(content);
        let awake = move || {
            let content = content.clone();
            self.is_awake.get().then(|| in_turn(move || content()))
        };
        view! { <div class=class>{awake}</div> }.into_any()
    }
}
