//! Runs the profiled flavour, for the work and span of regions and of lines.

use analysis::{Measure, Profiler, place};
use compiler::abi::{Event, Flavour};
use host::{Machine, WorkSpan};
use models::graph::CostModel;
use protocol::inspection::{LineShare, Region, Scalability, ScalabilityRequest};
use protocol::{Execution, Failure, Totals};

use crate::execute::Input;
use crate::follow::Tool;
use crate::study::totals_under;
use crate::{Driver, Watcher, execution};

/// A `wsp_dump` in a long loop must not fill the page.
const MOST_REGIONS: usize = 1000;

/// All that one run of the profiled flavour tells.
pub struct Profile {
    pub scalability: Scalability,
    pub execution: Execution,
    totals: analysis::Totals,
}

impl Profile {
    /// Of the region.
    pub fn totals(&self, cost: CostModel) -> Totals {
        totals_under(cost, &self.totals)
    }
}

impl<M: Machine> Driver<M> {
    pub fn scalability(
        &mut self,
        request: &ScalabilityRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Scalability, Failure> {
        Ok(self.profile(request, watcher)?.scalability)
    }

    pub fn profile(
        &mut self,
        ScalabilityRequest { program, workers }: &ScalabilityRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Profile, Failure> {
        let compiled = self.compile(program);
        let image = compiled.emit(Flavour::Profiled)?;
        let arguments = self.arguments_for(program, &compiled, watcher)?;
        let workers = compiled.workers_to_tell(*workers);
        let input = Input { arguments: &arguments, stdin: &program.stdin, workers };
        let host = self.host_or_refusal(&image, input)?;

        let mut tool = Profiling { profiler: Profiler::new(&image.sites), regions: Vec::new() };
        let outcome = self.follow(&image, &host, &mut tool, watcher);
        let Profiling { profiler, mut regions } = tool;
        let analysis::Profile { whole, totals, lines } = profiler.finish();
        let Measure { work, span, burdened_span } = whole;
        regions.push(Region { tag: String::new(), work, span, burdened_span });

        let share = |analysis::LineShare { location, work, span }| LineShare {
            place: place(location),
            work,
            span,
        };
        let lines = lines.into_iter().map(share).collect();
        let execution = execution(&host, outcome, arguments);
        let scalability = Scalability { regions, lines, ending: execution.ending.clone() };
        Ok(Profile { scalability, execution, totals })
    }
}

struct Profiling<'image> {
    profiler: Profiler<'image>,
    regions: Vec<Region>,
}

impl Tool for Profiling<'_> {
    fn read(&mut self, events: &[Event]) {
        self.profiler.events(events);
    }

    fn so_far(&self) -> Measure {
        self.profiler.analyser().so_far()
    }

    fn dump(&mut self, tag: &str, measure: WorkSpan) {
        let [work, span, burdened_span] =
            [measure.work, measure.span, measure.burdened_span].map(|count| count.max(0) as u64);
        if self.regions.len() < MOST_REGIONS {
            self.regions.push(Region { tag: tag.to_owned(), work, span, burdened_span });
        }
    }
}
