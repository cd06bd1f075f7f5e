//! The frame around every page, and the choice of page.

use leptos::prelude::*;
use leptos::task::spawn_local;
use models::topics::Topic;
use wasm_bindgen::JsCast;

use crate::engine::is_isolated;
use crate::header::Header;
use crate::lab::{Entry, Lab, LinkPage, embedded_chapter_figure};
use crate::lazy::{Part, part};
use crate::learn::{ChapterPage, GlossaryPage, HomePage, provide_logbook};
use crate::machine::{MachinePage, provide_machine};
use crate::route::{LinkUse, Route, track_route};
use crate::theme::provide_theme;
use crate::topics::{TopicIndex, TopicPage};

type Page = fn(Route) -> AnyView;

static COURSE_PAGES: Part<Page> = part!(course, course_pages, course_page, Page);
static TOPIC_PAGES: Part<Page> = part!(topics, topic_pages, topic_page, Page);

#[component]
pub fn Site() -> impl IntoView {
    provide_theme();
    provide_logbook();
    provide_machine();
    let route = track_route();
    let entry = Memo::new(move |_| match route.get() {
        Route::Lab { example } => Entry::find(&example),
        _ => None,
    });
    // A page outlives a change of example or of section.
    let page = Memo::new(move |_| match route.get() {
        Route::Lab { .. } if entry.read().is_some() => Route::home(),
        Route::Lab { .. } => Route::NotFound,
        Route::Chapter { chapter, .. } => Route::chapter(&chapter, None),
        Route::Link { .. } => Route::Link { purpose: LinkUse::Open, code: String::new() },
        other => other,
    });
    take_over_scrolling();
    Effect::watch(move || page.get(), |page, _, _| spawn_local(arrive(page.clone())), false);
    let content = move |page| match (part_of(&page), &page) {
        (Some(part), _) => part.show(move |draw| draw(page.clone())),
        (None, Route::Lab { .. }) => lab(entry),
        (None, _) => view! { <NotFound /> }.into_any(),
    };
    let is_embedded = Memo::new(move |_| route.read().is_embedded());
    Effect::new(move |_| {
        let root = document().document_element()?;
        root.class_list().toggle_with_force("framed", is_embedded.get()).ok()
    });
    view! {
        <Show when=move || !is_embedded.get()><Header route /><FrameNotice route /></Show>
        <main class:embedded=is_embedded><For each=move || [page.get()] key=|page| format!("{page:?}") children=content /></main>
        <Show when=move || !is_embedded.get()><Footer /></Show>
    }
}

#[component]
pub fn NotFound() -> impl IntoView {
    set_title("Page not found");
    view! {
        <div class="placeholder">
            <h1>"There is no such page"</h1>
            <p>"The address may be mistyped, or from another version of Spanlab."</p>
            <p>
                <a href=Route::Learn.href()>"See the course"</a>
                " or "
                <a href=Route::home().href()>"open the Lab"</a>
            </p>
        </div>
    }
    .into_any()
}

pub fn set_title(title: &str) {
    document().set_title(&format!("{title} · Spanlab"));
}

/// Goes to the top of the page, and gives its heading the focus, so that a screen reader says it.
pub fn focus_page() {
    if let Ok(Some(heading)) = document().query_selector("main h1") {
        move_focus_to(&heading);
    }
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// For an element that is no control. The next Tab goes on from it.
pub fn move_focus_to(element: &web_sys::Element) {
    let _ = element.set_attribute("tabindex", "-1");
    let _ = element.unchecked_ref::<web_sys::HtmlElement>().focus();
}

/// A chapter finds its own place, once its text has come.
async fn arrive(page: Route) {
    if let Some(part) = part_of(&page) {
        part.load().await;
    }
    request_animation_frame(|| {
        if !matches!(document().query_selector("main .chapter"), Ok(Some(_))) {
            focus_page();
        }
    });
}

/// The browser would restore a position before the page that it belongs to is there.
fn take_over_scrolling() {
    if let Ok(history) = window().history() {
        let _ = js_sys::Reflect::set(&history, &"scrollRestoration".into(), &"manual".into());
    }
}

/// The Lab is where a first visit begins, so it comes with the page.
fn part_of(page: &Route) -> Option<&'static Part<Page>> {
    match page {
        Route::Lab { .. } | Route::NotFound => None,
        Route::Machine | Route::Topics | Route::Topic { .. } => Some(&TOPIC_PAGES),
        _ => Some(&COURSE_PAGES),
    }
}

fn course_page(page: Route) -> AnyView {
    match page {
        Route::Glossary => view! { <GlossaryPage /> }.into_any(),
        Route::Chapter { chapter, .. } => view! { <ChapterPage id=chapter /> }.into_any(),
        Route::Link { .. } => view! { <LinkPage /> }.into_any(),
        Route::EmbeddedFigure { chapter, figure } => embedded_chapter_figure(&chapter, figure),
        _ => view! { <HomePage /> }.into_any(),
    }
}

fn topic_page(page: Route) -> AnyView {
    match page {
        Route::Machine => view! { <MachinePage /> }.into_any(),
        Route::Topic { lab, code, .. } => match Topic::find(&lab) {
            Some(topic) => view! { <TopicPage topic code /> }.into_any(),
            None => view! { <NotFound /> }.into_any(),
        },
        _ => view! { <TopicIndex /> }.into_any(),
    }
}

fn lab(entry: Memo<Option<Entry>>) -> AnyView {
    let Some(first) = entry.get_untracked() else { return ().into_any() };
    Effect::new(move |_| entry.get().map(|entry| set_title(entry.title)));
    // The Lab keeps its last entry until it has left the page.
    let entry = Memo::new(move |last| entry.get().or(last.copied()).unwrap_or(first));
    view! { <Lab entry /> }.into_any()
}

/// Some course platforms frame the site in a way that rules out shared memory.
#[component]
fn FrameNotice(route: Memo<Route>) -> impl IntoView {
    let is_framed = window().top().ok().flatten().is_none_or(|top| top != window());
    (is_framed && !is_isolated()).then(|| {
        view! {
            <p class="frame-notice">
                "In this frame there is only one real worker. All else works. "
                <a href=move || route.read().href() target="_blank">"Open Spanlab in a new tab"</a>
            </p>
        }
    })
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
