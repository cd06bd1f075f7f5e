//! The cache lab.

mod controls;
mod lines;
mod maps;
mod misses;
mod narration;
mod pair;
mod source;
mod steps;
mod study;
mod totals;
mod trace;

use charts::gallery::miss_curve;
use leptos::prelude::*;
use protocol::{Channel, Reply, Request};

use super::Panel;
use crate::experiment::{Query, sweep_status};
use crate::figures::ChartView;
use crate::widgets::track_nearness;
use steps::Steps;
use study::Study;

pub fn lab(panel: Panel) -> AnyView {
    let study = Study::new(panel);
    let part = |view: &str, class: &'static str, draw: fn(Study) -> AnyView| {
        let class = format!("cache-{view} {class} {}", if panel.is_page() { "card" } else { "" });
        panel.shows(view).then(|| view! { <section class=class class:outdated=study.is_outdated>{draw(study)}</section> })
    };
    let has_stage = ["steps", "source", "totals"].into_iter().any(|view| panel.shows(view));
    view! {
        {controls::rows(study)}
        {panel.is_page().then(|| trace::drop_zone(study))}
        <div class="cache-lab" data-accesses=move || Some(study.query.current()?.summary.accesses())>
            {has_stage.then(|| stage(study))}
            {part("pair", "topic-part", pair::comparison)}
            {part("timing", "topic-part", pair::timing)}
            {part("workers", "topic-part", totals::workers)}
            {part("misses", "topic-part", misses::tables)}
            {part("sizes", "view-chart", sizes)}
            {study.status()}
        </div>
    }
    .into_any()
}

fn stage(study: Study) -> AnyView {
    let panel = study.panel;
    let steps = panel.shows("steps").then(|| Steps::new(study));
    let source = move || match study.is_trace.get() {
        true => trace::editor(study),
        false => source::editor(study, steps),
    };
    view! {
        <section class:card=panel.is_page()>
            <div class="cache-stage">
                {panel.shows("source").then(|| panel.surroundings.cell("cache-source", move || source.into_any()))}
                {steps.map(Steps::view)}
            </div>
            {panel.shows("totals").then(|| totals::metrics(study))}
        </section>
    }
    .into_any()
}

/// Every size takes a simulation of its own, so it waits until the reader scrolls to it.
fn sizes(study: Study) -> AnyView {
    let element = NodeRef::new();
    let is_near = track_nearness(element, "25%");
    let asked = Memo::new(move |before: Option<&Option<Request>>| match is_near.get() {
        true if study.query.current().is_some() => Some(Request::MissCurve(study.setup.get())),
        true => None,
        false => before.cloned().flatten().filter(|_| study.query.current().is_some()),
    });
    let query = Query::new(
        Channel::MissCurve,
        move || asked.get(),
        |reply| match reply {
            Reply::MissCurve(points) => Some(points),
            _ => None,
        },
    );
    let chart = Memo::new(move |_| match query.latest_request()? {
        Request::MissCurve(setup) => Some(miss_curve(&query.latest()?, setup.hierarchy.levels[0])),
        _ => None,
    });
    let is_outdated = move || query.is_slow();
    view! { <div class="cache-chart" class:outdated=is_outdated node_ref=element><ChartView chart /></div> {sweep_status(query, "")} }
        .into_any()
}
