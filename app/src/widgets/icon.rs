//! Line icons on a 16 by 16 grid.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glyph {
    Back,
    Bolt,
    Bulb,
    Code,
    Compare,
    Cross,
    Download,
    Fit,
    Folder,
    Forward,
    Layers,
    Link,
    Minus,
    Moon,
    Next,
    Pause,
    Pencil,
    Play,
    Plus,
    Present,
    Settings,
    Steal,
    Stop,
    Sun,
    Tick,
    ToEnd,
    ToStart,
    Undo,
    Warning,
}

#[component]
pub fn Icon(#[prop(into)] glyph: Signal<Glyph>) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=move || glyph.get().path() />
        </svg>
    }
    .into_any()
}

impl Glyph {
    fn path(self) -> &'static str {
        match self {
            Glyph::Back => "M10 3.5 5.5 8l4.5 4.5",
            Glyph::Code => "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
            Glyph::Compare => "M2 3h12v10H2zM8 3v10",
            Glyph::Link => {
                "M6 10l4-4M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1"
            }
            Glyph::Present => "M2 2.5h12v8H2zM8 10.5v2m-3 1.5 3-1.5 3 1.5",
            Glyph::Cross => "m4.5 4.5 7 7m0-7-7 7",
            Glyph::Download => "M8 2.5V10M4.75 7 8 10.25 11.25 7M3 13.25h10",
            Glyph::Folder => "M2 3.5h4l1.5 2H14v7H2z",
            Glyph::Pencil => "m3 13 .6-2.9 7-7 2.3 2.3-7 7z",
            Glyph::Tick => "m3 8.5 3.25 3.25L13 4.5",
            Glyph::Warning => "M8 2.25 14.25 13.25H1.75zM8 6.5V9m0 2v.1",
            Glyph::Fit => "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
            Glyph::Forward => "M6 3.5 10.5 8 6 12.5",
            Glyph::Layers => "M6 3.5h4M4.5 8h7m-9 4.5h11",
            Glyph::Minus => "M3.5 8h9",
            Glyph::Pause => "M4.5 3.5H6v9H4.5zm5.5 0h1.5v9H10z",
            Glyph::Play => "M4.5 3.25v9.5L12.25 8z",
            Glyph::Plus => "M3.5 8h9M8 3.5v9",
            Glyph::Steal => "M2.5 12C3 6.5 7 5 13 6.5M10.5 3 13.5 6.5 9.5 9",
            Glyph::ToEnd => "M4 3.5 8.5 8 4 12.5m8-9v9",
            Glyph::ToStart => "M12 3.5 7.5 8l4.5 4.5m-8-9v9",
            Glyph::Bolt => "M9 1.5 3 9.25h4.5L7 14.5l6-7.75H8.5z",
            Glyph::Bulb => {
                "M6 11.5c0-2-2.25-2.5-2.25-5.5a4.25 4.25 0 0 1 8.5 0c0 3-2.25 3.5-2.25 5.5zM6.5 14.25h3"
            }
            Glyph::Next => "M3 8h10M9 4l4 4-4 4",
            Glyph::Moon => "M13.5 9.5a5.75 5.75 0 1 1-7-7 4.95 4.95 0 0 0 7 7z",
            Glyph::Settings => {
                "M2 5h6m4 0h2M2 11h2m4 0h6M8 5a2 2 0 1 0 4 0 2 2 0 0 0-4 0M4 11a2 2 0 1 0 4 0 2 2 0 0 0-4 0"
            }
            Glyph::Stop => "M4 4h8v8H4z",
            Glyph::Sun => {
                "M5.25 8a2.75 2.75 0 1 0 5.5 0 2.75 2.75 0 0 0-5.5 0M8 1.5v1m0 11v1M1.5 8h1m11 0h1M3.4 3.4l.7.7m7.8 7.8.7.7m0-9.2-.7.7m-7.8 7.8-.7.7"
            }
            Glyph::Undo => "M5.5 3 2.5 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7",
        }
    }
}
