//! A map of each array: which parts are cached, and where the last access fell.

use charts::Colour;
use leptos::prelude::*;
use models::cache::{self, ArrayMap, Holder, Outcome};

use super::steps::Shown;
use crate::figures::{Brush, Palette, Surface, use_palette};

/// In CSS pixels.
const LARGEST_CELL: f64 = 22.0;
/// How much of the accent each level has. The legend's stylesheet has the same.
const STRENGTH: [f64; 3] = [1.0, 0.5, 0.24];

pub fn arrays(shown: Memo<Option<Shown>>) -> AnyView {
    let names = Memo::new(move |_| {
        let Shown { report, frame } = shown.get()?;
        let name = |map: &ArrayMap| report.catalogue.arrays[map.array as usize].name.clone();
        Some(frame.maps.iter().map(name).collect::<Vec<_>>())
    });
    let shape = Memo::new(move |_| {
        let summary = &shown.get()?.report.0.summary;
        Some((summary.levels.len(), summary.workers.len() > 1))
    });
    let legend = move || {
        let (levels, is_private) = shape.get()?;
        let level = |level: usize| {
            let label = match level {
                0 if is_private => "in several L1s (in one: its worker’s colour)".to_owned(),
                _ => format!("in L{}", level + 1),
            };
            view! { <li><i class=format!("level-{level}") />{label}</li> }
        };
        Some((0..levels).map(level).collect_view())
    };
    let maps = move || {
        let names = names.get().unwrap_or_default().into_iter().enumerate();
        names.map(|(index, name)| map(shown, index, name)).collect_view()
    };
    view! {
        <div class="cache-maps">
            <div>{maps}</div>
            <ul class="figure-legend square">{legend}<li><i />"only in memory"</li><li><i class="dirty" />"dirty line"</li></ul>
        </div>
    }
    .into_any()
}

fn map(shown: Memo<Option<Shown>>, index: usize, name: String) -> AnyView {
    let (surface, palette) = (Surface::new(), use_palette());
    Effect::new(move |_| {
        let (palette, frame) = (palette.read(), shown.get()?.frame);
        let brush = Brush::begin(surface, &palette)?;
        let is_hit =
            frame.effects.contains(&cache::Effect::Looked { level: 0, outcome: Outcome::Hit });
        draw(&brush, &palette, frame.maps.get(index)?, surface.size.get(), is_hit);
        Some(())
    });
    let label = format!("The parts of {name} that are cached");
    view! { <figure><figcaption>{name}</figcaption><canvas node_ref=surface.canvas role="img" aria-label=label /></figure> }
        .into_any()
}

fn draw(brush: &Brush, palette: &Palette, map: &ArrayMap, size: (f64, f64), is_hit: bool) {
    const MARGIN: f64 = 2.0;
    let columns = map.columns as usize;
    let rows = map.cells.len().div_ceil(columns);
    let fit = |room: f64, cells: usize| ((room - 2.0 * MARGIN) / cells as f64).min(LARGEST_CELL);
    let (width, height) = (fit(size.0, columns), fit(size.1, rows));
    // A cell may be up to twice as tall as it is wide, to use the room of a long, flat array.
    let (width, height) =
        (width.min(height), height.min(width * if rows * 2 <= columns { 2.0 } else { 1.0 }));
    let gap = if width >= 5.0 { 1.0 } else { 0.0 };
    let corner = |cell: usize| {
        (MARGIN + (cell % columns) as f64 * width, MARGIN + (cell / columns) as f64 * height)
    };
    let mut holders: Vec<Holder> = Vec::new();
    for &holder in &map.cells {
        if !holders.contains(&holder) {
            holders.push(holder);
        }
    }
    for holder in holders {
        for cell in (0..map.cells.len()).filter(|&cell| map.cells[cell] == holder) {
            brush.rectangle(corner(cell), width - gap, height - gap);
        }
        brush.fill(colour(palette, holder));
    }
    if let Some(cell) = map.active {
        let (x, y) = corner(cell as usize);
        brush.rectangle((x - 0.5, y - 0.5), width - gap + 1.0, height - gap + 1.0);
        brush.stroke(if is_hit { palette.ink } else { palette.danger }, 2.0);
    }
}

fn colour(palette: &Palette, holder: Holder) -> Colour {
    match holder {
        Holder::Memory => palette.line,
        Holder::Level(level) => palette.accent.mixed(palette.surface, STRENGTH[usize::from(level)]),
        Holder::Worker(worker) => palette.worker(worker.into()),
    }
}
