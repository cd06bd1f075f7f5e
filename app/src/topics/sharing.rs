//! Presenting a topic lab, linking to its present step, and embedding it.

use leptos::ev;
use leptos::prelude::*;
use links::LinkError;

use super::Panel;
use crate::lab::{Presentation, topic_share_button};
use crate::route::{LinkUse, Route};

pub fn buttons(panel: Panel) -> AnyView {
    let presentation = Presentation::new(panel.player.into());
    // A lecturer should not have to find the player first.
    let keys = window_event_listener(ev::keydown, move |event| {
        if let Some(player) = panel.player.get_untracked()
            && untrack(|| presentation.link_use()) == LinkUse::Present
        {
            player.obey_key(&event);
        }
    });
    on_cleanup(move || keys.remove());
    let keep_in_address = |purpose: &LinkUse, _: Option<&LinkUse>, _| {
        if let Route::Topic { lab, code: code @ Some(_), .. } = Route::current() {
            Route::Topic { lab, code, purpose: purpose.clone() }.replace_address();
        }
    };
    Effect::watch(move || presentation.link_use(), keep_in_address, false);
    let share = topic_share_button(panel.topic, move || pause_and_encode(panel));
    view! { <div class="share-actions">{presentation.buttons(false)} {share}</div> }.into_any()
}

/// Links must leave the frame, which is too small for the site.
pub fn way_out_of_frame(panel: Panel) -> AnyView {
    let href = move || super::address_of(&panel.state()).ok().map(|route| route.href());
    view! {
        <base target="_blank" />
        <a class="button quiet small" href=href>"Open in Spanlab"</a>
    }
    .into_any()
}

/// The link is to the step that stays on screen behind the dialog.
fn pause_and_encode(panel: Panel) -> Result<String, LinkError> {
    let step = panel.player.get().map(|player| {
        player.pause();
        player.position()
    });
    links::topic::encode_with_step(&panel.state(), step)
}
