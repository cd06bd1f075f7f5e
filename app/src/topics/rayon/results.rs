//! A row for each kernel: its times, and a bar for how far one runtime is ahead.

use std::sync::Arc;

use charts::number::short;
use formats::table::Table;
use leptos::prelude::*;
use models::rayon::{FINE_GRAINED, KERNELS};

use super::Races;
use super::harness::Race;
use crate::topics::Panel;

/// The ends of the bars' logarithmic scale, as powers of two.
const SCALE: (f64, f64) = (-2.0, 6.0);
const TICKS: [(f64, &str); 4] = [(0.25, "¼×"), (1.0, "1×"), (4.0, "4×"), (16.0, "16×")];

/// Spanlab's speed over Rayon's.
pub fn lead([_, spanlab, rayon]: &Race) -> f64 {
    rayon.median() / spanlab.median()
}

pub fn table(panel: Panel, races: Races) -> AnyView {
    let group = |title: &'static str, kernels: std::ops::Range<usize>| {
        view! {
            <tbody>
                <tr><th scope="rowgroup" colspan="6" class="eyebrow">{title}</th></tr>
                {kernels.map(|index| row(panel, races, index)).collect_view()}
            </tbody>
        }
        .into_any()
    };
    let tick = |(ratio, label): (f64, &'static str)| view! { <span style:left=percent(place(ratio))>{label}</span> };
    view! {
        <table class="data-table stacks rayon-table" data-testid="races">
            <thead>
                <tr>
                    <th scope="col">"Kernel"</th>
                    <th scope="col">"Serial"</th>
                    <th scope="col">"Spanlab"</th>
                    <th scope="col">"Rayon"</th>
                    <td class="bar rayon-scale" aria-hidden="true"><div>{TICKS.map(tick)}</div></td>
                    <th scope="col">"Spanlab’s speed"</th>
                </tr>
            </thead>
            {group("No cut-off: what a spawn costs", 0..FINE_GRAINED)}
            {group("With a cut-off: how good the compiler is", FINE_GRAINED..KERNELS.len())}
        </table>
    }
    .into_any()
}

pub fn every_sample(races: &[Arc<Race>]) -> Option<Table> {
    let mut table = Table::new(&["Kernel", "Runtime", "Workers", "Time (ms, measured)"]);
    for (race, &(_, title)) in races.iter().zip(KERNELS) {
        for timed in race.iter() {
            for sample in &timed.samples {
                let (runtime, time) = (timed.contender.label.as_str(), sample.milliseconds);
                table.push(vec![title.into(), runtime.into(), timed.workers().into(), time.into()]);
            }
        }
    }
    (!races.is_empty()).then_some(table)
}

fn row(panel: Panel, races: Races, index: usize) -> AnyView {
    let (kernel, title) = KERNELS[index];
    let race = Memo::new(move |_| races.read().get(index).cloned());
    let figure =
        move |of: fn(&Race) -> String| move || race.get().map_or("–".into(), |it| of(&it));
    let end = move || place(race.get().map_or(1.0, |race| lead(&race)));
    let level = place(1.0);
    let is_chosen = move || (**panel.settings.read().text("kernel") == *kernel).to_string();
    view! {
        <tr data-kernel=kernel>
            <th scope="row">
                <button type="button" aria-pressed=is_chosen on:click=move |_| panel.set("kernel", kernel)>{title}</button>
            </th>
            <td>{figure(|race| short(race[0].median()))}</td>
            <td>{figure(|race| short(race[1].median()))}</td>
            <td>{figure(|race| short(race[2].median()))}</td>
            <td class="bar rayon-scale" aria-hidden="true">
                <div>
                    {TICKS.map(|(ratio, _)| view! { <i style:left=percent(place(ratio)) /> })}
                    <b style:left=move || percent(end().min(level)) style:width=move || percent((end() - level).abs()) />
                </div>
            </td>
            <td class="rayon-lead">{figure(|race| format!("{}×", short(lead(race))))}</td>
        </tr>
    }
    .into_any()
}

/// From 0 to 1 along the scale.
fn place(ratio: f64) -> f64 {
    ((ratio.log2() - SCALE.0) / (SCALE.1 - SCALE.0)).clamp(0.0, 1.0)
}

fn percent(fraction: f64) -> String {
    format!("{:.2}%", 100.0 * fraction)
}
