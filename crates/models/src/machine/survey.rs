//! Makes a profile of what the probes print.
//!
//! A probe prints a line for each reading: what was measured, and then one or more rates, of which
//! the best counts. That is the name of a peak, or the bytes of each core's working set.

use super::{ByCores, Cache, Curves, Peaks, Profile, Sample, Speed, find_levels};
use crate::statistics::median;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Peaks,
    Bandwidth,
    Latency,
}

/// The probes' readings on some number of cores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    peaks: Vec<(String, f64)>,
    bandwidths: Vec<(String, f64)>,
    latencies: Vec<(String, f64)>,
}

impl Findings {
    pub fn add(&mut self, probe: Probe, output: &str) {
        let reading = |line: &str| {
            let mut words = line.split_whitespace();
            let subject = words.next()?.to_owned();
            Some((subject, words.filter_map(|word| word.parse().ok()).reduce(f64::max)?))
        };
        let readings = match probe {
            Probe::Peaks => &mut self.peaks,
            Probe::Bandwidth => &mut self.bandwidths,
            Probe::Latency => &mut self.latencies,
        };
        readings.extend(output.lines().filter_map(reading));
    }

    /// The sizes at which both bandwidth and latency were measured.
    pub fn curve(&self) -> Vec<Sample> {
        let sample = |(size, gigabytes_per_second): &(String, f64)| {
            Some(Sample {
                bytes: size.parse().ok()?,
                gigabytes_per_second: *gigabytes_per_second,
                latency_nanoseconds: reading_of(&self.latencies, size)?,
            })
        };
        self.bandwidths.iter().filter_map(sample).collect()
    }
}

impl Profile {
    /// Without the costs of scheduling. `None` if a reading is missing.
    pub fn from_findings(one: &Findings, all: &Findings, cores: u32) -> Option<Profile> {
        let peaks = |arithmetic: &str| {
            let peak = |ceiling: &str| {
                let name = format!("{arithmetic}-{ceiling}");
                Some(rate(reading_of(&one.peaks, &name)?, reading_of(&all.peaks, &name)?))
            };
            Some(Peaks { scalar: peak("scalar")?, simd: peak("simd")?, fma: peak("fma") })
        };
        let curves = Curves { one_core: one.curve(), all_cores: all.curve() };
        let (alone, together) = (curves.one_core.last()?, curves.all_cores.last()?);
        Some(Profile {
            name: "This device".to_owned(),
            is_measured: true,
            cores,
            f32: peaks("f32")?,
            f64: peaks("f64")?,
            integer: peaks("integer")?,
            caches: caches(&curves),
            // The largest size owes least to the last cache.
            memory: speed(std::slice::from_ref(alone), together)?,
            spawn_nanoseconds: None,
            steal_nanoseconds: None,
            curves: Some(curves),
        })
    }
}

fn caches(curves: &Curves) -> Vec<Cache> {
    let mut caches: Vec<Cache> = Vec::new();
    for level in find_levels(&curves.one_core) {
        // Cores that share a cache overflow it early, so theirs is a size just past the one before.
        let least = caches.last().map_or(0, |nearer| 2 * nearer.bytes);
        let least = least.max(curves.one_core[level.samples.start].bytes);
        let together = curves.all_cores.iter().find(|sample| sample.bytes >= least);
        let together = together.or(curves.all_cores.last());
        let speed = together.and_then(|together| speed(&curves.one_core[level.samples], together));
        caches.extend(level.capacity.zip(speed).map(|(bytes, speed)| Cache { bytes, speed }));
    }
    caches
}

fn speed(alone: &[Sample], together: &Sample) -> Option<Speed> {
    let typical =
        |figure: fn(&Sample) -> f64| median(&alone.iter().map(figure).collect::<Vec<_>>());
    Some(Speed {
        gigabytes_per_second: rate(
            typical(|sample| sample.gigabytes_per_second)?,
            together.gigabytes_per_second,
        ),
        latency_nanoseconds: ByCores {
            one_core: typical(|sample| sample.latency_nanoseconds)?,
            all_cores: together.latency_nanoseconds,
        },
    })
}

/// A roof is the most that can be had, and all cores can always do what one can.
fn rate(one_core: f64, all_cores: f64) -> ByCores {
    ByCores { one_core, all_cores: all_cores.max(one_core) }
}

fn reading_of(readings: &[(String, f64)], subject: &str) -> Option<f64> {
    readings.iter().find(|(name, _)| name == subject).map(|&(_, value)| value)
}
