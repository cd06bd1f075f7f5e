//! The Machine page.

use charts::{Chart, gallery};
use leptos::prelude::*;
use models::machine::{Arithmetic, CUSTOM, MEASURED, PRESETS, Profile, reaches_memory};

use super::files::{Outcome, file_buttons};
use super::probing::has_relaxed_simd;
use super::{Machine, measure_button, tables, use_machine};
use crate::engine;
use crate::figures::{ChartView, choice};
use crate::route::Route;
use crate::site::set_title;
use crate::storage::StorageError;
use crate::topics::page_heading;
use crate::widgets::notice;

#[component]
pub fn MachinePage() -> impl IntoView {
    set_title("Machine");
    let (machine, outcome): (_, Outcome) = (use_machine(), RwSignal::new(None));
    let summary = "What this device can do at best: the roofs of every Roofline here.";
    let news = move || outcome.get().map(notice::news);
    let arithmetic = RwSignal::new(Arithmetic::F32);
    let kinds = Arithmetic::ALL.map(|it| (it, it.name()));
    let roofs =
        Memo::new(move |_| Some(gallery::machine_roofs(&machine.profile(), arithmetic.get())));
    let curve = move |draw: fn(&Profile) -> Chart| {
        let chart = Memo::new(move |_| Some(draw(&machine.profile())));
        view! { <div class="card machine-chart"><ChartView chart /></div> }
    };
    let lab = |example: &str| Route::Lab { example: example.into() }.href();

    view! {
        <div class="topic-page">
            {page_heading("Machine", summary, file_buttons(outcome))}
            <div class="machine-news" role="status" data-testid="machine-outcome">{news}</div>
            <section class="card machine-start" aria-label="Measuring">
                {measure_button()}
                <p>
                    "It takes about ten seconds. Close busy programs, and stay on this tab. "
                    <strong>"These are the browser’s roofs, with 128-bit vectors."</strong>
                    " Native code with AVX2 or AVX-512 can do two or four times the arithmetic."
                </p>
                {profile_menu()}
                <p data-testid="profile-note">{move || origin(machine)}</p>
            </section>
            {move || warnings(machine).into_iter().map(|text| notice::warning(&text)).collect_view()}
            <div class="card machine-chart machine-roofs">
                <ChartView chart=roofs>
                    {choice("Arithmetic", &kinds, arithmetic.into(), move |it| arithmetic.set(it))}
                    <p class="hint">
                        "Put a program under them: "<a href=lab("saxpy")>"saxpy"</a>" or "
                        <a href=lab("ladder")>"the matrix ladder"</a>", in the Lab’s Roofline tab."
                    </p>
                </ChartView>
            </div>
            {tables::figures()}
            <div class="machine-curves">{curve(gallery::bandwidth)}{curve(gallery::latency)}</div>
        </div>
    }
    .into_any()
}

/// Chooses the profile for the whole site.
pub fn profile_menu() -> AnyView {
    let machine = use_machine();
    let options = move || {
        let shelf = machine.shelf.read();
        let chosen = shelf.current().0;
        let option = |(id, profile): (&'static str, Profile)| {
            let suffix = if id == CUSTOM && profile.is_measured { " (imported)" } else { "" };
            view! { <option value=id prop:selected=id == chosen>{profile.name}{suffix}</option> }
        };
        shelf.profiles().into_iter().map(option).collect_view()
    };
    let choose = move |event| machine.change(|shelf| shelf.chosen = event_target_value(&event));
    view! {
        <label class="figure-menu">
            <span>"Machine"</span>
            <select aria-label="Machine" on:change=choose>{options}</select>
        </label>
    }
    .into_any()
}

fn origin(machine: Machine) -> &'static str {
    match machine.shelf.read().current().0 {
        MEASURED => {
            "Measured in this browser, and kept here. Each figure is the best of several tries."
        }
        CUSTOM => "Edited or imported. The next profile that you edit or import replaces it.",
        id => PRESETS.iter().find(|preset| preset.id == id).map_or("", |preset| preset.note),
    }
}

fn warnings(machine: Machine) -> Vec<String> {
    let storage = machine.trouble.get().map(|trouble| match trouble {
        StorageError::Unreadable => format!(
            "Your saved profiles could not be read, because {trouble}. A change here will replace them."
        ),
        _ => format!("Your profiles are not being saved, because {trouble}. Export one to keep it."),
    });
    let profile = machine.profile();
    let misses_memory = profile.curves.as_ref().is_some_and(|it| !reaches_memory(&it.one_core));
    // Each core has its own arithmetic, so this peak fails to grow only if the cores were not free.
    let simd = profile.f32.simd;
    let was_busy =
        profile.is_measured && profile.cores > 1 && simd.all_cores < 1.25 * simd.one_core;
    let fixed = [
        (
            was_busy,
            "All the cores together computed hardly faster than one. Other programs were probably \
             busy, so these roofs may be too low: close them, and measure again. Two logical cores \
             on one physical core look the same.",
        ),
        (
            !has_relaxed_simd(),
            "This browser has no relaxed SIMD, so it cannot measure an FMA peak.",
        ),
        (
            !engine::is_isolated(),
            "This page is not cross-origin isolated, so it can measure only one core.",
        ),
        (
            misses_memory,
            "This device’s last cache holds much of the largest working set that a program has room \
             for. So the figures for memory are partly that cache’s, and true memory is slower.",
        ),
    ];
    let fixed = fixed.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text.to_owned());
    storage.into_iter().chain(fixed).collect()
}
