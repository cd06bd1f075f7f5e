//! The control for each kind of knob.

use charts::number;
use leptos::prelude::*;
use models::knobs::{Kind, Knob};

use super::Panel;
use crate::widgets::Slider;

pub fn control(panel: Panel, knob: &'static Knob) -> AnyView {
    let why_ignored = Memo::new(move |_| panel.why_ignored(knob.name));
    match knob.kind {
        Kind::Whole(min, max) => {
            slider(panel, knob, why_ignored, (min, max), |_, it| it as i64, |_, it| it as f64)
        }
        Kind::Steps(steps) => {
            let stops = (0, steps.len() as i64 - 1);
            slider(panel, knob, why_ignored, stops, nearest_stop, value_of_stop)
        }
        Kind::Choice(options) => menu(panel, knob, why_ignored, options),
        Kind::Flag => tick_box(panel, knob, why_ignored),
        Kind::Text => ().into_any(),
    }
}

fn slider(
    panel: Panel,
    knob: &'static Knob,
    disabled_because: Memo<Option<String>>,
    (min, max): (i64, i64),
    stop_of: fn(&Knob, f64) -> i64,
    value_of: fn(&Knob, i64) -> f64,
) -> AnyView {
    let number = Memo::new(move |_| panel.settings.read().number(knob.name));
    let value = Signal::derive(move || stop_of(knob, number.get()));
    let value_text = Signal::derive(move || Some(written(number.get(), knob.unit)));
    let on_change = move |stop: i64| panel.set(knob.name, &value_of(knob, stop).to_string());
    view! { <Slider label=knob.label help=knob.help min max value value_text on_change disabled_because /> }
        .into_any()
}

fn steps(knob: &Knob) -> &'static [f64] {
    if let Kind::Steps(steps) = knob.kind { steps } else { &[] }
}

fn nearest_stop(knob: &Knob, value: f64) -> i64 {
    let distances = (0..).zip(steps(knob).iter().map(|step| (step - value).abs()));
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(stop, _)| stop)
}

fn value_of_stop(knob: &Knob, stop: i64) -> f64 {
    steps(knob)[stop as usize]
}

fn written(value: f64, unit: &str) -> String {
    let digits = match value.fract() == 0.0 && value >= 0.0 {
        true => number::grouped(value as u64),
        false => number::tick(value),
    };
    match unit {
        "" => digits,
        "B" => number::bytes(value as u64),
        "%" | "×" => format!("{digits}{unit}"),
        _ if value == 1.0 && unit.len() > 3 && !unit.contains('/') => {
            format!("1 {}", unit.trim_end_matches('s'))
        }
        _ => format!("{digits} {unit}"),
    }
}

fn menu(
    panel: Panel,
    knob: &'static Knob,
    why_ignored: Memo<Option<String>>,
    options: &'static [(&'static str, &'static str)],
) -> AnyView {
    let chosen = panel.text(knob.name);
    let option = |&(key, label): &'static (&'static str, &'static str)| {
        view! { <option value=key prop:selected=move || **chosen.read() == *key>{label}</option> }
    };
    view! {
        <label class="figure-menu has-tip" title=move || help(knob, why_ignored)>
            <span>{knob.label}</span>
            <select
                aria-label=knob.label
                disabled=move || why_ignored.read().is_some()
                aria-description=why_ignored
                on:change=move |event| panel.set(knob.name, &event_target_value(&event))
            >
                {options.iter().map(option).collect_view()}
            </select>
            {tip(why_ignored)}
        </label>
    }
    .into_any()
}

fn tick_box(panel: Panel, knob: &'static Knob, why_ignored: Memo<Option<String>>) -> AnyView {
    let change = move |event| {
        panel.set(knob.name, if event_target_checked(&event) { "1" } else { "0" });
    };
    view! {
        <label class="check has-tip" title=move || help(knob, why_ignored)>
            <input
                type="checkbox"
                disabled=move || why_ignored.read().is_some()
                aria-description=why_ignored
                prop:checked=move || panel.settings.read().flag(knob.name)
                on:change=change
            />
            {knob.label}
            {tip(why_ignored)}
        </label>
    }
    .into_any()
}

fn help(knob: &Knob, why_ignored: Memo<Option<String>>) -> &'static str {
    if why_ignored.read().is_some() { "" } else { knob.help }
}

/// Unlike a title, it shows on a touch screen too.
fn tip(why_ignored: Memo<Option<String>>) -> AnyView {
    let tip = |why: String| view! { <span class="tip" aria-hidden="true">{why}</span> };
    (move || why_ignored.get().map(tip)).into_any()
}
