//! Each worker's activity over time, and its totals.

use super::profile::{Slices, busy_profile};
use super::{Activity, Bin, Player, Row, Segment, Summary, Timeline, WorkerTotals};
use crate::trace::EventKind;

/// All rows together have at most about this many segments or bins.
const MAX_CELLS: usize = 16_384;
const MAX_BINS: usize = 512;
const MAX_SEGMENTS: usize = 2048;
const MAX_STEAL_MARKS: usize = 1024;

impl Player {
    pub fn summary(&self) -> Summary {
        let makespan = self.trace.makespan();
        Summary {
            provenance: self.trace.provenance,
            unit: self.graph.unit(),
            makespan,
            last_position: self.last_position(),
            steals: self.index.steals.len() as u32,
            timeline: self.timeline(0, makespan),
            busy: busy_profile(&self.trace),
            totals: self.totals(),
        }
    }

    /// The timeline between two times, for zooming in.
    pub fn timeline(&self, start: u64, end: u64) -> Timeline {
        let end = end.min(self.trace.makespan());
        let start = start.min(end);
        let workers = 0..self.trace.workers as usize;
        let cells_per_row = MAX_CELLS / workers.len();

        let most = cells_per_row.min(MAX_SEGMENTS);
        let exact = |worker| {
            let segments: Vec<Segment> = self.segments(worker, start, end).take(most + 1).collect();
            (segments.len() <= most).then_some(Row::Segments(segments))
        };
        let slices = Slices { start, end, count: cells_per_row.min(MAX_BINS) };
        let rows = workers.clone().map(exact).collect::<Option<_>>();
        let rows = rows.unwrap_or_else(|| workers.map(|id| self.binned(id, &slices)).collect());

        let steals = &self.index.steals;
        let first = steals.partition_point(|&(_, cursor)| self.time_of(cursor) < start);
        let last = steals.partition_point(|&(_, cursor)| self.time_of(cursor) <= end);
        let stride = (last - first).div_ceil(MAX_STEAL_MARKS).max(1);
        let steals = (first..last).step_by(stride).map(|number| self.steal(number)).collect();
        Timeline { start, end, rows, steals }
    }

    /// They cover the stretch without a gap, and none is empty.
    fn segments(&self, worker: usize, start: u64, end: u64) -> impl Iterator<Item = Segment> {
        let changes = &self.index.changes[worker];
        let past = changes.partition_point(|&cursor| self.time_of(cursor) <= start);
        let latest = changes[..past].last().map(|&cursor| self.event_before(cursor).kind);
        let later = changes[past..].iter().map(|&cursor| self.event_before(cursor));
        let mut since = (start, latest.unwrap_or(EventKind::Idle));
        (later.map(|event| (event.time, event.kind)))
            .take_while(move |&(time, _)| time < end)
            .chain([(end, EventKind::Idle)])
            .filter_map(move |next| {
                let (start, kind) = std::mem::replace(&mut since, next);
                let activity = Activity::after(kind);
                let strand = kind.strand().filter(|_| activity == Activity::Working);
                let node = strand.map(|strand| self.scene.node_of(strand));
                (start < next.0).then_some(Segment { start, end: next.0, activity, node })
            })
    }

    fn binned(&self, worker: usize, slices: &Slices) -> Row {
        let mut shares = vec![[0.0; 4]; slices.count];
        for segment in self.segments(worker, slices.start, slices.end) {
            for (slice, share) in slices.covered(segment.start, segment.end) {
                shares[slice][segment.activity as usize] += share;
            }
        }
        let bin = |shares: [f64; 4]| Bin {
            working: shares[Activity::Working as usize] as f32,
            stealing: shares[Activity::Stealing as usize] as f32,
            waiting: shares[Activity::Waiting as usize] as f32,
        };
        Row::Bins(shares.into_iter().map(bin).collect())
    }

    fn totals(&self) -> Vec<WorkerTotals> {
        let mut totals = vec![WorkerTotals::default(); self.trace.workers as usize];
        for (worker, totals) in totals.iter_mut().enumerate() {
            for segment in self.segments(worker, 0, self.trace.makespan()) {
                *match segment.activity {
                    Activity::Working => &mut totals.working,
                    Activity::Stealing => &mut totals.stealing,
                    Activity::Waiting => &mut totals.waiting,
                    Activity::Idle => &mut totals.idle,
                } += segment.end - segment.start;
            }
        }
        for event in &self.trace.events {
            let totals = &mut totals[event.worker as usize];
            match event.kind {
                EventKind::Start(_) => totals.strands += 1,
                EventKind::Steal { .. } => totals.steals += 1,
                EventKind::FailedSteals(count) => totals.failed_steals += u64::from(count),
                _ => {}
            }
        }
        totals
    }
}
