//! The Rayon lab: the benchmark's ten kernels, raced on the reader's own device.

mod harness;
mod results;
mod sources;

use std::sync::Arc;

use charts::number::{counted, short};
use leptos::prelude::*;
use models::Provenance::Measured;
use models::rayon::{FINE_GRAINED, KERNELS};

use super::{Panel, settings_card};
use crate::engine::is_isolated;
use crate::engine::runner::core_count;
use crate::export::CsvButton;
use crate::timing::{Job, Tick};
use crate::widgets::{Glyph, Icon, heading};
use harness::{Harness, Race};

/// The kernels that have been timed, in the order of [`KERNELS`].
type Races = RwSignal<Vec<Arc<Race>>>;

const NOT_ISOLATED: &str = "The race needs threads, and this page has none: it is not \
    cross-origin isolated. Open Spanlab in a tab of its own, from a host that sends the headers \
    Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy. You can still read the sources.";

pub fn lab(panel: Panel) -> AnyView {
    let (job, races) = (Job::new(), Races::new(Vec::new()));
    let is_running = Memo::new(move |_| job.is_running());
    let table = Callback::new(move |()| results::every_sample(&races.read()));
    let refusal = || view! { <div class="notice warning" role="note"><p>{NOT_ISOLATED}</p></div> };
    let settings = || {
        let suggestion =
            "Guess first: on which kernels will the two differ most? Then read their sources.";
        settings_card(panel.controls(&["workers", "repeats"]), suggestion.into_any(), None)
    };
    view! {
        {panel.is_page().then(settings)}
        <div class="rayon">
            <section class="topic-part rayon-race" class:card=panel.is_page() aria-label="The race">
                {heading("Median times, in ms", Measured.into(), view! { <CsvButton name="rayon" table /> }.into_any())}
                <div class="timing-panel">
                    {(!is_isolated()).then(refusal)}
                    <div class="timing-bar">
                        <button type="button" class="button primary" disabled=!is_isolated() on:click=move |_| start(panel, job, races)>
                            <Icon glyph=Glyph::Bolt />"Race on this device"
                        </button>
                        <p class="hint" role="status" data-testid="verdict" hidden=is_running>{move || verdict(&races.read())}</p>
                        {job.status()}
                    </div>
                    {results::table(panel, races)}
                </div>
            </section>
            {sources::chosen_kernel(panel, races)}
        </div>
    }
    .into_any()
}

fn start(panel: Panel, job: Job, races: Races) {
    let settings = panel.settings.get_untracked();
    let workers = settings.text("workers").parse().unwrap_or_else(|_| core_count());
    races.set(Vec::new());
    job.start(async move {
        let harness = Harness::open().await?;
        for &(kernel, title) in KERNELS {
            let report = move |done, total| job.report(Tick { label: title.into(), done, total });
            let race = harness.race(kernel, workers, settings.whole("repeats"), report).await?;
            races.write().push(Arc::new(race));
        }
        Ok(())
    });
}

fn verdict(races: &[Arc<Race>]) -> String {
    let Some(first) = races.first() else {
        return "It takes about 20 seconds. Close other programs first.".into();
    };
    let on = counted(first[1].workers().into(), "worker");
    if races.len() < KERNELS.len() {
        return format!("Stopped after {} of {} kernels, on {on}.", races.len(), KERNELS.len());
    }
    let (fine, coarse) = races.split_at(FINE_GRAINED);
    let [all, fine, coarse] = [races, fine, coarse].map(|races| {
        let logarithms = races.iter().map(|race| results::lead(race).ln());
        short((logarithms.sum::<f64>() / races.len() as f64).exp())
    });
    format!(
        "On {on}, Spanlab runs at {all}× Rayon’s speed, by the geometric mean: {fine}× with no \
         cut-off, and {coarse}× with one. Every run’s result matched."
    )
}
