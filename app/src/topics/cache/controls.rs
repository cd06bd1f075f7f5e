//! The choice of what to simulate, the program's sliders, and the caches' settings.

use charts::number::bytes;
use leptos::prelude::*;
use lessons::cache_lab::{self, AFTER};
use models::cache::lab::{self, LEVEL_KNOBS, SUBJECTS};
use models::knobs::Settings;

use super::Study;
use crate::topics::settings_card;
use crate::widgets::Slider;

const FOR_OWN_PROGRAM: &str = "Edit the program, or send one from the Lab with its Caches button.";
const FOR_TRACE: &str =
    "Type, paste or drop the output of valgrind --tool=lackey --trace-mem=yes, up to 64 MiB.";

pub fn rows(study: Study) -> AnyView {
    let panel = study.panel;
    explain_idle_knobs(study);
    if !panel.is_page() {
        // A figure's own menu of subjects knows nothing of the workers that a pair needs.
        let subject = panel.text("subject");
        Effect::watch(
            move || subject.get(),
            move |it, _, _| panel.set("workers", &workers_for(it)),
            false,
        );
        let row =
            || view! { <div class="figure-controls cache-sliders">{program_sliders(study)}</div> };
        return panel.offers("sliders").then(row).into_any();
    }
    let subject = panel.text("subject");
    let choice = move |&(id, label): &'static (&'static str, &'static str)| {
        let is_chosen = move || (**subject.read() == *id).to_string();
        view! { <button type="button" class="button quiet small" aria-pressed=is_chosen on:click=move |_| choose(study, id)>{label}</button> }
    };
    let hint = move || match cache_lab::pair(&subject.read()) {
        Some(pair) => pair.thing_to_try,
        None if study.is_trace.get() => FOR_TRACE,
        None => FOR_OWN_PROGRAM,
    };
    let levels = Memo::new(move |_| panel.settings.read().whole("levels") as usize);
    let level = move |index: usize| {
        let is_unused = move || levels.get() <= index;
        let size =
            move || Some(bytes(lab::hierarchy(&panel.settings.read()).levels.get(index)?.bytes()));
        view! {
            <div class="cache-level" hidden=is_unused>
                <p><b>{format!("L{}", index + 1)}</b>" "{size}</p>
                {panel.controls(&LEVEL_KNOBS[index][..3])}
                {(index == 0).then(|| panel.controls(&["levels", "workers"]))}
            </div>
        }
        .into_any()
    };
    let policies = move |index: usize| {
        let is_unused = move || levels.get() <= index;
        view! {
            <div class="cache-level" hidden=is_unused>
                <p><b>{format!("L{}", index + 1)}</b></p>
                {panel.controls(&LEVEL_KNOBS[index][3..])}
            </div>
        }
        .into_any()
    };
    let rows = view! {
        <div class="cache-program">
            <div class="cache-subjects" role="group" aria-label="Accesses of">{SUBJECTS.iter().map(choice).collect_view()}</div>
            <div class="figure-controls">{panel.controls(&["after"])}{program_sliders(study)}</div>
        </div>
        {(0..LEVEL_KNOBS.len()).map(level).collect_view()}
    };
    let rare = view! {
        {(0..LEVEL_KNOBS.len()).map(policies).collect_view()}
        <div class="cache-level">
            <p><b>"All"</b></p>
            {panel.controls(&["memory_latency", "policy", "seed"])}
        </div>
    };
    settings_card(
        rows.into_any(),
        hint.into_any(),
        Some(("Policies and latencies", rare.into_any())),
    )
}

pub fn choose(study: Study, subject: &str) {
    let panel = study.panel;
    if **panel.settings.read_untracked().text("subject") == *subject {
        return;
    }
    let workers = workers_for(subject);
    for (name, value) in
        [("subject", subject), ("after", "0"), ("sliders", ""), ("workers", workers.as_str())]
    {
        panel.set(name, value);
    }
}

fn workers_for(subject: &str) -> String {
    cache_lab::pair(subject).map_or(1, |pair| pair.workers).to_string()
}

fn explain_idle_knobs(study: Study) {
    let panel = study.panel;
    let no_workers = move || study.is_trace.get().then_some("A trace has one worker.");
    let one_worker = move |settings: &Settings| {
        no_workers().or((settings.whole("workers") == 1).then_some("There is only one worker."))
    };
    panel.ignore("workers", move |_| no_workers());
    panel.ignore("policy", one_worker);
    panel.ignore("seed", one_worker);
    panel.ignore("after", move |_| {
        let is_single = study.report.read().is_some() && !study.is_pair.get();
        is_single.then_some("Only a program with a slider named AFTER has a change to make.")
    });
}

fn program_sliders(study: Study) -> AnyView {
    let panel = study.panel;
    let sliders = Memo::new(move |_| {
        let all = study.report.get().map(|report| report.sliders.clone()).unwrap_or_default();
        // The value in use changes throughout a drag, which must not replace the slider.
        let at_rest =
            |slider: protocol::Slider| protocol::Slider { value: slider.default, ..slider };
        all.into_iter().filter(|slider| slider.name != AFTER).map(at_rest).collect::<Vec<_>>()
    });
    let slider = move |protocol::Slider { name, description, min, max, default, .. }| {
        let name = StoredValue::new(name);
        let value = Signal::derive(move || {
            let program = study.program.read();
            let moved = program.as_ref().and_then(|program| match name.read_value().as_str() {
                crate::experiment::GRAIN_MACRO => program.grain.map(|grain| grain as i64),
                name => program.sliders.get(name).copied(),
            });
            moved.unwrap_or(default)
        });
        let on_change = move |value: i64| {
            let _ = cache_lab::set_slider(&mut panel.settings.write(), &name.read_value(), value);
        };
        view! { <Slider label=name.get_value() description min max value on_change /> }
    };
    (move || sliders.get().into_iter().map(slider).collect_view()).into_any()
}
