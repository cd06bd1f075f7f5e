//! The charts and the self-test, a tab each. A sweep runs only while its chart is shown.

use std::sync::Arc;

use charts::{Chart, gallery};
use leptos::prelude::*;
use protocol::{GrainSweep, Setup, SpeedupSweep};

use super::prediction::Prediction;
use super::self_test::SelfTest;
use super::session::Session;
use super::state::{ChartTab, RunTab};
use crate::experiment::{grain_sweep, speedup_sweep, sweep_status};
use crate::figures::{AmdahlChart, ChartView, GrainChart, ParallelismChart, SpeedupChart};
use crate::roofline::ProgramRoofline;
use crate::widgets::{TabPanel, Tabs, unhurried_out_of_sight};

pub const IGNORES_GRAIN: &str = "This program ignores the grain: it has no cilk_for loop that takes one, and never uses the macro GRAIN.";

#[component]
pub fn ChartPanel(session: Session, prediction: Prediction) -> impl IntoView {
    let tab = session.select(|state| state.chart_tab);
    let workers = session.select(|state| state.schedule.workers);
    let totals = Signal::derive(move || match prediction.shown() {
        Some(sweep) => Some(sweep.totals),
        None => session.simulation.totals(),
    });
    let measured = prediction.measured;
    let is = move |wanted: ChartTab| Signal::from(Memo::new(move |_| tab.get() == wanted));
    // A chart is made when its tab is first opened, and then keeps its sliders' places.
    let page = move |wanted: ChartTab, chart: Box<dyn Fn() -> AnyView + Send + Sync>| {
        let is_shown = is(wanted);
        let was_shown = Memo::new(move |before| is_shown.get() || before == Some(&true));
        view! {
            <div class="chart-page" hidden=move || !is_shown.get()>
                {move || was_shown.get().then(|| untrack(&chart))}
            </div>
        }
        .into_any()
    };
    let pages = NodeRef::new();
    let settled = unhurried_out_of_sight(pages, session.simulation.settled);
    let swept =
        move |chart: ChartTab| Signal::derive(move || settled.get().filter(|_| tab.get() == chart));
    let (speedup_setup, grain_setup) = (swept(ChartTab::Speedup), swept(ChartTab::Grain));
    let roofline_setup = swept(ChartTab::Roofline);
    let has_sizes =
        move || matches!(tab.get(), ChartTab::Speedup | ChartTab::Amdahl | ChartTab::Grain);
    let is_outdated = move || session.simulation.has_errors();
    let is_blank = Memo::new(move |_| session.simulation.settled.read().is_none());
    let blank = || {
        placeholder(
            "Nothing to chart yet",
            "The charts appear once the program has compiled and run to its end.",
        )
    };

    view! {
        <section class="card charts" aria-label="Charts">
            <header class="panel-header">
                <Tabs id="chart" label="Charts" selected=tab on_select=move |tab: ChartTab| session.state.write().chart_tab = tab />
                <div hidden=move || !has_sizes()>{prediction.size_choice()}</div>
            </header>
            <TabPanel<ChartTab> id="chart" class="charts-body" selected=tab>
                {prediction.status()}
                <div class="chart-page" hidden=move || !is_blank.get()>{blank()}</div>
                <div node_ref=pages class="chart-pages" class:outdated=is_outdated hidden=is_blank>
                    {page(ChartTab::Speedup, Box::new(move || speedup(session, prediction, speedup_setup)))}
                    {page(ChartTab::Amdahl, Box::new(move || view! { <AmdahlChart totals workers measured /> }.into_any()))}
                    {page(ChartTab::Grain, Box::new(move || grain(session, prediction, grain_setup)))}
                    {page(ChartTab::Parallelism, Box::new(move || parallelism(session)))}
                    {page(ChartTab::Roofline, Box::new(move || roofline(session, roofline_setup)))}
                    <SelfTest session is_shown=is(ChartTab::SelfTest) />
                </div>
            </TabPanel<ChartTab>>
        </section>
    }
    .into_any()
}

fn speedup(session: Session, prediction: Prediction, setup: Signal<Option<Setup>>) -> AnyView {
    let query = speedup_sweep(setup);
    let sweep = Signal::derive(move || {
        prediction.shown().or_else(|| query.latest()).map(Arc::<SpeedupSweep>::unwrap_or_clone)
    });
    let workers = session.select(|state| state.schedule.workers);
    view! {
        {sweep_status(query, "")}
        <SpeedupChart sweep workers measured=prediction.measured />
    }
    .into_any()
}

fn grain(session: Session, prediction: Prediction, setup: Signal<Option<Setup>>) -> AnyView {
    let grain =
        Memo::new(move |_| Some(session.simulation.pictures.last_good()?.report.grain?.value));
    let query = grain_sweep(Signal::derive(move || setup.get().filter(|_| grain.read().is_some())));
    let sweep = Signal::derive(move || query.latest().map(Arc::unwrap_or_clone));
    let ignored = || placeholder("No grain to tune", IGNORES_GRAIN);
    let is_timed = Memo::new(move |_| {
        let has_grains = session.current_timings().is_some_and(|it| !it.grains.is_empty());
        has_grains && prediction.is_timed_size_chosen()
    });
    let is_predicted = Memo::new(move |_| is_timed.get() && setup.read().is_some());
    let predicted = prediction.of_grains(session, is_predicted);
    let timed = Memo::new(move |_| timed_grains(session, prediction, predicted.current()));
    let chart = move || match is_timed.get() {
        true => {
            let status = sweep_status(predicted, "Predicting these grains. ");
            view! { {status} <ChartView chart=timed /> }.into_any()
        }
        false => view! { {sweep_status(query, "")} <GrainChart sweep grain /> }.into_any(),
    };
    view! { <Show when=move || grain.read().is_some() fallback=ignored>{chart}</Show> }.into_any()
}

fn timed_grains(
    session: Session,
    prediction: Prediction,
    predicted: Option<Arc<GrainSweep>>,
) -> Option<Chart> {
    let timings = session.current_timings().filter(|timings| !timings.grains.is_empty())?;
    let times =
        timings.grains.iter().filter_map(|it| Some((it.contender.program.grain?, it.spread())));
    let (workers, serial) = (timings.most_workers().workers(), timings.serial.median());
    let forecast = prediction.forecast();
    let predicted = predicted.as_deref().zip(forecast.as_ref());
    Some(gallery::timed_grain(
        &times.collect::<Vec<_>>(),
        predicted,
        workers,
        serial,
        timings.grain(),
    ))
}

fn roofline(session: Session, setup: Signal<Option<Setup>>) -> AnyView {
    let program = Memo::new(move |_| setup.read().as_ref()?.program().cloned());
    let timed_program = Memo::new(move |_| session.plan.read().timed.program.clone());
    let workers = session.select(|state| state.schedule.workers);
    let is_timing = move || session.measurement.stage().is_some();
    let known = Memo::new(move |_| {
        let timings = session.current_timings().filter(|_| !is_timing())?;
        timings.rows.iter().rfind(|row| row.workers() <= workers.get()).cloned()
    });
    let is_resting = Memo::new(move |_| is_timing() || program.read().is_none());
    view! { <ProgramRoofline program timed_program workers known is_resting /> }.into_any()
}

/// It follows the run in the player, or the simulation if that run is missing or out of date.
fn parallelism(session: Session) -> AnyView {
    let Session { simulation, measurement, .. } = session;
    let is_measured = Memo::new(move |_| {
        session.run_tab.get() == RunTab::Measured
            && session.is_recording_current()
            && measurement.pictures.drawing().is_some()
    });
    let drawing = Signal::derive(move || match is_measured.get() {
        true => measurement.pictures.drawing(),
        false => simulation.pictures.drawing(),
    });
    let totals = Memo::new(move |_| match is_measured.get() {
        true => measurement.pictures.last_good()?.totals,
        false => simulation.totals(),
    });
    let is_played = Memo::new(move |_| {
        drawing.get().map(|drawing| drawing.id) == session.playback.picture().get()
    });
    let frame = session.playback.frame();
    let frame = Signal::derive(move || frame.get().filter(|_| is_played.get()));
    let undrawn = || {
        placeholder(
            "No schedule to chart",
            "This chart needs a task graph that is small enough to simulate.",
        )
    };
    view! {
        <Show when=move || drawing.read().is_some() fallback=undrawn>
            <ParallelismChart drawing totals frame />
        </Show>
    }
    .into_any()
}

fn placeholder(heading: &'static str, text: &'static str) -> AnyView {
    view! { <div class="placeholder"><h2>{heading}</h2><p>{text}</p></div> }.into_any()
}
