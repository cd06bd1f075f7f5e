//! The Machine page.

mod store;

use leptos::prelude::*;

pub use self::store::{Machine, provide_machine, use_machine};
use crate::site::set_title;
use crate::topics::page_heading;

#[component]
pub fn MachinePage() -> impl IntoView {
    set_title("Machine");
    let summary = "What this device can do at best.";
    view! { <div class="topic-page">{page_heading("Machine", summary, ().into_any())}</div> }
        .into_any()
}
