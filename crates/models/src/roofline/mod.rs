//! The roofs over a program: a machine's ceilings for its arithmetic, and one level's bandwidth.

mod lab;

pub use self::lab::{Scenario, TOPIC, facts};
use crate::laws::Roofline;
use crate::machine::{Arithmetic, MOST_CACHES, Profile};

/// Whose bytes an intensity counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bytes {
    /// Those that this level passes to the one above it, or gets back. Level 0 is L1, which serves
    /// every load and store. Any level past the last cache is memory.
    From(usize),
    /// Each byte that is touched moves once each way, as it would with a perfect cache.
    Ideal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roofs {
    pub arithmetic: Arithmetic,
    /// How many cores are at work.
    pub cores: u32,
    /// The name of the level whose bandwidth this is.
    pub level: String,
    pub gigabytes_per_second: f64,
    /// From the plainest code to the most demanding.
    pub ceilings: Vec<(&'static str, f64)>,
}

impl Bytes {
    pub const MEMORY: Bytes = Bytes::From(MOST_CACHES);

    /// The level that must deliver them, in this machine.
    pub fn level(self, profile: &Profile) -> usize {
        match self {
            Bytes::From(level) => level.min(profile.caches.len()),
            Bytes::Ideal => profile.caches.len(),
        }
    }
}

impl Roofs {
    pub fn new(profile: &Profile, arithmetic: Arithmetic, bytes: Bytes, workers: u32) -> Roofs {
        let level = bytes.level(profile);
        let ceilings = profile.peaks(arithmetic).ceilings().into_iter();
        Roofs {
            arithmetic,
            cores: workers.clamp(1, profile.cores),
            level: profile.level_name(level),
            gigabytes_per_second: profile
                .rate_on(profile.speed(level).gigabytes_per_second, workers),
            ceilings: ceilings.map(|(name, peak)| (name, profile.rate_on(peak, workers))).collect(),
        }
    }

    /// Under the highest ceiling.
    pub fn roofline(&self) -> Roofline {
        self.under(self.ceilings.iter().map(|&(_, peak)| peak).fold(0.0, f64::max))
    }

    /// The ceilings under the highest, plainest first.
    pub fn lower_ceilings(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let highest = self.roofline().peak_gflops;
        self.ceilings.iter().copied().filter(move |&(_, peak)| peak < highest)
    }

    pub fn under(&self, peak_gflops: f64) -> Roofline {
        Roofline { peak_gflops, gigabytes_per_second: self.gigabytes_per_second }
    }
}
