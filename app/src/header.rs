//! The bar across the top of every page.

use leptos::prelude::*;

use crate::learn::use_logbook;
use crate::route::Route;
use crate::site::focus_page;
use crate::theme::use_theme;
use crate::widgets::{Glyph, Icon};

#[component]
pub fn Header(route: Memo<Route>) -> impl IntoView {
    let in_lab = move || matches!(route.get(), Route::Lab { .. } | Route::Link { .. });
    let lab_href = move || match route.get() {
        route @ Route::Lab { .. } => route.href(),
        _ => Route::home().href(),
    };
    let learn_state = move || match route.get() {
        Route::Learn => Some("page"),
        Route::Chapter { .. } => Some("true"),
        _ => None,
    };
    let topics_state = move || match route.get() {
        Route::Topics => Some("page"),
        Route::Topic { .. } => Some("true"),
        _ => None,
    };
    let in_glossary = move || route.get() == Route::Glossary;
    let logbook = use_logbook();
    let is_newcomer = move || logbook.with(|progress| progress.is_empty());
    view! {
        <header class="site-header">
            <button class="button skip-link" on:click=|_| focus_page()>"Skip to the page"</button>
            <a class="wordmark" aria-label="Spanlab" href=Route::Learn.href()>
                <Logo />
                <span>"Spanlab"</span>
            </a>
            <nav aria-label="Sections">
                <a href=Route::Learn.href() aria-current=learn_state>"Learn"</a>
                <a href=lab_href aria-current=move || in_lab().then_some("page")>"Lab"</a>
                <a href=Route::Machine.href() aria-current=move || (route.get() == Route::Machine).then_some("page")>"Machine"</a>
                <a href=Route::Topics.href() aria-current=topics_state>"More labs"</a>
                <a href=Route::Glossary.href() aria-current=move || in_glossary().then_some("page")>"Glossary"</a>
            </nav>
            <p class="tagline" hidden=move || !in_lab() || !is_newcomer()>
                "New to parallel programs? "
                <a href=Route::Learn.href()>"Start with the course"</a>
            </p>
            <ThemeToggle />
        </header>
    }
    .into_any()
}

/// The smallest fork and join, with its critical path drawn heavier.
#[component]
fn Logo() -> impl IntoView {
    view! {
        <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
            <path class="logo-slack" d="M12 4l8 8-8 8" />
            <path d="M12 4l-8 8 8 8" />
            <circle cx="12" cy="4" r="2" />
            <circle cx="4" cy="12" r="2" />
            <circle cx="12" cy="20" r="2" />
            <circle class="logo-slack" cx="20" cy="12" r="2" />
        </svg>
    }
}

#[component]
fn ThemeToggle() -> impl IntoView {
    let theme = use_theme();
    let label = move || if theme.is_dark() { "Use the light theme" } else { "Use the dark theme" };
    let glyph = Signal::derive(move || if theme.is_dark() { Glyph::Sun } else { Glyph::Moon });
    view! {
        <button class="button quiet square" aria-label=label title=label on:click=move |_| theme.toggle()>
            <Icon glyph />
        </button>
    }
}
