//! The oracle: the rules of `docs/labs/cache.md`, with lists and no thought for speed.

use std::collections::{HashMap, HashSet};

use models::cache::{
    Access, Counts, Hierarchy, Level, LevelSummary, Outcome, Replacement, Summary, WritePolicy,
};

#[derive(Clone)]
struct Cache {
    level: Level,
    /// Each set's blocks from oldest to newest, and whether each is dirty.
    sets: Vec<Vec<(u64, bool)>>,
    associative: Vec<u64>,
    held: HashSet<u64>,
    /// For each invalidated block, the addresses that others have written since.
    lost: HashMap<u64, HashSet<u64>>,
    summary: LevelSummary,
}

pub struct Naive {
    /// Level by level. The first has a cache for each worker.
    levels: Vec<Vec<Cache>>,
    memory_accesses: u64,
    invalidations: u64,
}

impl Naive {
    pub fn new(hierarchy: &Hierarchy, workers: usize) -> Naive {
        let caches = |(index, &level): (usize, &Level)| {
            let sets = vec![Vec::new(); level.sets as usize];
            let (associative, held, lost, summary) = Default::default();
            let cache = Cache { level, sets, associative, held, lost, summary };
            vec![cache; if index == 0 { workers } else { 1 }]
        };
        let levels = hierarchy.levels.iter().enumerate().map(caches).collect();
        Naive { levels, memory_accesses: 0, invalidations: 0 }
    }

    pub fn access(&mut self, Access { address, size, is_write, worker, .. }: Access) {
        for other in (0..self.levels[0].len()).filter(|&other| other != worker.into()) {
            let cache = &mut self.levels[0][other];
            let (block, set, way) = cache.find(address);
            let was_dirty = way.is_some_and(|way| std::mem::take(&mut cache.sets[set][way].1));
            if is_write {
                cache.associative.retain(|&held| held != block);
                if let Some(way) = way {
                    cache.sets[set].remove(way);
                    cache.lost.insert(block, HashSet::new());
                    self.invalidations += 1;
                }
                if let Some(written) = cache.lost.get_mut(&block) {
                    written.extend(address..address + u64::from(size));
                }
            }
            if was_dirty {
                self.write_back(0, other, block);
            }
        }
        self.visit(0, worker.into(), address, size.into(), is_write);
    }

    pub fn summary(&self) -> Summary {
        let level = |caches: &Vec<Cache>| {
            let sum =
                |field: fn(&LevelSummary) -> u64| caches.iter().map(|it| field(&it.summary)).sum();
            LevelSummary {
                counts: caches.iter().fold(Counts::default(), |sum, it| sum + it.summary.counts),
                evictions: sum(|it| it.evictions),
                write_backs: sum(|it| it.write_backs),
                bytes_below: sum(|it| it.bytes_below),
            }
        };
        Summary {
            levels: self.levels.iter().map(level).collect(),
            workers: self.levels[0].iter().map(|cache| cache.summary.counts).collect(),
            memory_accesses: self.memory_accesses,
            invalidations: self.invalidations,
        }
    }

    fn visit(&mut self, depth: usize, worker: usize, address: u64, size: u64, is_write: bool) {
        let Some(caches) = self.levels.get_mut(depth) else { return self.memory_accesses += 1 };
        let cache = &mut caches[worker];
        let level = cache.level;
        let (block, set, way) = cache.find(address);
        let allocates = level.allocates_on_write || !is_write;
        let dirties = is_write && level.write == WritePolicy::Back;
        let outcome = match (way, cache.lost.get(&block)) {
            (Some(_), _) => Outcome::Hit,
            (_, Some(written)) if (address..address + size).any(|at| written.contains(&at)) => {
                Outcome::TrueSharing
            }
            (_, Some(_)) => Outcome::FalseSharing,
            _ if !cache.held.contains(&block) => Outcome::Compulsory,
            _ if cache.associative.contains(&block) => Outcome::Conflict,
            _ => Outcome::Capacity,
        };
        cache.summary.counts.count(outcome);
        if allocates || cache.associative.contains(&block) {
            cache.associative.retain(|&held| held != block);
            cache.associative.push(block);
            if cache.associative.len() as u64 > level.lines() {
                cache.associative.remove(0);
            }
        }
        let lines = &mut cache.sets[set];
        if let Some(way) = way {
            lines[way].1 |= dirties;
            if level.replacement == Replacement::LeastRecentlyUsed {
                lines[way..].rotate_left(1);
            }
        } else if allocates {
            let victim = (lines.len() == level.ways as usize).then(|| lines.remove(0));
            lines.push((block, dirties));
            cache.held.insert(block);
            cache.lost.remove(&block);
            cache.summary.evictions += u64::from(victim.is_some());
            cache.summary.bytes_below += u64::from(level.line);
            self.visit(depth + 1, 0, block * u64::from(level.line), level.line.into(), false);
            if let Some((victim, true)) = victim {
                self.write_back(depth, worker, victim);
            }
        }
        if is_write && !(dirties && (way.is_some() || allocates)) {
            self.levels[depth][worker].summary.bytes_below += size;
            self.visit(depth + 1, 0, address, size, true);
        }
    }

    fn write_back(&mut self, depth: usize, worker: usize, block: u64) {
        let cache = &mut self.levels[depth][worker];
        let size = u64::from(cache.level.line);
        cache.summary.write_backs += 1;
        cache.summary.bytes_below += size;
        for cache in self.levels[depth + 1..].iter_mut().flatten() {
            if let ((_, set, Some(way)), WritePolicy::Back) =
                (cache.find(block * size), cache.level.write)
            {
                return cache.sets[set][way].1 = true;
            }
            cache.summary.bytes_below += size;
        }
    }
}

impl Cache {
    /// The block, its set, and where in the set it is.
    fn find(&self, address: u64) -> (u64, usize, Option<usize>) {
        let block = address / u64::from(self.level.line);
        let set = (block % u64::from(self.level.sets)) as usize;
        (block, set, self.sets[set].iter().position(|&(held, _)| held == block))
    }
}
