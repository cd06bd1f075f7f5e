//! The model and the simulation at the size that was timed, to set beside the measured points.

use std::sync::Arc;

use charts::gallery::Forecast;
use leptos::prelude::*;
use models::graph::CostModel;
use protocol::{Channel, GrainSweep, Reply, Request, Setup, SpeedupSweep, Subject};

use super::session::Session;
use crate::experiment::Query;
use crate::experiment::{speedup_request, sweep_status};
use crate::figures::MeasuredTime;
use crate::timing::{Timed, simulated_twin};

#[derive(Clone, Copy)]
pub struct Prediction {
    /// Empty unless the charts show the timed size.
    pub measured: Signal<Vec<MeasuredTime>>,
    query: Query<SpeedupSweep>,
    /// Whether the charts show the timed size, when there is one.
    preferred: RwSignal<bool>,
}

impl Prediction {
    pub fn new(session: Session) -> Prediction {
        // It would take a core from the timed runs, so it waits for them.
        let request = move || {
            let timings =
                session.current_timings().filter(|_| session.measurement.stage().is_none())?;
            let setup = twin_of(timings.one_worker());
            Some(Request::Prediction(speedup_request(setup), timings.anchor()))
        };
        let query = Query::new(Channel::Prediction, request, |reply| match reply {
            Reply::Prediction(sweep) => Some(sweep),
            _ => None,
        });
        let preferred = RwSignal::new(true);
        // New timings bring the charts to their size, and a change to the drawing brings them back.
        let has_timings = Memo::new(move |_| session.measurement.timings().is_some());
        Effect::watch(move || has_timings.get(), move |_, _, _| preferred.set(true), false);
        let drawn = session.select(|state| speedup_request(state.setup()));
        Effect::watch(move || drawn.with(|_| ()), move |(), _, _| preferred.set(false), false);

        let measured = Memo::new(move |_| {
            let timings =
                session.current_timings().filter(|_| preferred.get() && query.current().is_some());
            timings.map(|timings| timings.measured_times()).unwrap_or_default()
        });
        Prediction { measured: measured.into(), query, preferred }
    }

    /// For the timed runs as they stand, whichever size the charts show.
    pub fn sweep(self) -> Option<Arc<SpeedupSweep>> {
        self.query.current()
    }

    pub fn forecast(self) -> Option<Forecast> {
        match self.query.latest_request()? {
            Request::Prediction(_, anchor) => Some(Forecast { sweep: self.sweep()?, anchor }),
            _ => None,
        }
    }

    /// The simulator's times for the grains that were timed. Each is a run of the timed size, so it
    /// asks only while `is_wanted`.
    pub fn of_grains(self, session: Session, is_wanted: Memo<bool>) -> Query<GrainSweep> {
        let request = move || {
            let timings = session.current_timings().filter(|_| is_wanted.get())?;
            let Forecast { sweep, anchor } = self.forecast()?;
            let mut setup = twin_of(timings.grains.first()?);
            setup.schedule.spawn_cost = Some(anchor.spawn_cost(sweep.totals.work));
            setup.schedule.steal_cost = Some(anchor.steal_cost(sweep.totals.work));
            let grains = timings.grains.iter().filter_map(|timed| timed.contender.program.grain);
            Some(Request::TimedGrains(setup, grains.collect()))
        };
        Query::new(Channel::Grain, request, |reply| match reply {
            Reply::Grain(sweep) => Some(sweep),
            _ => None,
        })
    }

    /// Why there is no prediction, although there are timed runs.
    pub fn absence(self) -> Option<AnyView> {
        let text = match self.query.failure() {
            Some(failure) => format!("There is no prediction. {}", failure.reason()),
            None if self.query.is_pending() => {
                "Counting the work and span of the timed size…".into()
            }
            None => return None,
        };
        Some(view! { <p class="hint">{text}</p> }.into_any())
    }

    pub fn is_timed_size_chosen(self) -> bool {
        self.preferred.get()
    }

    pub fn shown(self) -> Option<Arc<SpeedupSweep>> {
        self.sweep().filter(|_| self.preferred.get())
    }

    pub fn status(self) -> AnyView {
        sweep_status(self.query, "Predicting the timed size. ")
    }

    pub fn size_choice(self) -> AnyView {
        let button = move |(is_timed, label): (bool, &'static str)| {
            let is_chosen = move || (self.preferred.get() == is_timed).to_string();
            view! { <button aria-pressed=is_chosen on:click=move |_| self.preferred.set(is_timed)>{label}</button> }
        };
        view! {
            <div class="chart-choice" role="group" aria-label="Size" hidden=move || self.query.current().is_none()>
                {[(false, "Drawn size"), (true, "Timed size")].map(button)}
            </div>
        }
        .into_any()
    }
}

/// What the simulator must run to imitate a timed run.
fn twin_of(timed: &Timed) -> Setup {
    let program = Subject::Program(timed.contender.program.clone());
    let mut setup = Setup::new(program, CostModel::Operations, timed.workers());
    setup.schedule.policy = simulated_twin(timed.contender.loops);
    setup
}
