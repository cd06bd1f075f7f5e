//! The timings lab: a user's own table, and Amdahl's law fitted to it.

mod input;
mod results;
mod table;

use charts::Chart;
use charts::gallery::timings;
use leptos::prelude::*;
use protocol::timings::{FitReport, FitRequest};
use protocol::{Channel, Reply, Request};

use super::Panel;
use crate::experiment::Query;
use crate::figures::ChartView;
use table::Table;

type Drawing = fn(&FitReport) -> Chart;

const CHARTS: [(&str, Drawing); 4] = [
    ("speedup", timings::speedup),
    ("karp-flatt", timings::karp_flatt),
    ("efficiency", timings::efficiency),
    ("residuals", timings::residuals),
];

pub fn lab(panel: Panel) -> AnyView {
    let (table, series) = (Table::new(panel), panel.text("series"));
    let request = move || {
        Some(Request::Fit(FitRequest { table: table.text.get(), series: series.get().to_string() }))
    };
    let pick = |reply| if let Reply::Fit(report) = reply { Some(*report) } else { None };
    let query = Query::new(Channel::Fit, request, pick);
    // Half-typed rows come and go, and the page should not jump each time.
    let report =
        Memo::new(move |last: Option<&Option<_>>| query.latest().or(last.cloned().flatten()));
    let problem = Memo::new(move |_| query.failure().map(|failure| failure.reason()));

    let chart = move |(_, draw): (&str, Drawing)| {
        let chart = Memo::new(move |_| Some(draw(&*report.get()?)));
        let cell =
            panel.surroundings.cell("view-chart", move || view! { <ChartView chart /> }.into_any());
        view! { <section class:card=panel.is_page()>{cell}</section> }
    };
    let charts = CHARTS.into_iter().filter(|(view, _)| panel.shows(view)).map(chart);
    view! {
        <div class="timings" class:stale=move || problem.read().is_some()>
            {panel.offers("table").then(|| input::editor(panel, table, problem))}
            {panel.shows("results").then(|| results::results(panel, report))}
            <div class="timings-charts" hidden=move || problem.read().is_some() && report.read().is_none()>
                {charts.collect_view()}
            </div>
        </div>
    }
    .into_any()
}
