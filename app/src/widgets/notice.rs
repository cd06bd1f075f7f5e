//! Notices that hold only a sentence.

use leptos::prelude::*;

/// Something to bear in mind.
pub fn warning(text: &str) -> AnyView {
    notice("notice warning", None, text)
}

/// A warning that has just arisen, which a screen reader says at once.
pub fn alert(text: &str) -> AnyView {
    notice("notice warning", Some("alert"), text)
}

/// Likewise, for something that was asked for and not done.
pub fn failure(text: &str) -> AnyView {
    notice("notice danger", Some("alert"), text)
}

/// How an action went, for a region that is already live.
pub fn news(outcome: Result<String, String>) -> AnyView {
    match outcome {
        Ok(text) => notice("notice success", None, &text),
        Err(text) => notice("notice danger", None, &text),
    }
}

fn notice(class: &'static str, role: Option<&'static str>, text: &str) -> AnyView {
    view! { <div class=class role=role><p>{text.to_owned()}</p></div> }.into_any()
}
