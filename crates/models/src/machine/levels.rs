//! Finds the caches in a curve of latency against working-set size.
//!
//! Latency is level while the working set fits a cache, and climbs once it does not. It shows the
//! steps more clearly than bandwidth does, because a prefetcher cannot hide a dependent load.

use std::ops::Range;

use super::{MOST_CACHES, Sample};
use crate::statistics::median;

/// A stretch of sizes over which one level serves the loads.
#[derive(Clone, Debug, PartialEq)]
pub struct Plateau {
    /// Indexes the curve.
    pub samples: Range<usize>,
    /// The largest size that this level still mostly holds. The last plateau has none.
    pub capacity: Option<u64>,
}

/// The curve counts as level where doubling the size raises latency by less than this.
const LEVEL_RISE: f64 = 1.35;
/// Running out of TLB entries makes a smaller step than this, and a cache's end a larger one.
const LEAST_STEP: f64 = 1.9;
/// No cache is this slow, so later steps come from walking the page tables.
const SLOWEST_CACHE_NANOSECONDS: f64 = 60.0;
/// No memory is this quick.
const QUICKEST_MEMORY_NANOSECONDS: f64 = 40.0;

/// Nearest level first. The last is memory, if [`reaches_memory`]. An empty curve has none.
pub fn find_levels(curve: &[Sample]) -> Vec<Plateau> {
    let latencies = without_noise(curve);
    let height = |samples: &Range<usize>| median(&latencies[samples.clone()]).unwrap_or(0.0);
    let mut levels: Vec<Range<usize>> = Vec::new();
    for stretch in level_stretches(curve, &latencies) {
        match levels.last_mut() {
            Some(last) if height(last) > SLOWEST_CACHE_NANOSECONDS => last.end = stretch.end,
            Some(last) if height(&stretch) < LEAST_STEP * height(last) => last.end = stretch.end,
            _ => levels.push(stretch),
        }
    }
    if levels.len() > MOST_CACHES + 1 {
        levels.drain(MOST_CACHES..levels.len() - 1);
    }

    let plateau = |(index, samples): (usize, &Range<usize>)| {
        let capacity = levels.get(index + 1).map(|next| {
            let halfway = (height(samples) * height(next)).sqrt();
            let held = (samples.start..next.start).rfind(|&at| latencies[at] <= halfway);
            curve[held.unwrap_or(samples.start)].bytes
        });
        Plateau { samples: samples.clone(), capacity }
    };
    levels.iter().enumerate().map(plateau).collect()
}

/// False if the last cache is so large that it holds much of even the largest working set.
pub fn reaches_memory(curve: &[Sample]) -> bool {
    let last_cache = find_levels(curve).iter().filter_map(|level| level.capacity).max();
    curve.last().is_some_and(|largest| {
        largest.latency_nanoseconds >= QUICKEST_MEMORY_NANOSECONDS
            && largest.bytes / 3 >= last_cache.unwrap_or(0)
    })
}

/// A disturbance only ever adds time, and a larger working set is never truly quicker.
fn without_noise(curve: &[Sample]) -> Vec<f64> {
    let mut latencies: Vec<f64> = curve.iter().map(|sample| sample.latency_nanoseconds).collect();
    for index in (1..latencies.len()).rev() {
        latencies[index - 1] = latencies[index - 1].min(latencies[index]);
    }
    latencies
}

/// Each spans at least a doubling of the size, except that the end of the curve always counts.
fn level_stretches(curve: &[Sample], latencies: &[f64]) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (from, sample) in curve.iter().enumerate() {
        let Some(to) = curve.iter().position(|it| it.bytes / 2 >= sample.bytes) else { break };
        if latencies[to] < LEVEL_RISE * latencies[from] {
            match stretches.last_mut() {
                Some(last) if last.end > from => last.end = to + 1,
                _ => stretches.push(from..to + 1),
            }
        }
    }
    if stretches.last().map_or(0, |last| last.end) < curve.len() {
        stretches.push(curve.len() - 1..curve.len());
    }
    stretches
}
