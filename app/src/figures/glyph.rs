//! The figures' line icons, on a 16 by 16 grid.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glyph {
    Back,
    Fit,
    Forward,
    Minus,
    Pause,
    Play,
    Plus,
    Steal,
    ToEnd,
    ToStart,
}

#[component]
pub fn Icon(#[prop(into)] glyph: Signal<Glyph>) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=move || glyph.get().path() /></svg> }
}

impl Glyph {
    fn path(self) -> &'static str {
        match self {
            Glyph::Back => "M10 3.5 5.5 8l4.5 4.5",
            Glyph::Fit => "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
            Glyph::Forward => "M6 3.5 10.5 8 6 12.5",
            Glyph::Minus => "M3.5 8h9",
            Glyph::Pause => "M4.5 3.5H6v9H4.5zm5.5 0h1.5v9H10z",
            Glyph::Play => "M4.5 3.25v9.5L12.25 8z",
            Glyph::Plus => "M3.5 8h9M8 3.5v9",
            Glyph::Steal => "M2.5 12C3 6.5 7 5 13 6.5M10.5 3 13.5 6.5 9.5 9",
            Glyph::ToEnd => "M4 3.5 8.5 8 4 12.5m8-9v9",
            Glyph::ToStart => "M12 3.5 7.5 8l4.5 4.5m-8-9v9",
        }
    }
}
