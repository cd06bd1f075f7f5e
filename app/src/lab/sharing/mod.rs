//! For instructors: links, presentations, embedded figures and comparisons.

mod actions;
mod address;
mod compare;
mod dialog;
mod embed;
mod presentation;

use leptos::ev;
use leptos::prelude::*;
use links::{Link, LinkError};

pub use self::actions::actions;
pub use self::dialog::{embed_button, topic_share_button};
pub use self::embed::embedded_chapter_figure;
pub use self::presentation::Presentation;
use super::visitor::state_of;
use super::{Entry, Lab};
use crate::route::{LinkUse, Route};
use crate::site::set_title;

/// Opens the link in the address bar.
#[component]
pub fn LinkPage() -> impl IntoView {
    // The page rewrites its own address, so even the link that it began with can be a new one.
    let visit = RwSignal::new(0);
    address::recover_unwritten();
    let listener = window_event_listener(ev::hashchange, move |_| {
        if matches!(Route::current(), Route::Link { .. }) {
            *visit.write() += 1;
        }
    });
    on_cleanup(move || listener.remove());
    view! { <For each=move || [visit.get()] key=|visit| *visit children=|_| open_address() /> }
        .into_any()
}

/// The address of the Lab with this link in it.
pub fn address_of(link: &Link, purpose: LinkUse) -> Result<Route, LinkError> {
    Ok(Route::Link { purpose, code: link.encode()? })
}

fn open_address() -> AnyView {
    let Route::Link { purpose, code } = Route::current() else { return ().into_any() };
    let link = match Link::decode(&code) {
        Ok(link) => link,
        Err(error) => return refusal(&error.to_string()),
    };
    match (purpose, &link.sides[..]) {
        (LinkUse::Embed(view), _) => embed::embedded_link(&view, link),
        (_, [side]) => {
            let entry = Entry::visiting(state_of(side.clone()));
            set_title(entry.title);
            view! { <Lab entry /> }.into_any()
        }
        _ => compare::page(link),
    }
}

fn refusal(reason: &str) -> AnyView {
    set_title("This link cannot be opened");
    view! {
        <div class="placeholder" role="alert">
            <h1>"This link cannot be opened"</h1>
            <p>{reason.to_string()}</p>
            <p>"Your drafts and your progress are untouched."</p>
            <p><a href=Route::home().href()>"Open the Lab"</a></p>
        </div>
    }
    .into_any()
}
