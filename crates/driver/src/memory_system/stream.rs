//! Produces the accesses of a setup, as often as they are wanted, without keeping them.

use std::ops::ControlFlow;
use std::rc::Rc;

use analysis::{AccessReader, Measure, Totals, Touch};
use compiler::abi::{Event, Flavour};
use formats::lackey;
use host::{Machine, Outcome};
use models::cache::{Access, Catalogue, Recording};
use models::graph::CostModel;
use models::simulate::simulate;
use protocol::cache::{CacheSetup, Source, TRACE_LIMIT};
use protocol::{Ending, Failure, Program, Progress, Setup, Slider, Subject};

use crate::execute::{Budget, Input, Run};
use crate::follow::Tool;
use crate::races::pointer_name;
use crate::study::{cannot_simulate, settings_for};
use crate::{Driver, Watcher, refusal};

pub trait Sink {
    fn take(&mut self, touch: Touch);

    /// The stream then ends soon.
    fn is_full(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Serial,
    /// As the setup's workers would make them.
    Scheduled,
}

pub struct Streamed {
    pub catalogue: Catalogue,
    pub totals: Totals,
    pub steals: u32,
    pub sliders: Vec<Slider>,
    pub ending: Ending,
}

/// How many bytes of a trace, or accesses of a recording, come between looks at the watcher.
const BATCH: usize = 1 << 16;

impl<M: Machine> Driver<M> {
    /// The setup's hierarchy has been checked.
    pub(super) fn stream(
        &mut self,
        setup: &CacheSetup,
        order: Order,
        sink: &mut impl Sink,
        watcher: &mut dyn Watcher,
    ) -> Result<Streamed, Failure> {
        let program = match &setup.source {
            Source::Program(program) => program,
            Source::Trace(text) => {
                return stream_trace(&text.content, setup.hierarchy.levels[0].line, sink, watcher);
            }
        };
        if order == Order::Serial || setup.workers() == 1 {
            return Ok(self.stream_program(program, setup, sink, watcher)?.0);
        }
        let mut recording = Recording::default();
        let (streamed, run) = self.stream_program(program, setup, &mut recording, watcher)?;
        let graph = run.graph.as_ref().ok().filter(|_| !recording.is_past_limit());
        let graph = graph.ok_or_else(too_long_for_workers)?;
        let scheduled = Setup {
            subject: Subject::Program(program.clone()),
            cost: CostModel::Operations,
            schedule: setup.schedule.clone(),
        };
        let (outcome, trace) =
            simulate(graph, &settings_for(&scheduled, graph)).map_err(cannot_simulate)?;
        let (mut count, mut is_stopped) = (0, false);
        recording.replay(&trace, |access| {
            sink.take(on_its_own(access));
            count += 1;
            is_stopped = count % BATCH == 0 && watcher.should_stop();
            if is_stopped || sink.is_full() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        if is_stopped {
            return Err(Failure::Stopped);
        }
        Ok(Streamed { steals: outcome.steals, ..streamed })
    }

    /// A quick first run finds the region, so that the second simulates nothing outside it.
    pub(super) fn stream_program(
        &mut self,
        program: &Program,
        setup: &CacheSetup,
        sink: &mut impl Sink,
        watcher: &mut dyn Watcher,
    ) -> Result<(Streamed, Rc<Run>), Failure> {
        let compiled = self.compile(program);
        let image = compiled.emit(Flavour::Accesses)?;
        let arguments = self.arguments_for(program, &compiled, watcher)?;
        let workers = compiled.workers_to_tell(setup.workers());
        let input = Input { arguments: &arguments, stdin: &program.stdin, workers };
        let run = self.execute(&compiled, input, Budget::UNLIMITED, watcher)?;
        if run.was_stopped() {
            return Err(Failure::Stopped);
        }
        let host = self.host_or_refusal(&image, input)?;
        let (stack, line) = (host.layout().stack(0), setup.hierarchy.levels[0].line);
        let reader = AccessReader::new(&image, stack.limit..stack.top, run.surroundings, line);
        let mut feeder = Feeder { reader, sink };
        let outcome = self.follow(&image, &host, &mut feeder, watcher);
        if outcome == Outcome::Halted && !feeder.has_seen_enough() {
            return Err(Failure::Stopped);
        }
        let catalogue =
            feeder.reader.finish(|object| pointer_name(object, program).map(str::to_owned));
        let (sliders, ending) = (compiled.values.sliders, run.execution.ending.clone());
        Ok((Streamed { catalogue, totals: run.totals, steals: 0, sliders, ending }, run))
    }
}

fn stream_trace(
    text: &str,
    line: u32,
    sink: &mut impl Sink,
    watcher: &mut dyn Watcher,
) -> Result<Streamed, Failure> {
    let unreadable = |error| refusal("This trace cannot be read", error);
    if text.len() > TRACE_LIMIT {
        let limit = TRACE_LIMIT >> 20;
        return Err(Failure::Refused(format!(
            "This trace is larger than the limit of {limit} MiB."
        )));
    }
    let mut reader = lackey::Reader::new(line);
    let pieces = text.as_bytes().chunks(BATCH);
    let total = pieces.len() as u32;
    for (piece, done) in pieces.zip(1..) {
        reader.read(piece, &mut |access| sink.take(on_its_own(access))).map_err(unreadable)?;
        watcher.progress(Progress::Sweeping { done, total });
        if watcher.should_stop() {
            return Err(Failure::Stopped);
        }
        if sink.is_full() {
            return Ok(Streamed::of_trace(Catalogue::default()));
        }
    }
    let catalogue = reader.finish(&mut |access| sink.take(on_its_own(access)));
    catalogue.map(Streamed::of_trace).map_err(unreadable)
}

impl Streamed {
    fn of_trace(catalogue: Catalogue) -> Streamed {
        let (totals, sliders) = Default::default();
        Streamed { catalogue, totals, steals: 0, sliders, ending: Ending::Exited(0) }
    }
}

/// For an access whose place in any schedule is settled.
#[inline(always)]
fn on_its_own(access: Access) -> Touch {
    Touch { access, strand: 0, home: None }
}

fn too_long_for_workers() -> Failure {
    Failure::Refused(format!(
        "Private caches take a run of up to {} million accesses and a million strands, since it \
         must be kept to be put in the schedule's order. Make it smaller, or use one worker.",
        Recording::MOST_ACCESSES / 1_000_000
    ))
}

impl Sink for Recording {
    #[inline]
    fn take(&mut self, Touch { access, strand, home }: Touch) {
        if (strand as usize) < models::MAX_STRANDS && !self.is_past_limit() {
            self.push(access, strand, home);
        }
    }

    fn is_full(&self) -> bool {
        self.is_past_limit()
    }
}

struct Feeder<'a, S> {
    reader: AccessReader<'a>,
    sink: &'a mut S,
}

impl<S: Sink> Tool for Feeder<'_, S> {
    fn read(&mut self, events: &[Event]) {
        let sink = &mut *self.sink;
        self.reader.events(events, &mut |touch| sink.take(touch));
    }

    fn so_far(&self) -> Measure {
        self.reader.analyser().so_far()
    }

    fn has_seen_enough(&self) -> bool {
        self.sink.is_full() || self.reader.is_past_region()
    }
}
