//! Which function draws which lab.

use leptos::prelude::*;

use super::Panel;

pub type Draw = fn(Panel) -> AnyView;

const LABS: &[(&str, Draw)] = &[
    ("roofline", super::roofline::draw),
    ("cache", super::cache::lab),
    ("banks", super::banks::view),
    ("pipeline", super::pipeline::view),
    ("network", super::network::lab),
    ("mapping", super::mapping::view),
    ("graphs", super::graphs::lab),
    ("timings", super::timings::lab),
    ("rayon", super::rayon::lab),
];

pub fn draw(panel: Panel) -> AnyView {
    let lab = LABS.iter().find(|(id, _)| *id == panel.topic.id);
    lab.expect("every topic has its lab").1(panel)
}
