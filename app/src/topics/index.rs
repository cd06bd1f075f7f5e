//! The list of labs.

use leptos::prelude::*;
use models::topics::TOPICS;

use crate::route::Route;
use crate::site::set_title;

#[component]
pub fn TopicIndex() -> impl IntoView {
    set_title("More labs");
    let entry = |topic: &&'static models::topics::Topic| {
        view! {
            <li class="card">
                <h2><a href=Route::topic(topic.id).href()>{topic.title}</a></h2>
                <p>{topic.summary}</p>
            </li>
        }
    };
    view! {
        <div class="learn topic-index">
            <header class="page-heading">
                <h1>"More labs"</h1>
                <p class="standfirst">
                    "The machine under your program, piece by piece, and room for graphs and timings of your own."
                </p>
            </header>
            <ul>{TOPICS.iter().map(entry).collect_view()}</ul>
        </div>
    }
    .into_any()
}
