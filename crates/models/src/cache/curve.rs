//! Misses against cache size, for every size in one pass.

use serde::{Deserialize, Serialize};

use super::one_cache::Cache;
use super::{Access, Level, Replacement};

/// Caches like a given one but for their size, each beside a fully associative LRU cache.
pub struct MissCurve {
    /// Each has twice the size of the one before.
    alike: Vec<Cache>,
    associative: Vec<Cache>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub bytes: u64,
    pub misses: u64,
    pub associative_misses: u64,
}

const FEWEST_LINES: u32 = 2;
/// 8 MiB in lines of 64 bytes.
const MOST_LINES: u32 = 1 << 17;

impl MissCurve {
    /// `level` has passed [`super::Hierarchy::check`].
    pub fn new(level: Level) -> MissCurve {
        let doublings = std::iter::successors(Some(1u32), |sets| Some(sets * 2));
        let sets = doublings
            .skip_while(|sets| sets * level.ways < FEWEST_LINES)
            .take_while(|&sets| sets * level.ways <= MOST_LINES || sets <= level.sets);
        let mut curve = MissCurve { alike: Vec::new(), associative: Vec::new() };
        for sets in sets {
            let (ways, replacement) = (sets * level.ways, Replacement::LeastRecentlyUsed);
            curve.alike.push(Cache::new(Level { sets, ..level }, false));
            curve
                .associative
                .push(Cache::new(Level { sets: 1, ways, replacement, ..level }, false));
        }
        curve
    }

    #[inline]
    pub fn access(&mut self, access: Access) {
        let access = Access { origin: 0, ..access };
        offer(&mut self.alike, access);
        offer(&mut self.associative, access);
    }

    /// Sizes past `at_least` bytes are left out once the curves have gone flat.
    pub fn points(&self, at_least: u64) -> Vec<CurvePoint> {
        let point = |(alike, associative): (&Cache, &Cache)| CurvePoint {
            bytes: alike.level.bytes(),
            misses: alike.counts().misses(),
            associative_misses: associative.counts().misses(),
        };
        let mut points: Vec<_> = self.alike.iter().zip(&self.associative).map(point).collect();
        let misses = |point: &CurvePoint| (point.misses, point.associative_misses);
        while let [.., first, second, last] = &points[..]
            && second.bytes > at_least
            && misses(first) == misses(last)
        {
            points.pop();
        }
        points
    }
}

#[inline]
fn offer(caches: &mut [Cache], access: Access) {
    for cache in caches {
        // Under LRU, a block that is the newest of its set is so in every larger cache too.
        let block = cache.block_of(access.address);
        let newest = cache.lines.line(cache.lines.newest(cache.lines.set_of(block)));
        if newest.is_some_and(|line| line.block == block)
            && cache.level.replacement == Replacement::LeastRecentlyUsed
            && cache.level.allocates_on_write
        {
            return;
        }
        if !cache.try_hit(access) {
            cache.miss(access);
        }
    }
}
