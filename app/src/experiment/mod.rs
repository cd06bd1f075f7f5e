//! The state behind a set of figures: a setup goes in, and what the engine makes of it comes out.
//!
//! Nothing here draws, and nothing knows about the Lab, so a page can hold any number of these.

mod ask;
mod marks;
mod measurement;
mod pictures;
mod query;
mod sweeps;
mod timing;

use std::sync::Arc;

use leptos::prelude::*;
use models::simulate::Policy;
use protocol::{Drawing, Ending, PictureRequest, Report, Request, Setup, Subject, Totals};

pub use ask::{Unanswered, ask_for};
pub use marks::{OpenSource, definition, extent_of_line, marks_of};
pub use measurement::{Measurement, Plan, TracedRun};
pub use pictures::{Pictures, playback_of};
pub use query::Query;
pub use sweeps::{describe_progress, grain_sweep, speedup_request, speedup_sweep, sweep_status};
pub use timing::Timings;

/// The macro that the Grain slider sets.
pub const GRAIN_MACRO: &str = "GRAIN";

/// A setup, compiled, analysed and simulated again whenever it changes.
#[derive(Clone, Copy)]
pub struct Simulation {
    pub pictures: Pictures<Setup>,
    /// The setup of the picture on screen, if its analysis ran to the end. Sweeps follow this
    /// one, so they never spend time on a program that does not compile or does not end.
    pub settled: Memo<Option<Setup>>,
}

impl Simulation {
    pub fn new(setup: Memo<Setup>) -> Simulation {
        Simulation::once(Signal::stored(true), setup)
    }

    /// It asks nothing of the engine before `is_wanted`.
    pub fn once(is_wanted: Signal<bool>, setup: Memo<Setup>) -> Simulation {
        let source = Memo::new(move |_| is_wanted.get().then(|| Arc::new(setup.get())));
        let pictures = Pictures::new(source, |setup: &Setup, view| {
            Request::Picture(PictureRequest { setup: setup.clone(), view })
        });
        let settled = Memo::new(move |_| {
            let good = pictures.last_good()?;
            let execution = good.report.execution.as_ref();
            let stopped = execution.is_some_and(|execution| execution.ending == Ending::Stopped);
            (!stopped).then(|| Setup::clone(&good.source))
        });
        // Folds belong to one graph. A memo that is only tracked, and never read, would not run. A file's stay open while the reader edits what is in them.
        let subject = Memo::new(move |_| {
            Some(setup.read().subject.clone()).filter(|it| !matches!(it, Subject::File(_)))
        });
        Effect::watch(move || subject.with(|_| ()), move |(), _, _| pictures.close_folds(), false);
        Simulation { pictures, settled }
    }

    /// Reads the newest report, which may be of a program that does not compile.
    pub fn with_report<T>(self, read: impl FnOnce(&Report) -> T) -> Option<T> {
        self.pictures.latest().map(|latest| read(&latest.report))
    }

    pub fn has_errors(self) -> bool {
        self.with_report(|report| report.first_error().is_some()).unwrap_or(false)
    }

    /// Without a graph to judge by, every policy does.
    pub fn suits(self, policy: Policy) -> bool {
        let rules_out =
            |drawing: &Drawing| drawing.unsuitable_policies.iter().any(|(it, _)| *it == policy);
        !self.pictures.with_drawing(rules_out).unwrap_or(false)
    }

    pub fn totals(self) -> Option<Totals> {
        self.pictures.last_good()?.totals
    }
}
