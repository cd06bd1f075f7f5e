//! Runs the instrumented flavour, and analyses it as it goes.

use std::rc::Rc;
use std::sync::Arc;

use analysis::{Analyser, Measure, Surroundings, Totals, known_place};
use compiler::abi::{Event, Flavour, Image};
use host::{Fault, Host, Machine, Outcome, Output, Settings};
use models::graph::{Graph, GraphError};
use protocol::{Ending, Execution, Failure};
use serde::Serialize;

use crate::cache::{Key, key_of};
use crate::compile::Compiled;
use crate::follow::Tool;
use crate::{Driver, Watcher, refusal};

/// What the page is told about a run that is over, on one worker or many.
pub fn execution(host: &Host, outcome: Outcome, arguments: Vec<String>) -> Execution {
    let stopped_at = known_place(host.latest_location()).filter(|_| outcome == Outcome::Halted);
    Execution { stopped_at, ..report(&host.output(), outcome, arguments) }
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
        let mut tool = Budgeted { analyser: Analyser::new(&image.sites), budget };
        let arguments = input.arguments.to_vec();
        let execution = match self.new_host(&image, input) {
            Ok(host) => execution(&host, self.follow(&image, &host, &mut tool, watcher), arguments),
            Err(fault) => report(&Output::default(), Outcome::Fault(fault), arguments),
        };
        let operations = tool.analyser.so_far().work;
        let analysis = tool.analyser.finish();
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

    /// For a tool, which has nothing to report on a program that cannot start.
    pub(crate) fn host_or_refusal(&self, image: &Image, input: Input) -> Result<Host, Failure> {
        self.new_host(image, input)
            .map_err(|fault| refusal("The program cannot start", fault.message))
    }

    fn new_host(&self, image: &Image, input: Input) -> Result<Host, Fault> {
        let Input { arguments, stdin, workers } = input;
        let rest = self.headless.as_ref().map_or_else(Settings::default, |it| (it.settings)());
        let (arguments, stdin) = (arguments.to_vec(), stdin.into());
        Host::new(image, Settings { arguments, stdin, workers, ..rest })
    }
}

struct Budgeted<'image> {
    analyser: Analyser<'image>,
    budget: Budget,
}

impl Tool for Budgeted<'_> {
    fn read(&mut self, events: &[Event]) {
        self.analyser.events(events);
    }

    fn so_far(&self) -> Measure {
        self.analyser.so_far()
    }

    fn has_seen_enough(&self) -> bool {
        self.so_far().work > self.budget.operations
            || (self.budget.needs_graph && self.analyser.is_past_limit())
    }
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
            Ending::Fault { message: fault.message, place: known_place(fault.location) }
        }
    }
}
