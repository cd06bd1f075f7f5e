//! One figure alone, for another site's iframe. It needs neither isolation nor storage.

use leptos::prelude::*;
use links::{Link, Side};
use protocol::course::{
    Chapter, Control, Figure, FigureKind, FigureView as View, Html, Pane, RunFigure, chapter_file,
};

use super::refusal;
use crate::lab::Entry;
use crate::learn::{LiveFigure, Role, TermCard, fetch, when_fetched};
use crate::route::Route;
use crate::site::set_title;

pub struct EmbeddedView {
    /// Its name in addresses, which other people's pages rely on.
    pub key: &'static str,
    pub title: &'static str,
    views: &'static [View],
    height: u32,
}

pub static EMBEDDED_VIEWS: &[EmbeddedView] = &[
    row("run", "Graph, workers and player", &[View::Graph, View::Workers, View::Player], 600),
    row("graph", "Task graph", &[View::Graph, View::Player], 560),
    row("workers", "Workers and deques", &[View::Workers, View::Player], 560),
    row("timeline", "Timeline", &[View::Timeline, View::Player], 380),
    row("source", "Source", &[View::Source, View::Player], 560),
    row("output", "Output", &[View::Output], 240),
    row("numbers", "Work, span and speedup", &[View::Metrics], 200),
    row("speedup", "Speedup chart", &[View::SpeedupChart], 480),
    row("amdahl", "Amdahl chart", &[View::AmdahlChart], 480),
    row("grain", "Grain chart", &[View::GrainChart], 480),
    row("parallelism", "Parallelism chart", &[View::ParallelismChart], 480),
    row("roofline", "Roofline chart", &[View::RooflineChart], 570),
    row("races", "Races", &[View::Source, View::Races], 620),
    row("scalability", "Scalability", &[View::Scalability, View::Lines], 620),
    row("compiler", "Compiler", &[View::Source, View::Ir], 560),
];

const SAME_ON_ANY_WORKERS: [View; 4] = [View::Output, View::RooflineChart, View::Races, View::Ir];

/// What a second side adds: its labels, and the stacking that half the width brings.
const PAIR_HEIGHT: u32 = 200;

impl EmbeddedView {
    /// In pixels, for a frame about as wide as a column of text.
    pub fn height(&self, side_count: usize) -> u32 {
        self.height + if side_count > 1 { PAIR_HEIGHT } else { 0 }
    }
}

pub fn snippet(address: &Route, title: &str, height: u32) -> String {
    format!(
        r#"<iframe title="{}" width="100%" height="{height}" style="border: 0" loading="lazy" src="{}"></iframe>"#,
        Html::from_text(&format!("Spanlab: {title}")).0,
        Html::from_text(&address.url()).0,
    )
}

pub fn embedded_link(key: &str, link: Link) -> AnyView {
    let Some(view) = EMBEDDED_VIEWS.iter().find(|view| view.key == key) else {
        return refusal("It asks for a figure that this version of Spanlab does not have.");
    };
    let Link { sides } = link;
    let workers = sides[0].setup.schedule.workers;
    let is_alike = sides.iter().all(|side| side.setup.schedule.workers == workers);
    let has_slider = is_alike && !view.views.iter().any(|view| SAME_ON_ANY_WORKERS.contains(view));
    let control = Control::Workers { min: 1, max: workers.max(models::SLIDER_WORKERS / 4) };
    let pane = |side: &Side| Pane {
        label: if sides.len() > 1 { label_of(side) } else { String::new() },
        example: side.example.clone(),
        setup: side.setup.clone(),
    };
    let run = RunFigure {
        panes: sides.iter().map(pane).collect(),
        views: view.views.to_vec(),
        controls: has_slider.then_some(control).into_iter().collect(),
        step: 0,
        critical_path: true,
    };
    let title = match &sides[..] {
        [side] => format!("{} · {}", name_of(side), view.title),
        _ => view.title.to_string(),
    };
    let caption = Html(String::new());
    alone(Figure { id: key.into(), title, caption, kind: FigureKind::Run(run) }, sides)
}

pub fn embedded_chapter_figure(chapter: &str, id: String) -> AnyView {
    when_fetched(fetch::<Chapter>(&chapter_file(chapter)), move |chapter| {
        match chapter.figures().find(|figure| figure.id == id) {
            Some(figure) => {
                let terms = chapter.terms.clone();
                view! { {alone(figure.clone(), Vec::new())} <TermCard terms /> }.into_any()
            }
            None => refusal("Its chapter has no such figure."),
        }
    })
}

fn alone(figure: Figure, sides: Vec<Side>) -> AnyView {
    set_title(&figure.title);
    // Links must leave the frame, which is too small for the site.
    view! {
        <base target="_blank" />
        <h1 class="visually-hidden">{figure.title.clone()}</h1>
        <LiveFigure figure role=Role::Embedded(sides) />
    }
    .into_any()
}

fn label_of(side: &Side) -> String {
    format!("{} · {}", name_of(side), side.setup.schedule.policy.title())
}

fn name_of(side: &Side) -> String {
    let example = side.example.as_deref().filter(|id| *id != "own").and_then(Entry::find);
    match (example, side.setup.program()) {
        (Some(example), Some(program)) if !example.is_replaced_by(&program.files) => {
            example.title.to_string()
        }
        (_, Some(program)) => program.files[0].name.clone(),
        (_, None) => "Task graph".to_string(),
    }
}

const fn row(
    key: &'static str,
    title: &'static str,
    views: &'static [View],
    height: u32,
) -> EmbeddedView {
    EmbeddedView { key, title, views, height }
}
