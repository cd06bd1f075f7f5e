//! Every term of the course, on one page.

use std::sync::Arc;

use leptos::prelude::*;
use protocol::course::{CONTENTS_FILE, Contents, GLOSSARY_FILE, Glossary, Term};

use super::files::{Fetched, fetch, when_fetched};
use crate::route::Route;
use crate::site::set_title;

#[component]
pub fn GlossaryPage() -> impl IntoView {
    set_title("Glossary");
    let (glossary, contents) = (fetch::<Glossary>(GLOSSARY_FILE), fetch(CONTENTS_FILE));
    let sought = RwSignal::new(String::new());
    view! {
        <div class="learn glossary">
            <header class="page-heading">
                <h1>"Glossary"</h1>
                <p class="standfirst">
                    "In a chapter, a term with a dotted underline explains itself when you point at it, tap it or tab to it."
                </p>
                <input
                    type="text"
                    aria-label="Find a term"
                    placeholder="Find a term"
                    autocomplete="off"
                    on:input=move |event| sought.set(event_target_value(&event).trim().to_lowercase())
                />
            </header>
            {when_fetched(glossary, move |glossary| list(glossary, contents, sought))}
        </div>
    }
    .into_any()
}

fn list(glossary: Arc<Glossary>, contents: Fetched<Contents>, sought: RwSignal<String>) -> AnyView {
    let found = Memo::new(move |_| {
        let sought = sought.read();
        let is_named = |term: &&Term| term.name.to_lowercase().contains(&*sought);
        let is_described = |term: &&Term| !is_named(term) && words_of(term).contains(&*sought);
        let terms = || glossary.terms.iter();
        terms().filter(is_named).chain(terms().filter(is_described)).cloned().collect::<Vec<_>>()
    });
    view! {
        <dl>
            <For each=move || found.get() key=|term| term.id.clone() children=move |term| entry(term, contents) />
        </dl>
        <p class="hint" role="status">{move || found.read().is_empty().then_some("No term or definition has those words.")}</p>
    }
    .into_any()
}

/// Its definition in lower case, without the markup.
fn words_of(term: &Term) -> String {
    let pieces = term.definition.0.split('<');
    let words = pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, words)| words));
    words.collect::<String>().to_lowercase()
}

fn entry(Term { name, definition, chapter, .. }: Term, contents: Fetched<Contents>) -> AnyView {
    let origin = move || {
        let contents = contents.get()?.ok()?;
        let chapter = contents.chapters().find(|it| Some(&it.id) == chapter.as_ref())?;
        let label = format!("Chapter {}: {}", chapter.number, chapter.title);
        Some(view! { <a href=Route::chapter(&chapter.id, None).href()>{label}</a> })
    };
    view! {
        <div>
            <dt>{name}</dt>
            <dd><p class="prose" inner_html=definition.0 />{origin}</dd>
        </div>
    }
    .into_any()
}
