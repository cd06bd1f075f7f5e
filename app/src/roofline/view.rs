//! The chart, with its choices above it and its figures below.

use charts::gallery::{self, Placed};
use leptos::prelude::*;
use models::machine::Arithmetic;
use models::roofline::Bytes;
use protocol::Program;

use super::study::{Study, Subject};
use super::table::{above_the_roof, estimate_notice, table};
use crate::experiment::sweep_status;
use crate::figures::ChartView;
use crate::machine::{measure_button, profile_menu};
use crate::timing::{Timed, caveat_list, sample_table};
use crate::widgets::{Glyph, Icon};

/// The properties are those of a [`Subject`].
#[component]
pub fn ProgramRoofline(
    #[prop(into)] program: Signal<Option<Program>>,
    #[prop(into)] timed_program: Signal<Program>,
    #[prop(into)] workers: Signal<u32>,
    #[prop(optional, into)] known: Signal<Option<Timed>>,
    #[prop(optional, into)] is_resting: Signal<bool>,
) -> impl IntoView {
    let study = Study::new(Subject { program, timed_program, workers, known, is_resting });
    let entries = Memo::new(move |_| study.entries());
    let chart = Memo::new(move |_| {
        let (profile, entries) = (study.machine.profile(), entries.read());
        let basis = study.basis(&profile);
        let roofs = basis.roofs(workers.get());
        let one_core = (roofs.cores > 1).then(|| basis.roofs(1).roofline());
        let placed: Vec<Placed> = entries.iter().map(|entry| entry.placed.clone()).collect();
        // The roofs need no run, so they stand while the points are awaited.
        let foremost = study.foremost(&entries);
        let mut chart = gallery::roofline(&roofs, one_core, &placed, foremost.unwrap_or(0));
        if foremost.is_none() {
            chart.reading = "Working it out…".into();
        }
        Some(chart)
    });
    let is_measured = Memo::new(move |_| study.machine.profile().is_measured);
    let has_runs = Memo::new(move |_| !study.runs.read().is_empty());
    let is_unmeasured = Memo::new(move |_| study.machine.measured().is_none());
    let remarks = move || {
        let remark = match has_runs.get() && !is_measured.get() {
            true => "These roofs were not measured on this device, so they do not limit its runs.",
            false => above_the_roof(&entries.read(), study.arithmetic.get())?,
        };
        Some(view! { <p class="hint" data-testid="roofline-remark">{remark}</p> })
    };
    let caveats = move || {
        let results = study.stopwatch.results().filter(|_| !study.stopwatch.is_running())?;
        has_runs.get().then(|| {
            view! {
                {caveat_list(&results)}
                <details><summary class="hint">"Every sample"</summary>{sample_table(&results)}</details>
            }
        })
    };
    let action = move || if study.variants.read().is_empty() { "Time it" } else { "Time them all" };

    view! {
        <div class="roofline">
            <div class="roofline-bar">
                {profile_menu()}
                {bytes_menu(study)}
                {arithmetic_menu(study)}
                <div class="roofline-actions">
                    <button type="button" class="button quiet small" hidden=move || !has_runs.get() on:click=move |_| study.clear()>"Clear"</button>
                    <button type="button" class="button small" on:click=move |_| study.time()><Icon glyph=Glyph::Bolt />{action}</button>
                </div>
            </div>
            <ChartView chart />
            <div class="roofline-below">
                {move || table(&entries.read(), study.arithmetic.get())}
                {move || estimate_notice(study, &entries.read())}
                {remarks}
                {caveats}
                <div class="roofline-offer" hidden=move || !is_unmeasured.get()>
                    <p class="hint">"To see this program under your own roofs, measure them. It takes about ten seconds."</p>
                    {measure_button()}
                </div>
            </div>
            <div class="roofline-status">
                {study.stopwatch.status()}
                {sweep_status(study.drawn.query, "Counting bytes. ")}
                {sweep_status(study.timed.query, "Counting the timed size’s bytes. ")}
            </div>
        </div>
    }
    .into_any()
}

fn bytes_menu(study: Study) -> AnyView {
    let choices = Memo::new(move |_| {
        let profile = study.machine.profile();
        let caches = (0..profile.caches.len()).map(|it| (Bytes::From(it), profile.level_name(it)));
        let rest = [(Bytes::MEMORY, "Memory".into()), (Bytes::Ideal, "Ideal traffic".into())];
        caches.chain(rest).collect::<Vec<_>>()
    });
    let chosen = Signal::derive(move || {
        let choices = choices.read();
        let place = choices.iter().position(|(bytes, _)| *bytes == study.bytes.get());
        place.unwrap_or(choices.len() - 2)
    });
    let names = Signal::derive(move || choices.get().into_iter().map(|(_, name)| name).collect());
    let choose = move |place: usize| {
        study.chosen_bytes.set(choices.read_untracked().get(place).map(|&(bytes, _)| bytes));
    };
    menu("Bytes from", names, chosen, Callback::new(choose))
}

fn arithmetic_menu(study: Study) -> AnyView {
    let name = |it: Arithmetic| format!("{} {}s", it.name(), it.unit());
    let names = Signal::stored(Arithmetic::ALL.map(name).to_vec());
    let is_chosen = move |it: &Arithmetic| *it == study.arithmetic.get();
    let chosen = Signal::derive(move || Arithmetic::ALL.iter().position(is_chosen).unwrap_or(0));
    let choose =
        move |place: usize| study.chosen_arithmetic.set(Arithmetic::ALL.get(place).copied());
    menu("Count", names, chosen, Callback::new(choose))
}

fn menu(
    label: &'static str,
    names: Signal<Vec<String>>,
    chosen: Signal<usize>,
    choose: Callback<usize>,
) -> AnyView {
    let option = move |(place, name): (usize, String)| {
        view! { <option prop:selected=move || chosen.get() == place>{name}</option> }
    };
    let change = move |event| {
        choose.run(event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize);
    };
    view! {
        <label class="figure-menu">
            <span>{label}</span>
            <select aria-label=label on:change=change>
                {move || names.get().into_iter().enumerate().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}
