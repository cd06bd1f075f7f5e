//! Poses and checks the chapters' exercises, with the values that the figures show.

use host::Machine;
use lessons::Facts;
use lessons::course::source::Definition;
use lessons::course::{Bench, Examination, Flaw, Variant};
use models::cache::Hierarchy;
use models::simulate::outcome;
use protocol::cache::{CacheReport, CacheSetup, TrafficRequest};
use protocol::course::{Assessment, CheckRequest, PoseRequest, Problem};
use protocol::inspection::{RaceReport, Scalability, ScalabilityRequest};
use protocol::{Ending, Failure, Program, Progress, Setup};

use crate::study::{cannot_simulate, settings_for};
use crate::{Driver, Watcher, refusal};

/// The driver, as the lessons see it.
pub struct Examiner<'a, M> {
    driver: &'a mut Driver<M>,
    watcher: &'a mut dyn Watcher,
}

impl<M: Machine> Driver<M> {
    pub fn examiner<'a>(&'a mut self, watcher: &'a mut dyn Watcher) -> Examiner<'a, M> {
        Examiner { driver: self, watcher }
    }

    pub(crate) fn pose_problem(
        &mut self,
        request: &PoseRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Problem, Failure> {
        self.with_variant(request, watcher, |variant| Ok(variant.problem))
    }

    pub(crate) fn check_attempt(
        &mut self,
        request: &CheckRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Assessment, Failure> {
        self.with_variant(&request.asked, watcher, |mut variant| variant.assess(&request.attempt))
    }

    fn with_variant<T>(
        &mut self,
        request: &PoseRequest,
        watcher: &mut dyn Watcher,
        read: impl FnOnce(Variant) -> Result<T, Flaw>,
    ) -> Result<T, Failure> {
        let definition: Definition = postcard::from_bytes(&request.definition)
            .map_err(|error| refusal("This exercise cannot be read", error))?;
        let result =
            Variant::new(&definition, request.seed, &mut self.examiner(watcher)).and_then(read);
        if watcher.should_stop() {
            return Err(Failure::Stopped);
        }
        result.map_err(|flaw| refusal("This exercise has a mistake in it", flaw.message))
    }
}

impl<M: Machine> Bench for Examiner<'_, M> {
    fn examine(&mut self, setup: &Setup, most_operations: u64) -> Result<Examination, String> {
        let (study, totals) = self.impatiently(most_operations, |driver, watcher| {
            driver.study_to_the_end(setup, watcher)
        })?;
        let ending = study.report.execution.as_ref().map(|execution| &execution.ending);
        if let Some(sentence) = ending.and_then(Ending::fault_sentence) {
            return Err(sentence);
        }
        let graph = study.graph.ok_or_else(|| study.notices.join(" "))?.with_cost();
        let settings = settings_for(setup, &graph);
        let outcome = outcome(&graph, &settings).map_err(|it| cannot_simulate(it).to_string())?;
        Ok(Examination {
            facts: Facts { totals, settings, outcome, sliders: study.sliders },
            graph,
            report: study.report,
            marks: study.surroundings.marks,
            operations_outside_region: study.surroundings.operations,
        })
    }

    fn check(&mut self, program: &Program, most_operations: u64) -> Result<RaceReport, String> {
        self.impatiently(most_operations, |driver, watcher| {
            match driver.races(program, watcher)? {
                report if report.ending == Ending::Stopped => Err(Failure::Stopped),
                report => Ok(report),
            }
        })
    }

    fn simulate_caches(
        &mut self,
        setup: &CacheSetup,
        most_operations: u64,
    ) -> Result<CacheReport, String> {
        let report = self
            .impatiently(most_operations, |driver, watcher| driver.cache_report(setup, watcher))?;
        report.ending.fault_sentence().map_or(Ok(report), Err)
    }

    fn profile(&mut self, request: &ScalabilityRequest) -> Result<Scalability, String> {
        self.driver.scalability(request, self.watcher).map_err(|failure| failure.to_string())
    }

    fn ideal_bytes(&mut self, program: &Program) -> Result<u64, String> {
        let hierarchy = Hierarchy::of_one_line();
        let request = TrafficRequest { program: program.clone(), hierarchy };
        let traffic = self.driver.traffic(&request, u64::MAX, self.watcher);
        traffic.map(|traffic| traffic.ideal).map_err(|failure| failure.to_string())
    }
}

impl<M> Examiner<'_, M> {
    fn impatiently<T>(
        &mut self,
        most_operations: u64,
        run: impl FnOnce(&mut Driver<M>, &mut dyn Watcher) -> Result<T, Failure>,
    ) -> Result<T, String> {
        let mut watcher = Impatient { inner: self.watcher, most_operations, has_given_up: false };
        run(self.driver, &mut watcher).map_err(|failure| match watcher.has_given_up {
            true => format!("The program was still running after {most_operations} operations."),
            false => failure.to_string(),
        })
    }
}

/// Stops a run that goes on too long, as a reader's edit may.
struct Impatient<'a> {
    inner: &'a mut dyn Watcher,
    most_operations: u64,
    has_given_up: bool,
}

impl Watcher for Impatient<'_> {
    fn progress(&mut self, progress: Progress) {
        if let Progress::Analysing { operations } = progress {
            self.has_given_up |= operations > self.most_operations;
        }
        self.inner.progress(progress);
    }

    fn should_stop(&mut self) -> bool {
        self.has_given_up || self.inner.should_stop()
    }
}
