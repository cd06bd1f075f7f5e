//! The card that every lab opens with: its controls, and what to try with them.

use leptos::prelude::*;

use crate::widgets::{Glyph, Icon};

/// Controls that few readers need wait behind a button with this label.
pub type RareControls = (&'static str, AnyView);

pub fn settings_card(rows: AnyView, suggestion: AnyView, rare: Option<RareControls>) -> AnyView {
    let is_open = RwSignal::new(false);
    let (label, rare_rows) = rare.unzip();
    let opener = |label| {
        view! {
            <button type="button" class="button quiet small" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get_untracked())>
                {label}
                <Icon glyph=Glyph::Forward />
            </button>
        }
    };
    view! {
        <section class="card topic-settings" aria-label="Settings">
            {rows}
            <div class="topic-suggestion">
                <Icon glyph=Glyph::Bulb />
                <p><b>"Try this. "</b>{suggestion}</p>
                {label.map(opener)}
            </div>
            <div class="topic-rare" hidden=move || !is_open.get()>{rare_rows}</div>
        </section>
    }
    .into_any()
}
