//! The list of labs.

use leptos::prelude::*;
use models::topics::TOPICS;

use crate::route::Route;
use crate::site::set_title;

/// For each lab, two paths in a box of 72 by 40: its scenery, and the thing to watch.
#[rustfmt::skip]
const SKETCHES: [(&str, &str, &str); 9] = [
    ("roofline", "M2 2v36h68M25 22h45", "M8 34 42 10h28"),
    ("cache", "M2 4h18v7H2zM26 4h18v7H26zM50 4h18v7H50zM2 17h18v7H2zM50 17h18v7H50zM2 30h18v7H2zM26 30h18v7H26zM50 30h18v7H50z", "M26 17h18v7H26z"),
    ("banks", "M2 38h68M7 32h9M39 32h9M55 32h9", "M23 32h9M23 25h9M23 18h9M23 11h9M23 4h9"),
    ("pipeline", "M2 5h8m4 0h8m16 0h8M14 20h8m4 0h8m16 0h8M26 35h8m4 0h8m16 0h8", "M26 5h8M38 20h8M50 35h8"),
    ("network", "M8 4h56v32H8zM8 20h56M27 4v32M45 4v32", "M8 4h37v31m-5-6 5 6 5-6"),
    ("mapping", "M2 6h68M2 20h68M2 34h68", "M2 6h16v14h14v14h18V20h20"),
    ("graphs", "M6 20 26 36h20l20-16M26 4l20 32", "M6 20 26 4h20l20 16"),
    ("timings", "M2 2v36h68M2 38 38 2", "M2 38C16 24 34 14 70 12"),
    ("rayon", "M2 2v36M2 14h28M2 34h46", "M2 7h62M2 27h40"),
];

#[component]
pub fn TopicIndex() -> impl IntoView {
    set_title("More labs");
    let entry = |topic: &&'static models::topics::Topic| {
        view! {
            <li class="card">
                {sketch(topic.id)}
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

fn sketch(lab: &str) -> Option<AnyView> {
    let &(_, scenery, subject) = SKETCHES.iter().find(|(id, ..)| *id == lab)?;
    let picture = view! { <svg viewBox="0 0 72 40" aria-hidden="true"><path d=scenery /><path d=subject /></svg> };
    Some(picture.into_any())
}
