//! The run in figures, and the same run on each of the six networks.

use std::sync::Arc;

use charts::number::{grouped, short};
use formats::table::Table;
use leptos::prelude::*;
use models::Provenance::{Model, Simulated};
use models::network::{Experiment, Network, Run, Topology, Workload, microseconds};

use super::words::duration;
use crate::export::CsvButton;
use crate::widgets::{heading, metric};

pub fn metrics(experiment: Memo<Experiment>, run: Memo<Arc<Run>>) -> AnyView {
    let cells = move || {
        let (Experiment { network, costs, workload }, run) = (experiment.get(), run.get());
        let own = match workload {
            Workload::Messages { bytes, .. } => {
                let hops = run.transfers.iter().map(|it| network.hops(it.from, it.to)).max();
                ("One message", Model, duration(costs.message_time(bytes, hops.unwrap_or(0))))
            }
            Workload::Batches(batches) => {
                ("Computing alone", Model, duration(batches.items * batches.item_time))
            }
            Workload::Memory(memory) => {
                ("Each access", Simulated, duration(run.time / memory.accesses))
            }
            _ => ("Speedup", Simulated, format!("{}×", short(run.speedup()))),
        };
        let all = [
            ("Time", Simulated, duration(run.time)),
            own,
            ("Mean blocking", Simulated, duration(run.blocking())),
            ("Transfers", Simulated, grouped(run.transfers.len() as u64)),
            ("Bytes moved", Simulated, short(run.bytes() as f64)),
            ("Diameter", Model, network.diameter().to_string()),
        ];
        all.map(|(name, provenance, value)| metric(name, provenance, Signal::stored(value)))
    };
    view! { <dl class="metrics">{cells}</dl> }.into_any()
}

pub fn topologies(experiment: Memo<Experiment>) -> AnyView {
    let on_a_bus = Memo::new(move |_| experiment.get().wired(Topology::Bus));
    let results = Memo::new(move |_| {
        let runs = Topology::ALL.map(|topology| on_a_bus.get().wired(topology).run());
        runs.map(|run| (run.network, run.time, run.blocking()))
    });
    let row = move |(network, time, blocking): (Network, u64, u64)| {
        let cells = [
            grouped(network.links() as u64),
            network.diameter().to_string(),
            duration(blocking),
            duration(time),
        ];
        let is_chosen = move || (experiment.read().network == network).then_some("true");
        view! {
            <tr aria-current=is_chosen>
                <th scope="row">{network.topology.title()}</th>
                {cells.map(|cell| view! { <td>{cell}</td> })}
            </tr>
        }
    };
    let table = Callback::new(move |()| {
        let mut table = Table::new(&[
            "Network",
            "Links",
            "Diameter",
            "Mean blocking (µs, simulated)",
            "Time (µs, simulated)",
        ]);
        for (network, time, blocking) in results.get() {
            let numbers = [
                network.links() as f64,
                network.diameter() as f64,
                microseconds(blocking),
                microseconds(time),
            ];
            table.push(
                [network.topology.title().into()]
                    .into_iter()
                    .chain(numbers.map(Into::into))
                    .collect(),
            );
        }
        Some(table)
    });
    view! {
        {heading("The same run on each network", Simulated.into(), view! { <CsvButton name="networks" table /> }.into_any())}
        <table class="data-table" data-testid="topologies">
            <thead><tr>{["Network", "Links", "Diameter", "Mean blocking", "Time"].map(|it| view! { <th scope="col">{it}</th> })}</tr></thead>
            <tbody>{move || results.get().map(row)}</tbody>
        </table>
        <p class="hint">"A crossbar’s links are its switches, one for each sender and receiver."</p>
    }
    .into_any()
}
