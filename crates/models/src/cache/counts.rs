//! What a simulation counted.

use std::ops::{Add, Index};

use serde::{Deserialize, Serialize};

use super::Hierarchy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Hit,
    /// The cache has never held the block.
    Compulsory,
    /// A fully associative LRU cache of the same size misses too.
    Capacity,
    /// That cache would have hit.
    Conflict,
    /// Another worker's write took the line away, and changed the bytes now wanted.
    TrueSharing,
    /// Another worker's write took the line away, but left the bytes now wanted alone.
    FalseSharing,
}

/// Accesses, by [`Outcome`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts([u64; 6]);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub levels: Vec<LevelSummary>,
    /// The first level, worker by worker.
    pub workers: Vec<Counts>,
    pub memory_accesses: u64,
    pub invalidations: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelSummary {
    pub counts: Counts,
    pub evictions: u64,
    pub write_backs: u64,
    /// To and from the next level, or memory.
    pub bytes_below: u64,
}

impl Outcome {
    pub const MISSES: [Outcome; 5] = [
        Outcome::Compulsory,
        Outcome::Capacity,
        Outcome::Conflict,
        Outcome::TrueSharing,
        Outcome::FalseSharing,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Outcome::Hit => "hit",
            Outcome::Compulsory => "compulsory",
            Outcome::Capacity => "capacity",
            Outcome::Conflict => "conflict",
            Outcome::TrueSharing => "true sharing",
            Outcome::FalseSharing => "false sharing",
        }
    }
}

impl Counts {
    #[inline(always)]
    pub fn count(&mut self, outcome: Outcome) {
        self.0[outcome as usize] += 1;
    }

    pub fn accesses(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn misses(&self) -> u64 {
        self.accesses() - self[Outcome::Hit]
    }

    /// From 0 to 1.
    pub fn miss_rate(&self) -> f64 {
        self.misses() as f64 / self.accesses().max(1) as f64
    }
}

impl Summary {
    /// What the processor asked for.
    pub fn accesses(&self) -> u64 {
        self.levels[0].counts.accesses()
    }

    /// In cycles. Each access pays the latency of every level that it reaches.
    pub fn average_access_time(&self, hierarchy: &Hierarchy) -> f64 {
        let cycles = |accesses: u64, latency: u32| accesses as f64 * f64::from(latency);
        let levels = self.levels.iter().zip(&hierarchy.levels);
        let in_caches: f64 =
            levels.map(|(summary, level)| cycles(summary.counts.accesses(), level.latency)).sum();
        let in_memory = cycles(self.memory_accesses, hierarchy.memory_latency);
        (in_caches + in_memory) / self.accesses().max(1) as f64
    }
}

impl Index<Outcome> for Counts {
    type Output = u64;

    fn index(&self, outcome: Outcome) -> &u64 {
        &self.0[outcome as usize]
    }
}

impl Add for Counts {
    type Output = Counts;

    fn add(self, other: Counts) -> Counts {
        Counts(std::array::from_fn(|outcome| self.0[outcome] + other.0[outcome]))
    }
}
