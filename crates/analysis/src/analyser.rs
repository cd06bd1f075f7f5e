//! Reads the events of one run, in serial order.

use compiler::abi::{Event, Site, event};
use compiler::source::Location;
use models::MAX_STRANDS;
use models::graph::{Graph, GraphError};

use crate::log::Log;
use crate::region::{Cut, Marks, Region};
use crate::tally::Tally;
use crate::totals::{Measure, Totals};

/// Each tool that follows a run is a field here, and [`Analyser::event`] feeds it.
pub struct Analyser<'image> {
    sites: &'image [Site],
    tally: Tally,
    marks: Marks,
    log: Log,
    keeps_graph: bool,
    /// The log closes once the run has more strands than this.
    logged_strands: u64,
    longest_chunk: u64,
    longest_loop: u64,
}

pub struct Analysis {
    /// Of the region.
    pub totals: Totals,
    /// Of the region, under operations cost.
    pub graph: Result<Graph, GraphError>,
    /// In iterations, over every `cilk_for` of the run.
    pub longest_chunk: u64,
    pub longest_loop: u64,
    pub surroundings: Surroundings,
}

/// What a run did outside its region.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// Only the marks that can bound the region.
    pub marks: u64,
    pub operations: u64,
    /// Whether the strand that runs at the opening mark is one with the next.
    pub opens_with_call: bool,
}

/// Far deeper than any engine's stack, so only damaged events get here.
const MOST_OPEN_FRAMES: usize = 1 << 22;

impl<'image> Analyser<'image> {
    pub fn new(sites: &'image [Site]) -> Analyser<'image> {
        Analyser {
            sites,
            tally: Tally::new(),
            marks: Marks::default(),
            log: Log::default(),
            keeps_graph: true,
            logged_strands: MAX_STRANDS as u64,
            longest_chunk: 0,
            longest_loop: 0,
        }
    }

    /// For a tool that wants only the totals.
    pub(crate) fn without_graph(sites: &'image [Site]) -> Analyser<'image> {
        let mut analyser = Analyser { keeps_graph: false, ..Analyser::new(sites) };
        analyser.log.close();
        analyser
    }

    #[inline]
    pub fn events(&mut self, events: &[Event]) {
        if self.tally.entry_count() < MOST_OPEN_FRAMES {
            events.iter().for_each(|&event| self.event(event));
        }
    }

    /// The operations since the program began, which is what `wsp_getworkspan` answers.
    pub fn so_far(&self) -> Measure {
        self.tally.totals().operations
    }

    /// Whether the graph has stopped growing because of its limit.
    pub fn is_past_limit(&self) -> bool {
        self.log.is_full()
    }

    /// The run may have ended anywhere: what it left open is synced and ended.
    pub fn finish(self) -> Analysis {
        self.finish_with_region().0
    }

    pub(crate) fn finish_with_region(mut self) -> (Analysis, Region) {
        self.close_frames();
        let start = Analyser::new(self.sites).cut(Location::NONE);
        let region = self.marks.region(start, self.cut(Location::NONE));
        let Analyser { longest_chunk, longest_loop, .. } = self;
        let graph = self.log.graph(&region, self.sites);
        let totals = region.totals();
        let operations = self.tally.totals().operations.work - totals.operations.work;
        let surroundings = Surroundings {
            marks: self.marks.count,
            operations,
            opens_with_call: region.opens_with_call,
        };
        (Analysis { totals, graph, longest_chunk, longest_loop, surroundings }, region)
    }

    pub(crate) fn close_frames(&mut self) {
        self.tally.finish();
    }

    pub(crate) fn strand_count(&self) -> u64 {
        self.tally.strands
    }

    /// How many scopes have a child that has ended and awaits its sync.
    pub(crate) fn open_scopes(&self) -> usize {
        self.tally.open_scopes()
    }

    pub(crate) fn sites(&self) -> &'image [Site] {
        self.sites
    }

    /// Counts only the marks that can bound the region.
    pub(crate) fn mark_count(&self) -> u64 {
        self.marks.count
    }

    /// A run of `fib(35)` comes through here over a hundred million times.
    #[inline(always)]
    fn event(&mut self, event: Event) {
        let (kind, index) = (event.kind(), event.site());
        let tally = &mut self.tally;
        if kind <= event::TICK {
            tally.count(event.large);
        }
        match (kind, self.sites.get(index)) {
            (event::SPAWN, Some(site)) => tally.spawn(index, site.scope),
            (event::CHILD_END, _) => tally.end_child(),
            (event::CALL, Some(_)) => {
                self.marks.note_call(tally.strands, tally.operations);
                tally.call(index);
            }
            (event::RETURN, _) => tally.end_call(),
            (event::SYNC, Some(site)) => {
                if !tally.sync(site.scope) {
                    return;
                }
            }
            (event::ARGUMENT | event::TICK | event::END, _) => {}
            (event::CHUNK, _) => self.chunk(event.large, event.small.into()),
            (event::MARK, _) => return self.mark(Location::unpack(event.small)),
            (event::FLOPS, _) => return tally.flops = event.large,
            (event::BYTES, _) => return tally.bytes = event.large,
            _ => return,
        }
        if !self.log.is_full() {
            self.keep(event);
        }
    }

    #[inline(never)]
    fn keep(&mut self, event: Event) {
        self.log.push(event);
        if self.tally.strands > self.logged_strands {
            self.log.close();
        }
    }

    fn chunk(&mut self, first: u64, iterations: u64) {
        self.longest_chunk = self.longest_chunk.max(iterations);
        self.longest_loop = self.longest_loop.max(first.saturating_add(iterations));
    }

    #[cold]
    fn mark(&mut self, location: Location) {
        if !self.tally.is_serial() {
            return;
        }
        if self.marks.first.is_none() && self.keeps_graph {
            // However large the set-up was, the region gets the whole allowance.
            self.logged_strands = self.tally.strands + MAX_STRANDS as u64;
            if self.log.is_full() {
                self.log = Log::default();
            }
        }
        self.marks.add(self.cut(location));
    }

    fn cut(&self, location: Location) -> Cut {
        Cut {
            totals: self.tally.totals(),
            log_length: self.log.length(),
            location,
            frame_site: self.tally.running_site(),
        }
    }
}
