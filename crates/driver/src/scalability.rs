//! Runs the profiled flavour, for the work and span of regions and of lines.

use analysis::{Profiler, place};
use compiler::abi::{Event, Flavour};
use host::{Machine, Observer, WorkSpan};
use protocol::inspection::{LineShare, Region, Scalability, ScalabilityRequest};
use protocol::{Failure, Progress};

use crate::execute::{Input, work_span_of};
use crate::{Driver, Watcher, execution};

/// A `wsp_dump` in a long loop must not fill the page.
const MOST_REGIONS: usize = 1000;

impl<M: Machine> Driver<M> {
    pub fn scalability(
        &mut self,
        ScalabilityRequest { program, workers }: &ScalabilityRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Scalability, Failure> {
        let compiled = self.compile(program);
        let image = compiled.emit(Flavour::Profiled)?;
        let arguments = self.arguments_for(program, &compiled, watcher)?;
        let workers = if compiled.uses_default_grain() { *workers } else { 1 };
        let host = self
            .new_host(&image, Input { arguments: &arguments, stdin: &program.stdin, workers })
            .map_err(|fault| crate::refusal("The program cannot start", fault.message))?;

        let mut follower =
            Follower { profiler: Profiler::new(&image.sites), regions: Vec::new(), watcher };
        let outcome = self.machine.run(&image, &host, &mut follower);
        let Follower { profiler, mut regions, .. } = follower;
        let (whole, lines) = profiler.finish();
        let analysis::Measure { work, span, burdened_span } = whole;
        regions.push(Region { tag: String::new(), work, span, burdened_span });

        let share = |analysis::LineShare { location, work, span }| LineShare {
            place: place(location),
            work,
            span,
        };
        let lines = lines.into_iter().map(share).collect();
        Ok(Scalability { regions, lines, ending: execution(&host, outcome, arguments).ending })
    }
}

struct Follower<'a> {
    profiler: Profiler<'a>,
    regions: Vec<Region>,
    watcher: &'a mut dyn Watcher,
}

impl Observer for Follower<'_> {
    fn events(&mut self, events: &[Event]) {
        self.profiler.events(events);
        self.watcher
            .progress(Progress::Analysing { operations: self.profiler.analyser().so_far().work });
    }

    fn should_halt(&mut self) -> bool {
        self.watcher.should_stop()
    }

    fn work_span(&mut self) -> WorkSpan {
        work_span_of(self.profiler.analyser())
    }

    fn dump(&mut self, tag: &str, measure: WorkSpan) {
        let [work, span, burdened_span] =
            [measure.work, measure.span, measure.burdened_span].map(|count| count.max(0) as u64);
        if self.regions.len() < MOST_REGIONS {
            self.regions.push(Region { tag: tag.to_owned(), work, span, burdened_span });
        }
    }
}
