//! One number of a `<dl class="metrics">`, with where it came from.

use leptos::prelude::*;
use models::Provenance;

pub fn metric(name: &'static str, provenance: Provenance, value: Signal<String>) -> AnyView {
    view! {
        <div class="metric">
            <dt>{name}</dt>
            <dd data-metric=name>{value}</dd>
            <dd class=format!("provenance {}", provenance.name())>{provenance.name()}</dd>
        </div>
    }
    .into_any()
}
