//! A chapter: its text, figures and exercises, and the ways to the others.

use std::mem::discriminant;
use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use protocol::course::{
    Block, CONTENTS_FILE, Chapter, ChapterSummary, Contents, Figure, FigureKind, chapter_file,
};

use super::exercise::{ExerciseCard, exercise_landmark};
use super::figure::{LiveFigure, Role};
use super::files::{fetch, when_fetched};
use super::logbook::{StorageNotice, use_logbook};
use super::place::{ARRIVING, Place, Section};
use super::progress_panel::{standing_mark, tally};
use super::terms::TermCard;
use crate::route::Route;
use crate::site::{NotFound, set_title};
use crate::topics;
use crate::widgets::{in_batches, on_turn};

const BLOCKS_PER_TURN: usize = 3;

#[component]
pub fn ChapterPage(id: String) -> impl IntoView {
    when_fetched(fetch::<Contents>(CONTENTS_FILE), move |contents| {
        let Some(summary) = contents.chapters().find(|chapter| chapter.id == id) else {
            return view! { <NotFound /> }.into_any();
        };
        set_title(&summary.title);
        when_fetched(fetch(&chapter_file(&id)), move |chapter: Arc<Chapter>| {
            let is_topic = |figure: &Figure| matches!(figure.kind, FigureKind::Topic(_));
            if !chapter.figures().any(is_topic) {
                return page(chapter, &contents);
            }
            let contents = contents.clone();
            topics::with_figures(move || page(chapter.clone(), &contents))
        })
    })
}

fn page(chapter: Arc<Chapter>, contents: &Contents) -> AnyView {
    let summary = &chapter.summary;
    let root = NodeRef::<Div>::new();
    let place = Place::track(&summary.id, root);
    let holds_it = |part: &&protocol::course::Part| part.chapters.contains(summary);
    let part = contents.parts.iter().find(holds_it).map(|part| format!(" · {}", part.title));
    let blocks = blocks(chapter.clone());
    on_turn(Box::new(move || place.arrive()));
    view! {
        <div class=format!("learn chapter {ARRIVING}") node_ref=root>
            <header class="page-heading">
                <p class="eyebrow">{format!("Chapter {}", summary.number)}{part}</p>
                <h1>{summary.title.clone()}</h1>
                <p class="standfirst">{summary.summary.clone()}</p>
                <p class="chapter-facts"><span>{format!("{} minutes", summary.minutes)}</span>{tally(summary)}</p>
            </header>
            {outline(place, summary)}
            // An exercise can come before the first section, and its heading needs one above it.
            <h2 class="visually-hidden">"Introduction"</h2>
            <article class="chapter-body">{blocks}</article>
            {ending(place, &chapter)}
            {neighbours(summary, contents)}
            <TermCard terms=chapter.terms.clone() />
            <StorageNotice />
        </div>
    }
    .into_any()
}

fn blocks(chapter: Arc<Chapter>) -> AnyView {
    let count = chapter.blocks.len();
    let block = move |index: usize| {
        let block = &chapter.blocks[index];
        let is_alike = |other: &&Block| discriminant(*other) == discriminant(block);
        let ordinal = chapter.blocks[..=index].iter().filter(is_alike).count();
        let number = format!("{}.{ordinal}", chapter.summary.number);
        match block.clone() {
            Block::Prose(html) => view! { <div class="prose" inner_html=html.0 /> }.into_any(),
            Block::Figure(figure) => {
                view! { <LiveFigure figure role=Role::Numbered(number) /> }.into_any()
            }
            Block::Exercise(exercise) => {
                let chapter = chapter.summary.id.clone();
                view! { <ExerciseCard chapter number exercise /> }.into_any()
            }
        }
    };
    in_batches(count, BLOCKS_PER_TURN, Arc::new(block))
}

/// In the margin of a wide window.
fn outline(place: Place, chapter: &ChapterSummary) -> AnyView {
    let entry = move |Section { id, title }| {
        let link = landmark_link(place, id.clone(), title.into_any());
        view! { <li class:current=move || place.section.read().as_ref() == Some(&id)>{link}</li> }
    };
    view! {
        <nav class="outline" aria-label="This chapter">
            <div>
                <a class="eyebrow" href=Route::Learn.href()>"Contents"</a>
                <ol>{move || place.sections.get().into_iter().map(entry).collect_view()}</ol>
                <div aria-hidden="true">{tally(chapter)}</div>
            </div>
        </nav>
    }
    .into_any()
}

/// The address may already name the landmark, and a plain link would then do nothing.
fn landmark_link(place: Place, id: String, label: AnyView) -> AnyView {
    let href = place.route_to(Some(&id)).href();
    let go = move |_| {
        if Route::current() == place.route_to(Some(&id)) {
            place.go_to(Some(&id));
        }
    };
    view! { <a href=href on:click=go>{label}</a> }.into_any()
}

/// What is left to solve, if anything.
fn ending(place: Place, chapter: &Arc<Chapter>) -> AnyView {
    let (logbook, chapter) = (use_logbook(), chapter.clone());
    let left = Memo::new(move |_| {
        let exercises = chapter.exercises().zip(logbook.standings(&chapter.summary));
        let unsolved = exercises.filter(|(_, standing)| !standing.is_solved());
        unsolved
            .map(|(it, standing)| (it.id.clone(), it.title.clone(), standing))
            .collect::<Vec<_>>()
    });
    let is_finished = move || left.read().is_empty();
    let entry = move |(id, title, standing): (String, String, _)| {
        let link = landmark_link(place, exercise_landmark(&id), title.into_any());
        view! { <li>{standing_mark(standing)}{link}</li> }
    };
    view! {
        <section class="chapter-ending" class:finished=is_finished data-testid="chapter-ending">
            <h2>{move || if is_finished() { "Chapter finished" } else { "Still to solve" }}</h2>
            <p hidden=move || !is_finished()>"You have solved every exercise in it."</p>
            <ul hidden=is_finished>{move || left.get().into_iter().map(entry).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn neighbours(chapter: &ChapterSummary, contents: &Contents) -> AnyView {
    let is_other = |other: &&ChapterSummary| other.id != chapter.id;
    let previous = contents.chapters().take_while(is_other).last();
    let next = contents.chapters().skip_while(is_other).nth(1);
    let link = |relation: &'static str, way: &str, other: Option<&ChapterSummary>| {
        let (way, title, route) = match other {
            Some(it) => (way, format!("{}. {}", it.number, it.title), Route::chapter(&it.id, None)),
            None => ("Course", "Contents".to_string(), Route::Learn),
        };
        view! {
            <a class="card" rel=other.map(|_| relation) href=route.href()>
                <span class="eyebrow">{way.to_string()}</span>
                {title}
            </a>
        }
    };
    view! {
        <nav class="neighbours" aria-label="Chapters">
            {link("prev", "Previous", previous)}
            {link("next", "Next", next)}
        </nav>
    }
    .into_any()
}
