//! The idle workers' attempts to steal, without simulating those that fail.
//!
//! Each thief completes an attempt on a random victim every `period`, so the attempts of all
//! thieves come round in a fixed order. While the deques do not change, each finds a non-empty one
//! with the same chance. One draw from the geometric distribution therefore skips all the failures.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::WorkerId;

pub(super) struct Thieves {
    period: u64,
    possible_victims: usize,
    /// Sorted pairs of phase within the period and thief.
    ring: Vec<(u64, WorkerId)>,
    /// Attempts up to this time and thief are over.
    cursor: (u64, WorkerId),
    random: Pcg32,
}

impl Thieves {
    pub fn new(workers: u32, period: u32, seed: u64) -> Thieves {
        Thieves {
            period: period.into(),
            possible_victims: workers as usize - 1,
            ring: Vec::with_capacity(workers as usize),
            cursor: (0, WorkerId::MAX),
            random: Pcg32::seed_from_u64(seed),
        }
    }

    /// `since` is when the thief began to search, which sets its phase.
    pub fn add(&mut self, thief: WorkerId, since: u64) {
        let entry = (self.phase(since), thief);
        self.ring.insert(self.ring.partition_point(|other| *other < entry), entry);
    }

    pub fn remove(&mut self, thief: WorkerId, since: u64) {
        if let Ok(index) = self.ring.binary_search(&(self.phase(since), thief)) {
            self.ring.remove(index);
        }
    }

    /// The next attempt that finds one of so many non-empty deques, if it comes by the deadline.
    /// Otherwise, time moves on to the deadline.
    pub fn next_hit(&mut self, stocked: usize, deadline: u64) -> Option<(u64, WorkerId)> {
        let now = self.cursor.0;
        let hit = if stocked == 0 || self.ring.is_empty() {
            None
        } else if self.period == 0 {
            // Free steals take no time, but come after all that finishes at this instant.
            (now < deadline).then(|| {
                let slot = self.below(self.ring.len());
                (now, self.ring[slot].1)
            })
        } else if self.cursor < (deadline, WorkerId::MAX) {
            Some(self.draw_hit(stocked)).filter(|&(time, _)| time <= deadline)
        } else {
            None
        };
        self.cursor = hit.unwrap_or((deadline, WorkerId::MAX));
        hit
    }

    /// A random index.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.random.next_u32()) * count as u64) >> 32) as usize
    }

    fn phase(&self, time: u64) -> u64 {
        time.checked_rem(self.period).unwrap_or(0)
    }

    fn draw_hit(&mut self, stocked: usize) -> (u64, WorkerId) {
        let (now, last_thief) = self.cursor;
        let phase_now = self.phase(now);
        let next = self.ring.partition_point(|&entry| entry <= (phase_now, last_thief));
        let slot = next + self.draw_failures(stocked);
        let (laps, (phase, thief)) = (slot / self.ring.len(), self.ring[slot % self.ring.len()]);
        (now - phase_now + laps as u64 * self.period + phase, thief)
    }

    /// Inverts the distribution bit by bit, because logarithms differ between machines.
    fn draw_failures(&mut self, stocked: usize) -> usize {
        let uniform = (f64::from(self.random.next_u32()) + 0.5) / 2f64.powi(32);
        let mut powers = [0.0; 16];
        let mut power = 1.0 - stocked as f64 / self.possible_victims as f64;
        let mut bits = 0;
        while power > uniform {
            powers[bits] = power;
            power *= power;
            bits += 1;
        }
        let (mut failures, mut chance) = (0, 1.0);
        for bit in (0..bits).rev() {
            if chance * powers[bit] > uniform {
                chance *= powers[bit];
                failures += 1 << bit;
            }
        }
        failures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_before_a_hit_have_the_geometric_mean() {
        const DRAWS: usize = 20_000;
        for (workers, stocked) in [(256, 1), (64, 7), (3, 1), (4, 3)] {
            let mut thieves = Thieves::new(workers, 1, 7);
            let failures: usize = (0..DRAWS).map(|_| thieves.draw_failures(stocked)).sum();
            let expected = f64::from(workers - 1) / stocked as f64 - 1.0;
            let mean = failures as f64 / DRAWS as f64;
            assert!((mean - expected).abs() <= expected * 0.04, "{mean} against {expected}");
        }
    }
}
