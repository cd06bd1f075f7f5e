//! By what factor the cost model is wrong, for each operator, octave of size and set of units.

use std::collections::BTreeMap;

use crate::mapping::{Shape, UnitSet};

/// How far a factor moves towards each new run.
const LEARNING_RATE: f64 = 0.25;
/// How far the others then move back to where they began. Without it, a unit that had a few
/// unlucky runs would never be tried again.
const FORGETTING_RATE: f64 = 0.05;
/// A run that the system interrupted says little about its unit.
const LARGEST_SURPRISE: f64 = 1.5;

#[derive(Clone, Debug, Default)]
pub struct Experience(BTreeMap<(usize, u32), Vec<Factor>>);

#[derive(Clone, Copy, Debug)]
struct Factor {
    units: UnitSet,
    at_first: f64,
    now: f64,
}

impl Experience {
    /// A split that has not been tried is feared to be as bad as the worst that shares a unit with it.
    pub fn correction(&self, shape: Shape, units: UnitSet) -> f64 {
        let factors = || self.0.get(&key(shape)).into_iter().flatten();
        let related = factors().filter(|factor| units.is_split() && factor.units.meets(units));
        match factors().find(|factor| factor.units == units) {
            Some(factor) => factor.now,
            None => related.fold(1.0, |worst, factor| factor.now.max(worst)),
        }
    }

    pub fn start_from(&mut self, shape: Shape, units: UnitSet, factor: f64) {
        let factors = self.0.entry(key(shape)).or_default();
        factors.retain(|factor| factor.units != units);
        factors.push(Factor { units, at_first: factor, now: factor });
    }

    /// Takes a run's time over the model's, and returns it over what was expected.
    pub fn learn(&mut self, shape: Shape, units: UnitSet, ratio: f64) -> f64 {
        let expected = self.correction(shape, units);
        let surprise = (ratio / expected).clamp(1.0 / LARGEST_SURPRISE, LARGEST_SURPRISE);
        let factors = self.0.entry(key(shape)).or_default();
        if factors.iter().all(|factor| factor.units != units) {
            if surprise != ratio / expected {
                // The model is plainly wrong here, and nothing but this run says by how much.
                self.start_from(shape, units, ratio);
                return surprise;
            }
            factors.push(Factor { units, at_first: expected, now: expected });
        }
        for factor in factors {
            factor.now += if factor.units == units {
                LEARNING_RATE * factor.now * (surprise - 1.0)
            } else {
                FORGETTING_RATE * (factor.at_first - factor.now)
            };
        }
        surprise
    }
}

fn key(shape: Shape) -> (usize, u32) {
    (shape.operator, shape.octave())
}
