//! The design tokens, read from the stylesheet so that a canvas follows the theme.

use charts::{Colour, Theme};
use leptos::prelude::*;

use crate::theme::use_theme;

/// Colours repeat after this many workers. The number tells the rest apart.
const WORKER_COLOURS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Palette {
    pub chart: Theme,
    pub surface: Colour,
    pub sunken: Colour,
    pub line: Colour,
    pub line_strong: Colour,
    /// For the edges and outlines of what has not run yet.
    pub pencil: Colour,
    pub ink: Colour,
    pub ink_faint: Colour,
    pub accent: Colour,
    pub danger: Colour,
    pub workers: [Colour; WORKER_COLOURS],
    pub on_workers: [Colour; WORKER_COLOURS],
}

pub fn use_palette() -> Memo<Palette> {
    let theme = use_theme();
    Memo::new(move |_| {
        theme.is_dark();
        Palette::read().unwrap_or_default()
    })
}

/// The class that gives an element its worker's colours.
pub fn worker_class(worker: usize) -> String {
    format!("worker-{}", worker % WORKER_COLOURS)
}

impl Palette {
    pub fn worker(&self, worker: usize) -> Colour {
        self.workers[worker % WORKER_COLOURS]
    }

    pub fn on_worker(&self, worker: usize) -> Colour {
        self.on_workers[worker % WORKER_COLOURS]
    }

    fn read() -> Option<Self> {
        let style = window().get_computed_style(&document().document_element()?).ok()??;
        let token = |name: &str| style.get_property_value(&format!("--{name}")).unwrap_or_default();
        let colour = |name: &str| Colour::from_hex(&token(name)).unwrap_or_default();
        Some(Self {
            chart: Theme {
                font_family: token("font-text"),
                surface: colour("surface"),
                text: colour("ink"),
                muted: colour("ink-faint"),
                grid: colour("line"),
                model: colour("model"),
                simulated: colour("simulated"),
                measured: colour("measured"),
            },
            surface: colour("surface"),
            sunken: colour("surface-sunken"),
            line: colour("line"),
            line_strong: colour("line-strong"),
            pencil: colour("line-strong").mixed(colour("ink-faint"), 0.6),
            ink: colour("ink"),
            ink_faint: colour("ink-faint"),
            accent: colour("accent"),
            danger: colour("danger"),
            workers: std::array::from_fn(|worker| colour(&format!("worker-{worker}"))),
            on_workers: std::array::from_fn(|worker| colour(&format!("on-worker-{worker}"))),
        })
    }
}
