//! The player: its state, its controls, and a sentence for every step.

mod commands;
mod controls;
mod pace;
mod playback;
mod stepper;

use leptos::html::Div;
use leptos::prelude::*;
use protocol::Position;
use web_sys::KeyboardEvent;

use self::commands::Target;
pub use self::controls::PlayerControls;
pub use self::playback::Playback;
pub use self::stepper::Stepper;
use super::Focus;
use super::canvas::worker_class;
use super::timeline::Timeline;

/// Controls, narration and timeline.
#[component]
pub fn Player(
    playback: Playback,
    #[prop(optional)] focus: Focus,
    /// Whether its keys work anywhere on the page while it is in view, and not only within it.
    #[prop(optional)]
    page_shortcuts: bool,
) -> impl IntoView {
    let root = NodeRef::<Div>::new();
    let press = move |event: KeyboardEvent| playback.obey_key(&event);
    if page_shortcuts {
        let listener = window_event_listener(leptos::ev::keydown, move |event| {
            if root.get_untracked().is_some_and(|root| is_in_view(&root)) {
                press(event);
            }
        });
        on_cleanup(move || listener.remove());
    }

    view! {
        <div class="player" node_ref=root data-position=move || playback.frame().get().map(|it| it.position) on:keydown=press>
            <PlayerControls playback />
            <Narration playback />
            <Timeline
                drawing=playback.drawing()
                frame=playback.frame()
                focus
                on_seek=Callback::new(move |time| playback.seek(Position::Time(time)))
            />
        </div>
    }
    .into_any()
}

/// The player's controls and a sentence on the current step, for a model that is no task graph.
#[component]
pub fn StepperBar(stepper: Stepper, #[prop(into)] narration: Signal<String>) -> impl IntoView {
    let target = Target { stepper, playback: None };
    let position = Memo::new(move |_| stepper.position());
    view! {
        <div class="stepper" data-position=position on:keydown=move |event| stepper.obey_key(&event)>
            {controls::controls(target)}
            <div class="narration">{sentence(stepper, narration)}</div>
        </div>
    }
    .into_any()
}

#[component]
pub fn Narration(playback: Playback) -> impl IntoView {
    let frame = playback.frame();
    let actor = Memo::new(move |_| frame.get()?.actor);
    let badge_class = move || match actor.get() {
        Some(worker) => format!("worker-badge {}", worker_class(worker.into())),
        None => "worker-badge nobody".to_string(),
    };
    let text = move || frame.get().map(|frame| frame.narration.clone()).unwrap_or_default();
    view! {
        <div class="narration">
            <span class=badge_class aria-hidden="true">{move || actor.get()}</span>
            {sentence(playback.stepper, Signal::derive(text))}
        </div>
    }
    .into_any()
}

/// A screen reader hears each step that the reader takes, but not the stream of a playing trace.
fn sentence(stepper: Stepper, text: Signal<String>) -> AnyView {
    let liveness = move || if stepper.is_playing() { "off" } else { "polite" };
    view! { <p data-testid="narration" aria-live=liveness aria-atomic="true">{text}</p> }.into_any()
}

impl Playback {
    /// Does what the key asks, if it is one of the player's.
    pub fn obey_key(self, event: &KeyboardEvent) {
        Target::from(self).obey_key(event);
    }
}

impl Stepper {
    /// Does what the key asks, if it is one of the player's.
    pub fn obey_key(self, event: &KeyboardEvent) {
        Target { stepper: self, playback: None }.obey_key(event);
    }
}

fn is_in_view(element: &web_sys::Element) -> bool {
    let bounds = element.get_bounding_client_rect();
    let window_height = window().inner_height().ok().and_then(|height| height.as_f64());
    bounds.bottom() > 0.0 && window_height.is_some_and(|height| bounds.top() < height)
}
