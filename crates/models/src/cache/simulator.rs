//! The levels together: a first level for each worker, kept coherent, above shared ones.

use serde::{Deserialize, Serialize};

use super::one_cache::{Cache, Miss};
use super::{
    Access, Counts, GeometryError, Hierarchy, LevelSummary, MOST_WORKERS, Outcome, Summary,
    WritePolicy,
};

#[derive(Clone)]
pub struct Simulator {
    /// Each worker's first level, and then the shared levels.
    pub(super) caches: Vec<Cache>,
    pub(super) workers: usize,
    memory_accesses: u64,
    invalidations: u64,
}

/// One thing that an access brought about. Levels count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Looked { level: u8, outcome: Outcome },
    Evicted { level: u8, address: u64, is_dirty: bool },
    Invalidated { worker: u8 },
    ReachedMemory,
}

impl Simulator {
    pub fn new(hierarchy: &Hierarchy, workers: u32) -> Result<Simulator, GeometryError> {
        Simulator::build(hierarchy, workers, true)
    }

    /// Faster, for one worker's traffic. Every miss counts as a capacity miss.
    pub fn without_kinds(hierarchy: &Hierarchy) -> Result<Simulator, GeometryError> {
        Simulator::build(hierarchy, 1, false)
    }

    #[inline(always)]
    pub fn access(&mut self, access: Access) {
        self.access_and_tell(access, &mut |_| {});
    }

    #[inline(always)]
    pub fn access_and_tell(&mut self, access: Access, tell: &mut impl FnMut(Effect)) {
        if self.workers > 1 {
            self.snoop(access, tell);
        }
        self.visit(access.worker.into(), access, tell);
    }

    /// Writes every dirty line back, as would happen sooner or later.
    pub fn flush(&mut self) {
        for index in 0..self.caches.len() {
            for slot in 0..self.caches[index].lines.slot_count() {
                if let Some(line) = self.caches[index].lines.line(slot)
                    && self.caches[index].clean(slot)
                {
                    self.write_back(index, line.block);
                }
            }
        }
    }

    pub fn summary(&self) -> Summary {
        let mut levels = vec![LevelSummary::default(); self.level_count()];
        for (index, cache) in self.caches.iter().enumerate() {
            let level = &mut levels[usize::from(self.level_of(index))];
            level.counts = level.counts + cache.counts();
            level.evictions += cache.evictions;
            level.write_backs += cache.write_backs;
            level.bytes_below += cache.bytes_below;
        }
        let workers = self.caches[..self.workers].iter().map(Cache::counts).collect();
        let Simulator { memory_accesses, invalidations, .. } = *self;
        Summary { levels, workers, memory_accesses, invalidations }
    }

    /// Level by level.
    pub fn counts_of(&self, origin: usize) -> Vec<Counts> {
        let mut levels = vec![Counts::default(); self.level_count()];
        for (index, cache) in self.caches.iter().enumerate() {
            let level = &mut levels[usize::from(self.level_of(index))];
            *level = *level + cache.by_origin.get(origin).copied().unwrap_or_default();
        }
        levels
    }

    #[inline(always)]
    pub(super) fn level_of(&self, index: usize) -> u8 {
        (index + 1).saturating_sub(self.workers) as u8
    }

    fn level_count(&self) -> usize {
        self.caches.len() + 1 - self.workers
    }

    fn build(
        hierarchy: &Hierarchy,
        workers: u32,
        classifies: bool,
    ) -> Result<Simulator, GeometryError> {
        if !(1..=MOST_WORKERS).contains(&workers) {
            let message = format!("there can be 1 to {MOST_WORKERS} private caches, not {workers}");
            return Err(GeometryError(message));
        }
        hierarchy.check(workers)?;
        let workers = workers as usize;
        let copies = std::iter::repeat_n(&hierarchy.levels[0], workers - 1);
        let caches = copies.chain(&hierarchy.levels).map(|&level| Cache::new(level, classifies));
        Ok(Simulator { caches: caches.collect(), workers, memory_accesses: 0, invalidations: 0 })
    }

    #[inline(always)]
    fn visit(&mut self, index: usize, access: Access, tell: &mut impl FnMut(Effect)) {
        let cache = &mut self.caches[index];
        if !cache.try_hit(access) {
            return self.miss(index, access, tell);
        }
        let goes_through = access.is_write && cache.level.write == WritePolicy::Through;
        tell(Effect::Looked { level: self.level_of(index), outcome: Outcome::Hit });
        if goes_through {
            self.pass_down(index, access, tell);
        }
    }

    #[inline(never)]
    fn miss(&mut self, index: usize, access: Access, tell: &mut impl FnMut(Effect)) {
        let level = self.level_of(index);
        let cache = &mut self.caches[index];
        let Miss { outcome, is_filled, evicted } = cache.miss(access);
        let goes_through =
            access.is_write && (!is_filled || cache.level.write == WritePolicy::Through);
        tell(Effect::Looked { level, outcome });
        if let Some(line) = evicted {
            let address = cache.address_of(line.block);
            tell(Effect::Evicted { level, address, is_dirty: line.is_dirty });
        }
        if is_filled {
            let address = cache.address_of(cache.block_of(access.address));
            let size = cache.level.line as u16;
            self.pass_down(index, Access { address, size, is_write: false, ..access }, tell);
        }
        if let Some(line) = evicted.filter(|line| line.is_dirty) {
            self.write_back(index, line.block);
        }
        if goes_through {
            self.pass_down(index, access, tell);
        }
    }

    fn pass_down(&mut self, index: usize, access: Access, tell: &mut impl FnMut(Effect)) {
        self.caches[index].bytes_below += u64::from(access.size);
        let next = self.below(index);
        if next < self.caches.len() {
            self.visit(next, access, tell);
        } else {
            self.memory_accesses += 1;
            tell(Effect::ReachedMemory);
        }
    }

    /// It goes through a buffer, so it is no access and takes no time. It stops at the first
    /// write-back level that holds the block.
    fn write_back(&mut self, index: usize, block: u64) {
        let next = self.below(index);
        let cache = &mut self.caches[index];
        let (address, size) = (cache.address_of(block), u64::from(cache.level.line));
        cache.write_backs += 1;
        cache.bytes_below += size;
        for cache in &mut self.caches[next..] {
            if cache.level.write == WritePolicy::Back
                && let Some(slot) = cache.lines.find(cache.block_of(address))
            {
                return cache.lines.set_dirty(slot, true);
            }
            cache.bytes_below += size;
        }
    }

    /// MSI: a write removes every other copy, and a read makes a dirty one clean.
    #[inline(never)]
    fn snoop(&mut self, access: Access, tell: &mut impl FnMut(Effect)) {
        for other in (0..self.workers).filter(|&other| other != usize::from(access.worker)) {
            let cache = &mut self.caches[other];
            let block = cache.block_of(access.address);
            let was_dirty = if !access.is_write {
                cache.lines.find(block).is_some_and(|slot| cache.clean(slot))
            } else if let Some(line) = cache.invalidate(access) {
                self.invalidations += 1;
                tell(Effect::Invalidated { worker: other as u8 });
                line.is_dirty
            } else {
                false
            };
            if was_dirty {
                self.write_back(other, block);
            }
        }
    }

    #[inline(always)]
    fn below(&self, index: usize) -> usize {
        (index + 1).max(self.workers)
    }
}
