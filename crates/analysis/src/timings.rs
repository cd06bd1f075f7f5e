//! When, and in which segment, each strand of a real run ran.

use models::trace::{MeasuredSteal, MeasuredStrand};
use models::{StrandId, WorkerId};

use crate::recording::Segment;
use crate::region::Region;

pub struct Timings {
    /// In serial order. The last one is running.
    strands: Vec<Timing>,
    first_mark: Option<u64>,
    last_mark: u64,
}

#[derive(Clone, Copy)]
struct Timing {
    segment: usize,
    is_stolen: bool,
    start: u64,
    end: u64,
}

impl Timings {
    pub fn new(start: u64) -> Timings {
        Timings { strands: vec![Timing::at(0, start)], first_mark: None, last_mark: start }
    }

    /// A strand that a thief ran is over when the thief reaches the sync, however much later the
    /// owner's `SYNC` comes. So only its own segment's events lengthen it.
    pub fn reach(&mut self, segment: usize, time: u64) {
        let running = self.running();
        if running.segment == segment {
            running.end = running.end.max(time);
        }
    }

    /// Begins strands until there are this many.
    pub fn begin_strands(&mut self, count: u64, segment: usize, time: u64) {
        self.strands.resize(count as usize, Timing::at(segment, time));
    }

    /// The strand that has just begun is a continuation, and this segment stole it.
    pub fn hand_over(&mut self, segment: usize, time: u64) {
        *self.running() = Timing { is_stolen: true, ..Timing::at(segment, time) };
    }

    pub fn mark(&mut self, time: u64) {
        self.first_mark.get_or_insert(time);
        self.last_mark = time;
    }

    /// Keeps the strands of the region's graph, which has `count` of them.
    pub fn restrict_to(&mut self, region: &Region, count: usize) {
        let first = region.start.totals.strands() as usize - 1;
        let start = self.first_mark.filter(|_| region.starts_at_mark);
        let start = start.unwrap_or(self.strands[first].start);
        self.strands.drain(..first + usize::from(region.opens_with_call));

        // A run that was cut short gets empty strands for the continuations that never ran.
        let latest = self.strands.iter().map(|strand| strand.end).max().unwrap_or(start);
        let segment = self.running().segment;
        self.strands.resize(count, Timing::at(segment, latest));

        self.strands[0].start = start;
        if region.ends_at_mark {
            self.running().end = self.last_mark;
        }
    }

    pub fn in_running_order(
        &self,
        segments: &[Segment],
    ) -> (Vec<MeasuredStrand>, Vec<MeasuredSteal>) {
        // A worker leaves a segment only where a thief took over, so each stretch of one segment
        // ran without a break. Sorting whole stretches keeps a coarse clock from mixing them.
        let numbered: Vec<(StrandId, Timing)> = (0..).zip(self.strands.iter().copied()).collect();
        let mut stretches: Vec<_> = numbered.chunk_by(|a, b| a.1.segment == b.1.segment).collect();
        stretches.sort_by_key(|stretch| (stretch[0].1.start, stretch[stretch.len() - 1].1.end));

        let (mut strands, mut steals) = (Vec::new(), Vec::new());
        for &(strand, Timing { segment, is_stolen, start, end }) in stretches.into_iter().flatten()
        {
            let worker = segments[segment].worker as WorkerId;
            strands.push(MeasuredStrand { strand, worker, start, end });
            if let Some(steal) = segments[segment].steal.filter(|_| is_stolen) {
                let victim = steal.victim as WorkerId;
                steals.push(MeasuredSteal { thief: worker, victim, time: steal.time });
            }
        }
        (strands, steals)
    }

    fn running(&mut self) -> &mut Timing {
        self.strands.last_mut().expect("a strand is running")
    }
}

impl Timing {
    fn at(segment: usize, time: u64) -> Timing {
        Timing { segment, is_stolen: false, start: time, end: time }
    }
}
