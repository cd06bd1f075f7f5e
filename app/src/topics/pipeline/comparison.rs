//! The same listing and settings on each of the four cores.

use charts::number::{grouped, short};
use formats::table::{Cell, Table};
use leptos::prelude::*;
use models::Provenance::Simulated;
use models::pipeline::timing::Timing;
use models::pipeline::{Core, Machine, Plan, Study, listing_of};

use super::Bench;
use crate::export::CsvButton;
use crate::widgets::heading;

pub fn view(Bench { settled, .. }: Bench) -> AnyView {
    let timing = move |core| {
        let settings = settled.read();
        let machine = Machine { core, ..Machine::of(&settings) };
        Study::new(listing_of(&settings), Plan::of(&settings), machine).ok().map(|it| it.timing)
    };
    let rows = move || {
        let machine = Machine::of(&settled.read());
        Core::ALL.map(|core| row(core, timing(core), machine)).into_iter().collect_view()
    };
    let table = Callback::new(move |()| {
        let mut table = Table::new(&["Core", "Instructions", "Cycles (simulated)", "Stalls"]);
        for (core, timing) in Core::ALL.into_iter().filter_map(|it| Some((it, timing(it)?))) {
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

fn row(core: Core, timing: Option<Timing>, chosen: Machine) -> AnyView {
    let numbers = timing.as_ref().map_or([(); 4].map(|()| "–".to_owned()), |timing| {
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
