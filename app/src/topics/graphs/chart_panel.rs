//! The Lab's charts that apply to a graph with no program behind it.

use std::sync::Arc;

use leptos::prelude::*;
use protocol::SpeedupSweep;

use super::runs::Runs;
use crate::experiment::{speedup_sweep, sweep_status};
use crate::figures::{AmdahlChart, ParallelismChart, SpeedupChart};
use crate::widgets::{Tab, TabPanel, Tabs, unhurried_out_of_sight};

#[derive(Clone, Copy, PartialEq)]
enum ChartTab {
    Speedup,
    Parallelism,
    Amdahl,
}

pub fn charts(runs: Runs) -> AnyView {
    let tab = RwSignal::new(ChartTab::Speedup);
    let totals = Signal::derive(move || runs.simulation.totals());
    let chart = move || {
        let (tab, playback) = (tab.get(), runs.playback);
        untrack(|| match tab {
            ChartTab::Speedup => speedup(runs),
            ChartTab::Parallelism => {
                let drawing = Signal::derive(move || {
                    playback.drawing().get().or_else(|| runs.simulation.pictures.drawing())
                });
                view! { <ParallelismChart drawing totals frame=playback.frame() /> }.into_any()
            }
            ChartTab::Amdahl => view! { <AmdahlChart totals workers=workers(runs) /> }.into_any(),
        })
    };
    view! {
        <section class="card" aria-label="Charts">
            <header class="panel-header">
                <Tabs id="chart" label="Charts" selected=tab on_select=move |chosen: ChartTab| tab.set(chosen) />
            </header>
            <TabPanel<ChartTab> id="chart" class="charts-body" selected=tab>
                <div class="chart-page">{chart}</div>
            </TabPanel<ChartTab>>
        </section>
    }
    .into_any()
}

pub fn speedup(runs: Runs) -> AnyView {
    let root = NodeRef::new();
    let query = speedup_sweep(unhurried_out_of_sight(root, runs.simulation.settled).into());
    // Its notice is the account of the file, which stands under the text already.
    let without_notice = |sweep| SpeedupSweep { notice: None, ..Arc::unwrap_or_clone(sweep) };
    let sweep = Signal::derive(move || query.latest().map(without_notice));
    view! {
        <div class="chart-page" node_ref=root>
            {sweep_status(query, "")}
            <SpeedupChart sweep workers=workers(runs) />
        </div>
    }
    .into_any()
}

fn workers(runs: Runs) -> Memo<u32> {
    Memo::new(move |_| runs.setup.read().schedule.workers)
}

impl Tab for ChartTab {
    const ALL: &'static [ChartTab] = &[ChartTab::Speedup, ChartTab::Parallelism, ChartTab::Amdahl];

    fn label(self) -> &'static str {
        match self {
            ChartTab::Speedup => "Speedup",
            ChartTab::Parallelism => "Parallelism",
            ChartTab::Amdahl => "Amdahl",
        }
    }
}
