//! Saves a chart as a picture, or its values as a table.

use charts::{Chart, Sheet, Theme};
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;

use crate::download::{blank_canvas, file_name, save_canvas, save_file};
use crate::export::{Export, ExportMenu, save_table};
use crate::figures::canvas::Palette;

/// Enough for a projector or for print.
const PNG_PIXEL_RATIO: u32 = 2;

#[component]
pub fn ChartExports(chart: Memo<Option<Chart>>, palette: Memo<Palette>) -> impl IntoView {
    let export = |label, save: fn(&Chart, &Theme) -> Option<()>| {
        Export::new(label, move || save(chart.read().as_ref()?, &palette.read().chart))
    };
    let exports = vec![
        export("Picture (SVG)", save_svg),
        export("Picture (PNG)", save_png),
        export("Values (CSV)", |chart, _| save_table(&chart.title, &chart.table())),
    ];
    view! { <ExportMenu label="Export the chart" exports /> }.into_any()
}

fn save_svg(chart: &Chart, theme: &Theme) -> Option<()> {
    save_file(&file_name(&chart.title, "svg"), &Sheet::new(chart)?.to_svg(theme)?).ok()
}

fn save_png(chart: &Chart, theme: &Theme) -> Option<()> {
    let sheet = Sheet::new(chart)?;
    let (width, height) = sheet.size(PNG_PIXEL_RATIO);
    let canvas = blank_canvas(width, height)?;
    sheet.draw(CanvasBackend::with_canvas_object(canvas.clone())?, theme).ok()?;
    save_canvas(&file_name(&chart.title, "png"), &canvas).ok()
}
