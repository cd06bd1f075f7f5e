//! How many strands run at once, over time.

use super::Profile;
use crate::graph::Graph;
use crate::trace::{EventKind, Trace};

/// A profile with more levels than this is averaged over so many slices.
const MAX_LEVELS: usize = 512;

/// Running strands over time, if every strand started as soon as it was ready.
pub fn unlimited_profile(graph: &Graph) -> Profile {
    let finishes = graph.strands().zip(graph.earliest_finishes());
    let mut changes: Vec<(u64, i32)> =
        finishes.flat_map(|(strand, end)| [(end - graph.cost(strand), 1), (end, -1)]).collect();
    changes.sort_unstable();
    profile(changes.into_iter(), graph.span())
}

pub(super) fn busy_profile(trace: &Trace) -> Profile {
    let changes = trace.events.iter().filter_map(|event| match event.kind {
        EventKind::Start(_) => Some((event.time, 1)),
        EventKind::Finish(_) => Some((event.time, -1)),
        _ => None,
    });
    profile(changes, trace.makespan())
}

/// A stretch of time, cut into equal slices.
pub(super) struct Slices {
    pub start: u64,
    pub end: u64,
    pub count: usize,
}

impl Slices {
    /// The slices that a part of the stretch covers, and how much of each.
    pub fn covered(&self, start: u64, end: u64) -> impl Iterator<Item = (usize, f64)> {
        let scale = self.count as f64 / (self.end - self.start).max(1) as f64;
        let [from, to] = [start, end].map(|time| (time - self.start) as f64 * scale);
        (from as usize..(to.ceil() as usize).min(self.count))
            .map(move |slice| (slice, to.min(slice as f64 + 1.0) - from.max(slice as f64)))
    }
}

fn profile(changes_by_time: impl Iterator<Item = (u64, i32)>, end: u64) -> Profile {
    let mut levels: Vec<(u64, i32)> = Vec::new();
    let mut level = 0;
    for (time, change) in changes_by_time.take_while(|&(time, _)| time < end) {
        level += change;
        levels.pop_if(|last| last.0 == time);
        if levels.last().is_none_or(|last| last.1 != level) {
            levels.push((time, level));
        }
    }
    if levels.len() <= MAX_LEVELS {
        let levels = levels.into_iter().map(|(time, level)| (time as f64, level.into())).collect();
        return Profile { levels, end: end as f64 };
    }

    let slices = Slices { start: 0, end, count: MAX_LEVELS };
    let width = end as f64 / MAX_LEVELS as f64;
    let mut means: Vec<_> = (0..MAX_LEVELS).map(|slice| (slice as f64 * width, 0.0)).collect();
    levels.push((end, 0));
    for pair in levels.windows(2) {
        for (slice, share) in slices.covered(pair[0].0, pair[1].0) {
            means[slice].1 += share * f64::from(pair[0].1);
        }
    }
    Profile { levels: means, end: end as f64 }
}
