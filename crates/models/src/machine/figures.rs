//! Names each number of a profile, so that one table can show and edit them all.

use super::{Arithmetic, ByCores, Cache, MOST_CACHES, Peaks, Profile, Speed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Cores,
    Scalar(Arithmetic, Cores),
    Simd(Arithmetic, Cores),
    Fma(Arithmetic, Cores),
    /// Of a level, counting from 0. Memory has none.
    Kibibytes(usize),
    Bandwidth(usize, Cores),
    Latency(usize, Cores),
    Spawn,
    Steal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cores {
    One,
    All,
}

impl Profile {
    pub fn figure(&self, figure: Figure) -> Option<f64> {
        let value = match figure {
            Figure::Cores => self.cores.into(),
            Figure::Scalar(arithmetic, cores) => self.peaks(arithmetic).scalar.on(cores),
            Figure::Simd(arithmetic, cores) => self.peaks(arithmetic).simd.on(cores),
            Figure::Fma(arithmetic, cores) => self.peaks(arithmetic).fma?.on(cores),
            Figure::Kibibytes(level) => self.caches.get(level)?.bytes as f64 / 1024.0,
            Figure::Bandwidth(level, cores) => self.speed(level).gigabytes_per_second.on(cores),
            Figure::Latency(level, cores) => self.speed(level).latency_nanoseconds.on(cores),
            Figure::Spawn => self.spawn_nanoseconds?,
            Figure::Steal => self.steal_nanoseconds?,
        };
        (!value.is_nan()).then_some(value)
    }

    /// Any value is taken, and `None` for any figure. [`Profile::check`] then says what is wrong.
    pub fn set_figure(&mut self, figure: Figure, value: Option<f64>) {
        let number = value.unwrap_or(f64::NAN);
        match figure {
            Figure::Cores => self.cores = number.round() as u32,
            Figure::Scalar(kind, cores) => self.peaks_mut(kind).scalar.set(cores, number),
            Figure::Simd(kind, cores) => self.peaks_mut(kind).simd.set(cores, number),
            Figure::Fma(kind, cores) => {
                let fma = &mut self.peaks_mut(kind).fma;
                let mut both = fma.unwrap_or(ByCores { one_core: f64::NAN, all_cores: f64::NAN });
                both.set(cores, number);
                *fma = (!both.one_core.is_nan() || !both.all_cores.is_nan()).then_some(both);
            }
            Figure::Kibibytes(level) => {
                if let Some(cache) = self.caches.get_mut(level) {
                    cache.bytes = (number * 1024.0).round() as u64;
                }
            }
            Figure::Bandwidth(level, cores) => {
                self.speed_mut(level).gigabytes_per_second.set(cores, number);
            }
            Figure::Latency(level, cores) => {
                self.speed_mut(level).latency_nanoseconds.set(cores, number);
            }
            Figure::Spawn => self.spawn_nanoseconds = value,
            Figure::Steal => self.steal_nanoseconds = value,
        }
    }

    /// A last cache, eight times the size of the one before and as slow as memory, to be edited.
    pub fn add_cache(&mut self) {
        if self.caches.len() < MOST_CACHES {
            let bytes = self.caches.last().map_or(32 << 10, |last| last.bytes.saturating_mul(8));
            self.caches.push(Cache { bytes, speed: self.memory });
        }
    }

    fn peaks_mut(&mut self, arithmetic: Arithmetic) -> &mut Peaks {
        match arithmetic {
            Arithmetic::F32 => &mut self.f32,
            Arithmetic::F64 => &mut self.f64,
            Arithmetic::Integer => &mut self.integer,
        }
    }

    fn speed_mut(&mut self, level: usize) -> &mut Speed {
        self.caches.get_mut(level).map_or(&mut self.memory, |cache| &mut cache.speed)
    }
}

impl ByCores {
    pub fn on(self, cores: Cores) -> f64 {
        if cores == Cores::One { self.one_core } else { self.all_cores }
    }

    fn set(&mut self, cores: Cores, value: f64) {
        *(if cores == Cores::One { &mut self.one_core } else { &mut self.all_cores }) = value;
    }
}
