//! What the cache model says about a program or a trace.

use models::cache::{Catalogue, Counts, Hierarchy, Outcome, Share, Simulator, Summary};
use serde::{Deserialize, Serialize};

use crate::{Ending, Program, Schedule, Slider, Text};

/// The most bytes that a trace may have.
pub const TRACE_LIMIT: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CacheSetup {
    pub source: Source,
    pub hierarchy: Hierarchy,
    /// Each worker has a first level of its own. A trace runs on one.
    pub schedule: Schedule,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// Its region, from empty caches.
    Program(Program),
    /// In the format of valgrind's lackey.
    Trace(Text),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CacheReport {
    /// Names it in a [`CacheFrameRequest`].
    pub id: u64,
    pub hierarchy: Hierarchy,
    pub summary: Summary,
    pub catalogue: Catalogue,
    pub by_cause: Vec<Share>,
    pub by_array: Vec<Share>,
    /// With several workers: the first level's counts for the same accesses on one.
    pub serial: Option<Counts>,
    pub steals: u32,
    pub sliders: Vec<Slider>,
    /// After a fault, the counts are of the part that ran.
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CacheFrameRequest {
    pub report: u64,
    /// How many accesses have been made.
    pub step: u64,
    /// Goes on from there to the first that misses in the first level, if one is near.
    pub seeks_miss: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrafficRequest {
    pub program: Program,
    pub hierarchy: Hierarchy,
}

/// Of the region, on one worker. Traffic is in bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    pub flops: u64,
    pub operations: u64,
    /// In operations.
    pub span: u64,
    /// Those that were simulated.
    pub accesses: u64,
    /// Between the core and the first level.
    pub requested: u64,
    /// Between each level and the next, the last being memory. The caches start empty, and their
    /// dirty lines are written back at the end.
    pub below: Vec<u64>,
    /// Each byte that is read before it is written, and again each byte that is written.
    pub ideal: u64,
    /// Each byte that the simulated accesses touch.
    pub footprint: u64,
    /// Of the bytes requested. Below 1, `below` and `ideal` are estimates.
    pub simulated_share: f64,
    pub sliders: Vec<Slider>,
    pub ending: Ending,
}

impl Traffic {
    pub fn is_estimate(&self) -> bool {
        self.simulated_share < 1.0
    }
}

impl CacheSetup {
    /// On one worker.
    pub fn new(source: Source, hierarchy: Hierarchy) -> CacheSetup {
        CacheSetup { source, hierarchy, schedule: Schedule::new(1) }
    }

    pub fn workers(&self) -> u32 {
        match self.source {
            Source::Program(_) => self.schedule.workers,
            Source::Trace(_) => 1,
        }
    }
}

impl CacheReport {
    /// Of one worker's run that ended well.
    pub fn new(hierarchy: Hierarchy, simulator: &Simulator, catalogue: Catalogue) -> CacheReport {
        CacheReport {
            id: 0,
            hierarchy,
            summary: simulator.summary(),
            by_cause: catalogue.by_cause(simulator),
            by_array: catalogue.by_array(simulator),
            catalogue,
            serial: None,
            steals: 0,
            sliders: Vec::new(),
            ending: Ending::Exited(0),
        }
    }

    /// The first level's, had one worker made all the accesses.
    pub fn serial_misses(&self) -> u64 {
        self.serial.unwrap_or(self.summary.levels[0].counts).misses()
    }

    /// Those that a level can have. Levels count from 0.
    pub fn kinds_of_miss(&self, level: usize) -> &'static [Outcome] {
        let is_private = level == 0 && self.summary.workers.len() > 1;
        &Outcome::MISSES[..if is_private { 5 } else { 3 }]
    }
}
