//! Reading a chart's values at one x, chosen by pointer or by keyboard.

use charts::{Chart, Plot, Series};
use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use super::view::swatch;

#[derive(Clone, Copy)]
pub struct Probe {
    chart: Memo<Option<Chart>>,
    plot: Memo<Option<Plot>>,
    stops: Memo<Vec<f64>>,
    x: RwSignal<Option<f64>>,
}

impl Probe {
    pub fn new(chart: Memo<Option<Chart>>, plot: Memo<Option<Plot>>) -> Self {
        Self {
            chart,
            plot,
            stops: Memo::new(move |_| chart.read().as_ref().map(Chart::stops).unwrap_or_default()),
            x: RwSignal::new(None),
        }
    }

    pub fn point(self, column: f64) {
        let stops = self.stops.read_untracked();
        let x = self.plot.with_untracked(|plot| plot.as_ref()?.nearest_stop(&stops, column));
        if x != self.x.get_untracked() {
            self.x.set(x);
        }
    }

    /// A finger leaves as soon as it lifts, so its reading stays until the focus moves.
    pub fn leave(self, event: &PointerEvent) {
        if event.pointer_type() != "touch" {
            self.clear();
        }
    }

    pub fn clear(self) {
        self.x.try_set(None);
    }

    pub fn press(self, event: &KeyboardEvent) {
        let (stops, now) = (self.stops.get_untracked(), self.x.get_untracked());
        let next = match event.key().as_str() {
            "ArrowRight" => stops.iter().copied().find(|&x| now.is_none_or(|now| x > now)).or(now),
            "ArrowLeft" => stops.iter().copied().rfind(|&x| now.is_none_or(|now| x < now)).or(now),
            "Home" => stops.first().copied(),
            "End" => stops.last().copied(),
            "Escape" => None,
            _ => return,
        };
        event.prevent_default();
        self.x.set(next);
    }
}

#[component]
pub fn ProbeOverlay(probe: Probe) -> impl IntoView {
    let overlay = move || {
        let x = probe.x.get()?;
        let plot = probe.plot.get().filter(|plot| plot.x.contains(x))?;
        Some(values_at(probe.chart.read().as_ref()?, &plot, x))
    };
    view! { <div aria-live="polite">{overlay}</div> }
}

fn values_at(chart: &Chart, plot: &Plot, x: f64) -> impl IntoView + use<> {
    let (column, top) = (plot.x.pixel(x), plot.y.end);
    let line = format!("translate:{column}px {top}px;height:{}px", plot.y.start - top);
    // The values go in whichever half the foremost series is not.
    let foremost = chart.series.iter().rev().find_map(|series| series.at(x));
    let is_high = foremost.is_some_and(|point| plot.y.pixel(point.y) < (top + plot.y.start) / 2.0);
    let level = if is_high {
        format!("bottom:{}px", plot.height - plot.y.start + 6.0)
    } else {
        format!("top:{top}px")
    };
    let beside = format!("{level};left:{column}px;translate:-{:.0}%", 100.0 * column / plot.width);
    let dot = |series: &Series| {
        let point = series.at(x).filter(|point| plot.y.contains(point.y))?;
        let class = format!("chart-probe-dot {}", series.provenance.name());
        let place = format!("translate:{column}px {}px", plot.y.pixel(point.y));
        Some(view! { <div class=class style=place></div> })
    };
    let row = |series: &Series| {
        let value = series.at(x)?.describe();
        Some(view! { <li>{swatch(series)} <span>{series.name.clone()}</span> <b>{value}</b></li> })
    };
    view! {
        <div class="chart-probe-line" style=line></div>
        {chart.series.iter().filter_map(dot).collect_view()}
        <div class="figure-tooltip" style=beside>
            <strong>{format!("{}: {}", chart.x.caption(), chart.x.describe(x))}</strong>
            <ul class="chart-legend">{chart.series.iter().rev().filter_map(row).collect_view()}</ul>
        </div>
    }
}
