//! Whether a profile that was typed or imported makes sense.

use std::ops::RangeInclusive;

use super::{Arithmetic, ByCores, MOST_CACHES, Profile};
use crate::MAX_WORKERS;

/// Wide enough for any real machine, and narrow enough that a logarithmic axis stays readable.
const FIGURES: RangeInclusive<f64> = 0.001..=10_000_000.0;
const CACHE_BYTES: RangeInclusive<u64> = 1 << 10..=1 << 32;
const LONGEST_NAME: usize = 60;
const MOST_SAMPLES: usize = 200;

impl Profile {
    /// The error names the first figure that is wrong, in a clause with no full stop.
    pub fn check(&self) -> Result<(), String> {
        if !(1..=LONGEST_NAME).contains(&self.name.trim().chars().count()) {
            return Err(format!("the name must have from 1 to {LONGEST_NAME} characters"));
        }
        if !(1..=MAX_WORKERS).contains(&self.cores) {
            return Err(format!("there must be from 1 to {MAX_WORKERS} cores, not {}", self.cores));
        }
        for arithmetic in Arithmetic::ALL {
            for (ceiling, peak) in self.peaks(arithmetic).ceilings() {
                check_both(&format!("the {} {ceiling} peak", arithmetic.name()), peak)?;
            }
        }
        self.check_levels()?;
        self.spawn_nanoseconds.map_or(Ok(()), |it| check_figure("the cost of a spawn", it))?;
        self.steal_nanoseconds.map_or(Ok(()), |it| check_figure("the cost of a steal", it))?;
        self.check_curves()
    }

    fn check_levels(&self) -> Result<(), String> {
        if self.caches.len() > MOST_CACHES {
            return Err(format!("there can be {MOST_CACHES} caches, not {}", self.caches.len()));
        }
        for (level, cache) in self.caches.iter().enumerate() {
            let name = self.level_name(level);
            if !CACHE_BYTES.contains(&cache.bytes) {
                return Err(format!("the size of {name} must be from 1 KiB to 4 GiB"));
            }
            if level > 0 && cache.bytes <= self.caches[level - 1].bytes {
                return Err(format!("{name} must be larger than {}", self.level_name(level - 1)));
            }
        }
        for level in 0..=self.caches.len() {
            let (name, speed) = (self.level_name(level), self.speed(level));
            check_both(&format!("the {name} bandwidth"), speed.gigabytes_per_second)?;
            check_both(&format!("the {name} latency"), speed.latency_nanoseconds)?;
        }
        Ok(())
    }

    fn check_curves(&self) -> Result<(), String> {
        let Some(curves) = &self.curves else { return Ok(()) };
        for curve in [&curves.one_core, &curves.all_cores] {
            if !(1..=MOST_SAMPLES).contains(&curve.len()) {
                return Err(format!("a curve must have from 1 to {MOST_SAMPLES} samples"));
            }
            let mut before = 0;
            for sample in curve {
                let place = format!("a curve's sample at {} bytes", sample.bytes);
                if sample.bytes <= std::mem::replace(&mut before, sample.bytes) {
                    return Err(format!("{place} is out of order"));
                }
                check_figure(&format!("the bandwidth of {place}"), sample.gigabytes_per_second)?;
                check_figure(&format!("the latency of {place}"), sample.latency_nanoseconds)?;
            }
        }
        Ok(())
    }
}

fn check_both(name: &str, figures: ByCores) -> Result<(), String> {
    check_figure(&format!("{name} on one core"), figures.one_core)?;
    check_figure(&format!("{name} on all cores"), figures.all_cores)
}

fn check_figure(name: &str, value: f64) -> Result<(), String> {
    match FIGURES.contains(&value) {
        true => Ok(()),
        false if value.is_nan() => Err(format!("{name} is missing")),
        false => Err(format!("{name} must be from 0.001 to 10,000,000, not {value}")),
    }
}
