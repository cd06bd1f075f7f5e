//! The run-time layer's six mechanisms, each with what turning it off or on would do.

use leptos::prelude::*;
use models::Provenance::Simulated;
use models::mapping::MECHANISMS;
use models::mapping::experiment::Strategy;

use super::{Lab, heading, read, words};

/// Each has its label, its stream, and the mechanisms that it turns off.
const PRESETS: [(&str, &str, &[&str]); 3] = [
    ("Make it flap", "crossover", &["hysteresis", "switching", "cool_down"]),
    ("Lose on tiny tasks", "tiny", &["floor"]),
    ("All on", "", &[]),
];

pub fn view(lab: Lab) -> AnyView {
    let presets = lab.panel.is_page().then(|| {
        view! { <div class="mapping-presets"><p class="hint">"They back each other up. To see why each is there:"</p>{PRESETS.into_iter().map(|it| preset(lab, it)).collect_view()}</div> }
    });
    view! {
        {heading("Mechanisms", Simulated.into(), ().into_any())}
        <ul>{MECHANISMS.iter().map(|name| row(lab, name)).collect_view()}</ul>
        {presets}
    }
    .into_any()
}

fn row(Lab { panel, settings, experiment, .. }: Lab, name: &'static str) -> AnyView {
    let knob = panel.knob(name);
    let otherwise = move || {
        let (mut settings, experiment) = (settings.get(), experiment.get());
        let is_on = settings.flag(name);
        settings.set(knob, if is_on { "0" } else { "1" }).ok()?;
        let run = read(&settings).play(Strategy::Adaptive, &experiment.steps);
        Some(format!(
            "{} it: {}, {}",
            if is_on { "Without" } else { "With" },
            words::switches(run.switches),
            words::against(run.seconds(), experiment.adaptive().seconds())
        ))
    };
    let title = match panel.is_page() {
        true => panel.controls(&[name]),
        false => view! { <b>{knob.label}</b> }.into_any(),
    };
    view! { <li title=knob.help>{title} <p class="hint">{otherwise}</p></li> }.into_any()
}

fn preset(
    Lab { panel, stepper, .. }: Lab,
    (label, stream, off): (&'static str, &'static str, &'static [&'static str]),
) -> AnyView {
    let apply = move |_| {
        if !stream.is_empty() {
            panel.set("stream", stream);
        }
        for name in MECHANISMS {
            panel.set(name, if off.contains(&name) { "0" } else { "1" });
        }
        stepper.go_to(u32::MAX);
    };
    view! { <button type="button" class="button small" on:click=apply>{label}</button> }.into_any()
}
