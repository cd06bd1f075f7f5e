//! What a machine can do: its peaks, its memory system, and what scheduling costs on it.
//!
//! A [`Profile`] is stored and exported, so its fields keep their names and meanings.

mod check;
mod figures;
mod levels;
mod presets;
mod shelf;
mod survey;

use serde::{Deserialize, Serialize};

pub use self::figures::{Cores, Figure};
pub use self::levels::{Plateau, find_levels, reaches_memory};
pub use self::presets::{PRESETS, Preset, opteron_x2, textbook};
pub use self::shelf::{CUSTOM, MEASURED, Shelf};
pub use self::survey::{Findings, Probe};
use crate::Provenance;
use crate::laws::Roofline;

/// Of the stored and exported forms.
pub const VERSION: u32 = 1;
/// A profile can be given to the cache model.
pub const MOST_CACHES: usize = crate::cache::MOST_LEVELS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    /// False for a preset, and once any figure has been edited.
    pub is_measured: bool,
    pub cores: u32,
    /// In GFLOP/s.
    pub f32: Peaks,
    pub f64: Peaks,
    /// In billions of 32-bit operations a second.
    pub integer: Peaks,
    /// Nearest to the core first.
    pub caches: Vec<Cache>,
    pub memory: Speed,
    /// What a spawn that nobody steals adds to a call.
    pub spawn_nanoseconds: Option<f64>,
    pub steal_nanoseconds: Option<f64>,
    /// What the levels were found in, if they were measured.
    pub curves: Option<Curves>,
}

/// A figure with one core at work, and with all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ByCores {
    pub one_core: f64,
    pub all_cores: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Peaks {
    pub scalar: ByCores,
    pub simd: ByCores,
    /// Vectors with fused multiply-add, where there is such a thing.
    pub fma: Option<ByCores>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cache {
    /// As much as one core can use.
    pub bytes: u64,
    pub speed: Speed,
}

/// How a level of the memory system serves data that it holds and no nearer level does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speed {
    /// Decimal gigabytes.
    pub gigabytes_per_second: ByCores,
    /// Of one load that the next must wait for.
    pub latency_nanoseconds: ByCores,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    /// Both by rising size.
    pub one_core: Vec<Sample>,
    pub all_cores: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// The working set of each core that took part.
    pub bytes: u64,
    /// Summed over those cores.
    pub gigabytes_per_second: f64,
    pub latency_nanoseconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arithmetic {
    F32,
    F64,
    Integer,
}

impl Profile {
    pub fn provenance(&self) -> Provenance {
        if self.is_measured { Provenance::Measured } else { Provenance::Model }
    }

    pub fn peaks(&self, arithmetic: Arithmetic) -> &Peaks {
        match arithmetic {
            Arithmetic::F32 => &self.f32,
            Arithmetic::F64 => &self.f64,
            Arithmetic::Integer => &self.integer,
        }
    }

    /// Levels count from 0, which is L1. Any past the last cache is memory.
    pub fn speed(&self, level: usize) -> Speed {
        self.caches.get(level).map_or(self.memory, |cache| cache.speed)
    }

    pub fn level_name(&self, level: usize) -> String {
        if level < self.caches.len() { format!("L{}", level + 1) } else { "Memory".to_owned() }
    }

    /// The nearest level that a working set of this size fits in.
    pub fn level_holding(&self, bytes: u64) -> usize {
        self.caches.iter().take_while(|cache| cache.bytes < bytes).count()
    }

    /// What so many workers get of a rate: each adds one core's, until all there is is used.
    pub fn rate_on(&self, rate: ByCores, workers: u32) -> f64 {
        match workers >= self.cores {
            true => rate.all_cores,
            false => (rate.one_core * f64::from(workers)).min(rate.all_cores.max(rate.one_core)),
        }
    }

    /// The highest peak over the bandwidth of memory, on all cores.
    pub fn roofline(&self, arithmetic: Arithmetic) -> Roofline {
        Roofline {
            peak_gflops: self.peaks(arithmetic).highest().all_cores,
            gigabytes_per_second: self.memory.gigabytes_per_second.all_cores,
        }
    }
}

impl Peaks {
    /// Each ceiling with its name, from the plainest code to the most demanding.
    pub fn ceilings(&self) -> Vec<(&'static str, ByCores)> {
        let fma = self.fma.map(|fma| ("FMA", fma));
        [("Scalar", self.scalar), ("SIMD", self.simd)].into_iter().chain(fma).collect()
    }

    pub fn highest(&self) -> ByCores {
        let higher = |best: ByCores, (_, peak): (_, ByCores)| ByCores {
            one_core: best.one_core.max(peak.one_core),
            all_cores: best.all_cores.max(peak.all_cores),
        };
        self.ceilings().into_iter().fold(ByCores::default(), higher)
    }
}

impl Arithmetic {
    pub const ALL: [Arithmetic; 3] = [Arithmetic::F32, Arithmetic::F64, Arithmetic::Integer];

    pub fn name(self) -> &'static str {
        match self {
            Arithmetic::F32 => "f32",
            Arithmetic::F64 => "f64",
            Arithmetic::Integer => "integer",
        }
    }

    pub fn unit(self) -> &'static str {
        if self == Arithmetic::Integer { "op" } else { "FLOP" }
    }

    pub fn rate_unit(self) -> &'static str {
        if self == Arithmetic::Integer { "Gop/s" } else { "GFLOP/s" }
    }
}
