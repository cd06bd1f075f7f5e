//! The frame around every page, and the choice of page.

use leptos::prelude::*;

use crate::header::Header;
use crate::lab::{Entry, Lab};
use crate::route::{Route, track_route};
use crate::theme::provide_theme;

#[component]
pub fn Site() -> impl IntoView {
    provide_theme();
    let route = track_route();
    let entry = Memo::new(move |_| match route.get() {
        Route::Lab { example } => Entry::find(&example),
        Route::NotFound => None,
    });
    Effect::new(move || {
        let title = entry.get().map_or("Page not found", |entry| entry.title);
        document().set_title(&format!("{title} · Spanlab"));
    });
    let page = move || {
        let first = entry.get_untracked()?;
        Some(view! { <Lab entry=Signal::derive(move || entry.get().unwrap_or(first)) /> })
    };
    view! {
        <Header route />
        <main>
            <Show when=move || entry.read().is_some() fallback=NotFound>{page()}</Show>
        </main>
        <Footer />
    }
}

#[component]
fn NotFound() -> impl IntoView {
    view! {
        <div class="placeholder">
            <h1>"There is no such page"</h1>
            <p>"The address may be mistyped, or from another version of Spanlab."</p>
            <a href=Route::home().href()>"Open the Lab"</a>
        </div>
    }
}

#[component]
fn Footer() -> impl IntoView {
    view! {
        <footer class="site-footer">
            <p>"Everything runs in this tab. Nothing leaves your device."</p>
            <p><span class="provenance model">"Model"</span>" from the graph or a formula"</p>
            <p><span class="provenance simulated">"Simulated"</span>" by a seeded scheduler"</p>
            <p><span class="provenance measured">"Measured"</span>" on real workers"</p>
        </footer>
    }
}
