//! The same listing and settings on each of the four cores.

use charts::number::{grouped, short};
use formats::table::{Cell, Table};
use leptos::prelude::*;
use leptos::task::spawn_local;
use models::Provenance::Simulated;
use models::knobs::Settings;
use models::pipeline::timing::Timing;
use models::pipeline::{Core, Machine, Plan, Study, listing_of};

use super::Bench;
use super::pacing::Errand;
use crate::export::CsvButton;
use crate::widgets::heading;

pub fn view(Bench { settled, .. }: Bench) -> AnyView {
    let results = RwSignal::new(Vec::<(Core, Timing)>::new());
    Effect::new(move || {
        let (errand, settings) = Errand::new(settled);
        spawn_local(
            async move { _ = compare(errand, &settings).await.map(|it| results.try_set(it)) },
        );
    });
    let rows = move || {
        let (results, chosen) = (results.read(), Machine::of(&settled.read()));
        let timing = |core| results.iter().find(|it| it.0 == core).map(|it| &it.1);
        Core::ALL.map(|core| row(core, timing(core), chosen)).into_iter().collect_view()
    };
    let table = Callback::new(move |()| {
        let mut table = Table::new(&["Core", "Instructions", "Cycles (simulated)", "Stalls"]);
        for (core, timing) in results.read().iter() {
            let counts = [timing.passages.len(), timing.cycles.len(), timing.stalls()];
            let counts = counts.map(|count| Cell::from(count as u64));
            table.push([core.label().into()].into_iter().chain(counts).collect());
        }
        Some(table)
    });
    let heads = ["Core", "Instructions", "Cycles", "Stalls", "Per cycle", "Slots used"];
    view! {
        {heading("The same listing on each core", Simulated.into(), view! { <CsvButton name="cores" table /> }.into_any())}
        <div class="table-scroll" tabindex="0" role="group" aria-label="The four cores">
            <table class="data-table" data-testid="cores">
                <thead><tr>{heads.map(|head| view! { <th scope="col">{head}</th> }).into_iter().collect_view()}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <p class="hint">"Two threads run the listing twice, each on its own data, so compare instructions per cycle."</p>
    }
    .into_any()
}

/// It leaves out a core that cannot run the listing.
async fn compare(mut errand: Errand, settings: &Settings) -> Option<Vec<(Core, Timing)>> {
    let mut results = Vec::new();
    for core in Core::ALL {
        errand.pause().await?;
        let machine = Machine { core, ..Machine::of(settings) };
        let study = Study::new(listing_of(settings), Plan::of(settings), machine);
        results.extend(study.ok().map(|study| (core, study.timing)));
    }
    Some(results)
}

fn row(core: Core, timing: Option<&Timing>, chosen: Machine) -> AnyView {
    let numbers = timing.map_or([(); 4].map(|()| "–".to_owned()), |timing| {
        let [instructions, cycles, stalls] =
            [timing.passages.len(), timing.cycles.len(), timing.stalls()]
                .map(|it| grouped(it as u64));
        [instructions, cycles, stalls, short(timing.instructions_per_cycle())]
    });
    let share = timing.map_or(0.0, |it| it.instructions_per_cycle() / f64::from(chosen.width));
    view! {
        <tr aria-current=(core == chosen.core).then_some("true")>
            <th scope="row">{core.label()}</th>
            {numbers.map(|number| view! { <td>{number}</td> }).into_iter().collect_view()}
            <td><i class="pipeline-share" style=format!("--share:{share}")></i>{format!("{:.0}%", 100.0 * share)}</td>
        </tr>
    }
    .into_any()
}
