//! Which function draws which lab.

use leptos::prelude::*;

use super::Panel;

#[rustfmt::skip]
const LABS: &[(&str, fn(Panel) -> AnyView)] = &[
    ("graphs", super::graphs::lab),
    ("rayon", super::rayon::lab),
    ("cache", super::cache::lab),
    ("mapping", super::mapping::view),
    ("network", super::network::lab),
    ("timings", super::timings::lab),
    ("banks", super::banks::view),
    ("pipeline", super::pipeline::view),
    ("roofline", super::roofline::draw),
];

pub fn draw(panel: Panel) -> AnyView {
    let lab = LABS.iter().find(|(id, _)| *id == panel.topic.id);
    lab.expect("every topic has its lab").1(panel)
}
