//! Runs the instrumented flavour, and analyses it as it goes.

use std::rc::Rc;
use std::sync::Arc;

use analysis::{Analyser, Measure, Surroundings, Totals};
use compiler::abi::{Event, Flavour, Image};
use host::{Fault, Host, Machine, Observer, Outcome, Output, Settings, WorkSpan};
use models::graph::{Graph, GraphError};
use protocol::{Ending, Execution, Failure, Progress};
use serde::Serialize;

use crate::cache::{Key, key_of};
use crate::compile::Compiled;
use crate::{Driver, Watcher};

/// What the page is told about a run that is over, on one worker or many.
pub fn execution(host: &Host, outcome: Outcome, arguments: Vec<String>) -> Execution {
    let line =
        Some(host.latest_location()).filter(|it| it.is_known() && outcome == Outcome::Halted);
    Execution {
        stopped_at: line.map(analysis::place),
        ..report(&host.output(), outcome, arguments)
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Input<'a> {
    pub arguments: &'a [String],
    pub stdin: &'a str,
    /// What the program is told. It runs on one all the same.
    pub workers: u32,
}

/// When to give up on a run that is only a trial.
#[derive(Clone, Copy)]
pub struct Budget {
    pub operations: u64,
    pub needs_graph: bool,
}

pub struct Run {
    pub key: Key,
    pub execution: Execution,
    pub totals: Totals,
    /// Under operations cost.
    pub graph: Result<Arc<Graph>, GraphError>,
    pub longest_chunk: u64,
    pub longest_loop: u64,
    pub surroundings: Surroundings,
}

impl Budget {
    pub const UNLIMITED: Budget = Budget { operations: u64::MAX, needs_graph: false };
}

impl Run {
    pub fn was_stopped(&self) -> bool {
        self.execution.ending == Ending::Stopped
    }
}

impl<M: Machine> Driver<M> {
    pub(crate) fn execute(
        &mut self,
        compiled: &Compiled,
        input: Input,
        budget: Budget,
        watcher: &mut dyn Watcher,
    ) -> Result<Rc<Run>, Failure> {
        let key = key_of(&(compiled.image_key(), input));
        if let Some(run) = self.runs.get(key) {
            return Ok(run);
        }
        let image = compiled.emit(Flavour::Instrumented)?;
        let mut follower = Follower { analyser: Analyser::new(&image.sites), budget, watcher };
        let arguments = input.arguments.to_vec();
        let execution = match self.new_host(&image, input) {
            Ok(host) => execution(&host, self.machine.run(&image, &host, &mut follower), arguments),
            Err(fault) => report(&Output::default(), Outcome::Fault(fault), arguments),
        };
        let operations = follower.analyser.so_far().work;
        let analysis = follower.analyser.finish();
        let run = Rc::new(Run {
            // Runs that were stopped at different moments have different graphs.
            key: key_of(&(key, operations)),
            execution,
            totals: analysis.totals,
            graph: analysis.graph.map(Arc::new),
            longest_chunk: analysis.longest_chunk,
            longest_loop: analysis.longest_loop,
            surroundings: analysis.surroundings,
        });
        let strands = run.graph.as_ref().map_or(0, |graph| graph.strand_count());
        Ok(if run.was_stopped() { run } else { self.runs.insert(key, strands, run) })
    }

    pub(crate) fn new_host(&self, image: &Image, input: Input) -> Result<Host, Fault> {
        let Input { arguments, stdin, workers } = input;
        let rest = self.headless.as_ref().map_or_else(Settings::default, |it| (it.settings)());
        let (arguments, stdin) = (arguments.to_vec(), stdin.into());
        Host::new(image, Settings { arguments, stdin, workers, ..rest })
    }
}

struct Follower<'a> {
    analyser: Analyser<'a>,
    budget: Budget,
    watcher: &'a mut dyn Watcher,
}

impl Observer for Follower<'_> {
    fn events(&mut self, events: &[Event]) {
        self.analyser.events(events);
        self.watcher.progress(Progress::Analysing { operations: self.analyser.so_far().work });
    }

    fn should_halt(&mut self) -> bool {
        self.analyser.so_far().work > self.budget.operations
            || (self.budget.needs_graph && self.analyser.is_past_limit())
            || self.watcher.should_stop()
    }

    fn work_span(&mut self) -> WorkSpan {
        work_span_of(&self.analyser)
    }
}

/// The answer to `wsp_getworkspan`.
pub fn work_span_of(analyser: &Analyser) -> WorkSpan {
    let Measure { work, span, burdened_span } = analyser.so_far();
    WorkSpan { work: work as i64, span: span as i64, burdened_span: burdened_span as i64 }
}

fn report(output: &Output, outcome: Outcome, arguments: Vec<String>) -> Execution {
    let ending = ending(outcome);
    Execution {
        output: output.text(),
        dropped_output: output.dropped,
        ending,
        stopped_at: None,
        arguments,
    }
}

fn ending(outcome: Outcome) -> Ending {
    match outcome {
        Outcome::Exited(status) => Ending::Exited(status),
        Outcome::Halted => Ending::Stopped,
        Outcome::Fault(fault) => {
            let place = fault.location.is_known().then(|| analysis::place(fault.location));
            Ending::Fault { message: fault.message, place }
        }
    }
}
