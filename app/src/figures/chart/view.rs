//! Any chart on the page: its canvas, with its reading, legend and table beside it.

use std::sync::Arc;

use charts::{Chart, Plot, Provenance, Series, Shape};
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;

use super::export::ChartExports;
use super::probe::{Probe, ProbeOverlay};
use crate::figures::canvas::{Surface, pointer_position, use_palette};
use crate::widgets::{in_batches, take_turn, unhurried_out_of_sight};

/// Plotters rounds every coordinate to a whole pixel, which makes curves wobble at a lower ratio.
const LEAST_PIXEL_RATIO: f64 = 2.0;
const ROWS_PER_TURN: usize = 64;

#[component]
pub fn ChartView(
    /// `None` while its data is on the way.
    chart: Memo<Option<Chart>>,
    /// A line at this x, which moves without the chart being drawn again.
    #[prop(optional, into)]
    cursor: Signal<Option<f64>>,
    /// The chart's own controls.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let layout = NodeRef::new();
    let chart = unhurried_out_of_sight(layout, chart);
    let surface = Surface::new();
    let palette = use_palette();
    let plot = Memo::new(move |_| {
        let (width, height) = surface.size.get();
        Plot::new(chart.read().as_ref()?, width, height, surface.font_size.get())
    });
    let is_due = take_turn();
    Effect::new(move |_| {
        is_due.get().then_some(())?;
        let (context, _) = surface.begin(LEAST_PIXEL_RATIO)?;
        let backend = CanvasBackend::with_canvas_object(context.canvas()?)?;
        charts::render(
            backend,
            chart.read().as_ref()?,
            plot.read().as_ref()?,
            &palette.read().chart,
        )
        .ok()
    });

    let probe = Probe::new(chart, plot);
    let point =
        move |event: web_sys::PointerEvent| probe.point(pointer_position(surface, &event).0);
    let cursor_style = move || {
        let (plot, x) = (plot.get()?, cursor.get()?);
        let column = plot.x.pixel(x.clamp(plot.x.min, plot.x.max));
        let (top, height) = (plot.y.end, plot.y.start - plot.y.end);
        Some(format!("display:block;translate:{column}px {top}px;height:{height}px"))
    };
    let title = move || chart.read().as_ref().map_or("Chart".into(), |chart| chart.title.clone());
    let reading =
        move || chart.read().as_ref().map_or("Working it out…".into(), |it| it.reading.clone());
    let legend =
        move || Some(chart.read().as_ref()?.shown_series().rev().map(legend_entry).collect_view());
    let shows_table = RwSignal::new(false);

    view! {
        <figure class="chart">
            <div class="chart-layout" node_ref=layout>
                <div
                    class="chart-plot"
                    hidden=shows_table
                    tabindex="0"
                    role="application"
                    aria-roledescription="chart"
                    aria-label=move || format!("{}. The arrow keys read its values.", title())
                    on:pointermove=point
                    on:pointerdown=point
                    on:pointerleave=move |event| probe.leave(&event)
                    on:blur=move |_| probe.clear()
                    on:keydown=move |event| probe.press(&event)
                >
                    <canvas node_ref=surface.canvas aria-hidden="true"></canvas>
                    <div class="chart-cursor" style=move || cursor_style().unwrap_or_default()></div>
                    <ProbeOverlay probe />
                </div>
                <Show when=move || shows_table.get()>
                    <div class="chart-table" tabindex="0" role="region" aria-label=title>
                        {move || chart.read().as_ref().map(table)}
                    </div>
                </Show>
                <div class="chart-side">
                    <div class="chart-heading">
                        <p class="chart-title">{title}</p>
                        <button
                            class="button small quiet"
                            aria-pressed=move || shows_table.get().to_string()
                            on:click=move |_| shows_table.update(|shows| *shows = !*shows)
                        >
                            "Table"
                        </button>
                        <ChartExports chart palette />
                    </div>
                    <p class="chart-reading">{reading}</p>
                    <ul class="chart-legend">
                        {legend}
                    </ul>
                    {children.map(|children| view! { <div class="chart-controls">{children()}</div> })}
                </div>
            </div>
        </figure>
    }
    .into_any()
}

/// A sample of how a series is drawn.
pub fn swatch(series: &Series) -> impl IntoView + use<> {
    let line = if series.shape == Shape::Dots { "" } else { "M0 6h23" };
    let mark = match (series.provenance, series.shape) {
        (Provenance::Measured, Shape::Dots) => "M7 6l4.5-4.5L16 6l-4.5 4.5z",
        (Provenance::Simulated, Shape::Line) | (_, Shape::Dots) => {
            "M8.5 6a3 3 0 0 0 6 0a3 3 0 0 0-6 0"
        }
        _ => "",
    };
    let dashes = series.dashes().map(|(dash, gap)| format!("{dash} {gap}"));
    let class = format!("chart-swatch {}", series.provenance.name());
    view! {
        <svg class=class viewBox="0 0 23 12" aria-hidden="true">
            <path d=line stroke-width=series.line_width() stroke-dasharray=dashes />
            <path class="mark" d=mark />
        </svg>
    }
}

fn legend_entry(series: &Series) -> impl IntoView + use<> {
    view! {
        <li>
            {swatch(series)} <span>{series.name.clone()}</span>
            <small>{series.provenance.name()}</small>
        </li>
    }
}

fn table(chart: &Chart) -> impl IntoView + use<> {
    let heading = |series: &Series| {
        view! { <th scope="col">{series.name.clone()} <small>{series.provenance.name()}</small></th> }
    };
    let (stops, whole) = (chart.stops(), chart.clone());
    let count = stops.len();
    let row = move |index: usize| {
        let (chart, x) = (&whole, stops[index]);
        let value = |series: &Series| series.at(x).map(|point| point.describe());
        let cells = chart.shown_series().rev().map(|series| view! { <td>{value(series)}</td> });
        view! { <tr><th scope="row">{chart.x.describe(x)}</th> {cells.collect_view()}</tr> }
            .into_any()
    };
    view! {
        <table class="data-table">
            <caption>{chart.y.caption()}</caption>
            <thead>
                <tr>
                    <th scope="col">{chart.x.caption()}</th>
                    {chart.shown_series().rev().map(heading).collect_view()}
                </tr>
            </thead>
            <tbody>{in_batches(count, ROWS_PER_TURN, Arc::new(row))}</tbody>
        </table>
    }
}
