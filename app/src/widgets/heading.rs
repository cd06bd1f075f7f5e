//! The heading of a table or a picture: what it is, where its numbers came from, and its buttons.

use leptos::prelude::*;
use models::Provenance;

pub fn heading(title: &str, provenance: Signal<Provenance>, actions: AnyView) -> AnyView {
    let origin = move || provenance.get().name();
    view! {
        <header class="part-heading">
            <p>{title.to_owned()}</p>
            <span class=move || format!("provenance {}", origin())>{origin}</span>
            <div>{actions}</div>
        </header>
    }
    .into_any()
}
