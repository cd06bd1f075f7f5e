//! The graph and the measured trace of a real run.

use std::fmt;

use compiler::abi::{Event, Site, event};
use models::MAX_WORKERS;
use models::graph::{Graph, GraphError};
use models::trace::{Trace, TraceError};

use crate::recording::{Entry, Recording, Segment};
use crate::timings::Timings;
use crate::{Analyser, Totals};

pub struct Measurement {
    pub totals: Totals,
    /// Under operations cost.
    pub graph: Graph,
    pub trace: Trace,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordingError {
    /// It breaks the rules of a [`Recording`] in this way.
    Malformed(&'static str),
    Graph(GraphError),
    Trace(TraceError),
}

/// `sites` are those of the traced image that ran.
pub fn measure(recording: &Recording, sites: &[Site]) -> Result<Measurement, RecordingError> {
    check_workers(recording)?;
    let mut replay = Replay::new(&recording.segments, sites)?;
    replay.splice_segments()?;
    let Replay { analyser, mut timings, .. } = replay;
    let (analysis, region) = analyser.finish_with_region();
    let graph = analysis.graph.map_err(RecordingError::Graph)?;

    timings.restrict_to(&region, graph.strand_count());
    let (strands, steals) = timings.in_running_order(&recording.segments);
    let trace = Trace::from_measurement(&graph, recording.workers, &strands, &steals);
    // Each worker counts these for itself, and only one of them reports.
    let totals = Totals { flops: 0, bytes: 0, ..analysis.totals };
    Ok(Measurement { totals, graph, trace: trace.map_err(RecordingError::Trace)? })
}

impl fmt::Display for RecordingError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RecordingError::Malformed(how) => write!(out, "the recording is damaged: {how}"),
            RecordingError::Graph(error) => error.fmt(out),
            RecordingError::Trace(error) => error.fmt(out),
        }
    }
}

impl std::error::Error for RecordingError {}

fn check_workers(recording: &Recording) -> Result<(), RecordingError> {
    let exists = |worker: u32| worker < recording.workers && recording.workers <= MAX_WORKERS;
    let is_sound = |segment: &Segment| {
        exists(segment.worker) && segment.steal.is_none_or(|steal| exists(steal.victim))
    };
    let are_sound = recording.segments.iter().all(is_sound);
    are_sound.then_some(()).ok_or(RecordingError::Malformed("it names a worker that took no part"))
}

/// Feeds the segments to an analyser in serial order, and notes when each strand ran.
struct Replay<'a> {
    segments: &'a [Segment],
    analyser: Analyser<'a>,
    timings: Timings,
    /// Over all the segments so far.
    operations: u64,
}

struct OpenSegment<'a> {
    index: usize,
    entries: std::slice::Iter<'a, Entry>,
    operations: u64,
}

impl<'a> Replay<'a> {
    fn new(segments: &'a [Segment], sites: &'a [Site]) -> Result<Replay<'a>, RecordingError> {
        let Some(&Entry::Event(_, start)) = segments.first().and_then(|root| root.entries.first())
        else {
            return Err(RecordingError::Malformed("it does not begin with an event"));
        };
        let (analyser, timings) = (Analyser::new(sites), Timings::new(start));
        Ok(Replay { segments, analyser, timings, operations: 0 })
    }

    fn splice_segments(&mut self) -> Result<(), RecordingError> {
        let segments = self.segments;
        let begin = |index: usize| OpenSegment {
            index,
            entries: segments[index].entries.iter(),
            operations: 0,
        };
        let mut steals: Vec<_> = segments.iter().map(|segment| segment.steal).collect();
        steals[0] = None;
        let mut open = vec![begin(0)];
        while let Some(segment) = open.last_mut() {
            match segment.entries.next() {
                Some(&Entry::Event(event, time)) => self.event(segment, event, time),
                Some(&Entry::Splice(index)) => {
                    let index = index as usize;
                    let steal = steals.get_mut(index).and_then(Option::take).ok_or(
                        RecordingError::Malformed("a splice names no stolen segment of its own"),
                    )?;
                    self.timings.hand_over(index, steal.time);
                    open.push(begin(index));
                }
                None => drop(open.pop()),
            }
        }
        Ok(())
    }

    fn event(&mut self, segment: &mut OpenSegment, mut event: Event, time: u64) {
        if event.kind() <= event::TICK {
            let added = event.large.saturating_sub(segment.operations);
            segment.operations += added;
            self.operations = self.operations.saturating_add(added);
            event.large = self.operations;
            self.timings.reach(segment.index, time);
        }
        let marks = self.analyser.mark_count();
        self.analyser.events(&[event]);
        self.timings.begin_strands(self.analyser.strand_count(), segment.index, time);
        if self.analyser.mark_count() > marks {
            self.timings.mark(time);
        }
    }
}
