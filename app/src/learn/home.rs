//! The course's home page: what Spanlab is, and the contents.

use std::sync::Arc;

use leptos::prelude::*;
use protocol::course::{
    CONTENTS_FILE, ChapterSummary, Contents, Control, Figure, FigureKind, FigureView, Html, Pane,
    Part, RunFigure,
};

use super::figure::{LiveFigure, Role};
use super::files::{fetch, when_fetched};
use super::logbook::{Logbook, StorageNotice, use_logbook};
use super::progress_panel::{ProgressPanel, tally};
use crate::route::Route;
use crate::site::set_title;
use crate::widgets::{Glyph, Icon};

#[component]
pub fn HomePage() -> impl IntoView {
    set_title("Learn");
    let (contents, logbook) = (fetch::<Contents>(CONTENTS_FILE), use_logbook());
    let invitation = Memo::new(move |_| invitation(&*contents.get()?.ok()?, logbook));
    let start = move || {
        let (label, route) = invitation.get()?;
        Some(
            view! { <a class="button primary" href=route.href()>{label}<Icon glyph=Glyph::Forward /></a> },
        )
    };
    view! {
        <div class="learn home">
            <section class="hero">
                <div class="hero-words">
                    <h1>"See how parallel programs really run"</h1>
                    <p>
                        "Why do eight cores so seldom make a program eight times faster? In this course you predict, try it on a real program, and then learn the reason."
                    </p>
                    <p>
                        "Every figure is live: Spanlab compiles Cilk C in this tab, draws its task graph and schedules it while you watch. You need a little C, and nothing installed."
                    </p>
                    <div class="hero-actions">
                        {start}
                        <a class="button" href=Route::home().href()>"Open the Lab"</a>
                    </div>
                </div>
                {opening_figure().map(|figure| view! { <LiveFigure figure role=Role::Showcase /> })}
            </section>
            {when_fetched(contents, parts)}
            <ProgressPanel />
            <StorageNotice />
        </div>
    }
    .into_any()
}

/// Back to the bookmark, or on to the next unfinished chapter if that one is finished.
fn invitation(contents: &Contents, logbook: Logbook) -> Option<(String, Route)> {
    let bookmark = logbook.with(|progress| progress.bookmark().cloned());
    let bookmark =
        bookmark.filter(|it| contents.chapters().any(|chapter| chapter.id == it.chapter));
    let Some(bookmark) = bookmark else {
        let first = contents.chapters().next()?;
        return Some(("Start the course".to_string(), Route::chapter(&first.id, None)));
    };
    let onwards = || contents.chapters().skip_while(|chapter| chapter.id != bookmark.chapter);
    let unfinished = onwards().find(|chapter| !is_finished(chapter, logbook));
    let chapter = unfinished.or_else(|| onwards().next())?;
    let section = bookmark.section.as_deref().filter(|_| chapter.id == bookmark.chapter);
    Some((format!("Continue: {}", chapter.title), Route::chapter(&chapter.id, section)))
}

fn is_finished(chapter: &ChapterSummary, logbook: Logbook) -> bool {
    logbook.standings(chapter).iter().all(|standing| standing.is_solved())
}

fn opening_figure() -> Option<Figure> {
    let example = lessons::example("fib")?;
    let pane = Pane { label: String::new(), example: Some("fib".into()), setup: example.setup() };
    let run = RunFigure {
        panes: vec![pane],
        views: vec![FigureView::Graph, FigureView::Player],
        controls: vec![
            Control::Workers { min: 1, max: 8 },
            Control::Slider { name: "N".into(), range: Some((2, 7)) },
        ],
        step: 0,
        critical_path: true,
    };
    let (id, title) = ("opening".into(), "Workers share out fib(N) by stealing".into());
    Some(Figure { id, title, caption: Html::default(), kind: FigureKind::Run(run) })
}

fn parts(contents: Arc<Contents>) -> AnyView {
    let part = |(index, Part { title, chapters }): (usize, &Part)| {
        let minutes: u32 = chapters.iter().map(|chapter| chapter.minutes).sum();
        view! {
            <section class="part">
                <header>
                    <p class="eyebrow">{format!("Part {}", index + 1)}</p>
                    <h3>{title.clone()}</h3>
                    <p class="hint">{in_half_hours(minutes)}</p>
                </header>
                <ol class="card">{chapters.iter().map(chapter_entry).collect_view()}</ol>
            </section>
        }
    };
    view! {
        <section class="contents" aria-labelledby="contents">
            <h2 id="contents">"Contents"</h2>
            {contents.parts.iter().enumerate().map(part).collect_view()}
        </section>
    }
    .into_any()
}

/// A sum of estimates is not good to the minute.
fn in_half_hours(minutes: u32) -> String {
    match (minutes + 15) / 30 {
        0 | 1 => "About half an hour".to_string(),
        2 => "About an hour".to_string(),
        halves => format!("About {}{} hours", halves / 2, if halves % 2 == 1 { "½" } else { "" }),
    }
}

fn chapter_entry(chapter: &ChapterSummary) -> AnyView {
    let (logbook, owned) = (use_logbook(), chapter.clone());
    view! {
        <li class="chapter-entry" class:finished=move || is_finished(&owned, logbook)>
            <span class="chapter-number">{chapter.number}</span>
            <div>
                <a href=Route::chapter(&chapter.id, None).href()>{chapter.title.clone()}</a>
                <p>{chapter.summary.clone()}</p>
            </div>
            <div class="chapter-facts">
                <span>{format!("{} min", chapter.minutes)}</span>
                {tally(chapter)}
            </div>
        </li>
    }
    .into_any()
}
