//! The four mechanisms that keep one operator from switching at every chance.

use std::collections::VecDeque;

use super::{Mechanisms, Reason};
use crate::mapping::choice::Choice;
use crate::mapping::{Placement, Platform, UnitSet};

pub const MOST_SWITCHES_IN_WINDOW: usize = 2;
pub const WINDOW_DECISIONS: u32 = 10;
pub const COOL_DOWN_DECISIONS: u32 = 15;
const REMEMBERED_RUNS: usize = 20;
/// A size that is this many times larger or smaller is a new situation.
const NEW_SITUATION: u32 = 2;

#[derive(Clone, Debug, Default)]
pub struct Restraint {
    decisions: u32,
    /// The size with which the present situation began.
    items: u32,
    /// The numbers of the recent decisions that were switches.
    switches: VecDeque<u32>,
    cool_until: u32,
    /// Since the present placement stopped being the best.
    lost: f64,
    /// Time taken over time expected, for the recent runs.
    surprises: VecDeque<f64>,
    deviation: f64,
}

impl Restraint {
    /// Following a real change of size is not flapping, and a cool-down must not prevent it.
    pub fn note_size(&mut self, items: u32) {
        if items.max(self.items) / NEW_SITUATION > items.min(self.items) {
            (self.items, self.cool_until) = (items, 0);
            self.switches.clear();
        }
    }

    pub fn judge(
        &mut self,
        choice: &Choice,
        current: UnitSet,
        mechanisms: &Mechanisms,
        platform: &Platform,
    ) -> (Placement, Reason) {
        self.decisions += 1;
        let lost = std::mem::take(&mut self.lost);
        let best = choice.winner();
        let better = best.placement.units;
        let present = match choice.on(current) {
            _ if current == better => return (best.placement, Reason::AlreadyBest),
            None if current.is_empty() => return (best.placement, Reason::First),
            None => return (best.placement, Reason::Moved { from: current }),
            Some(present) => present,
        };

        let gain = 1.0 - best.score / present.score;
        if let Some(threshold) = self.threshold(mechanisms).filter(|&threshold| gain <= threshold) {
            return (present.placement, Reason::BelowThreshold { better, gain, threshold });
        }
        if self.decisions <= self.cool_until {
            let decisions_left = self.cool_until - self.decisions;
            return (present.placement, Reason::CoolingDown { better, decisions_left });
        }
        // Nobody knows how long this shape will last. Moving once the loss has reached the price
        // of moving never costs more than twice what hindsight would have paid.
        let lost = lost + gain * present.estimate.latency();
        let cost = platform.switch_cost(current, better);
        if mechanisms.counts_switching && lost < cost {
            self.lost = lost;
            return (present.placement, Reason::NotWorthSwitching { better, lost, cost });
        }
        if mechanisms.cools_down {
            self.note_switch();
        }
        (best.placement, Reason::Switched { from: current, gain })
    }

    pub fn note_run(&mut self, surprise: f64) {
        if self.surprises.len() == REMEMBERED_RUNS {
            self.surprises.pop_front();
        }
        self.surprises.push_back(surprise);
        let count = self.surprises.len() as f64;
        let mean = self.surprises.iter().sum::<f64>() / count;
        let variance = self.surprises.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count;
        self.deviation = variance.sqrt() / mean;
    }

    fn threshold(&self, mechanisms: &Mechanisms) -> Option<f64> {
        let margin = if mechanisms.adapts_threshold { self.deviation } else { 0.0 };
        Some(mechanisms.hysteresis? + margin)
    }

    fn note_switch(&mut self) {
        let now = self.decisions;
        self.switches.retain(|&then| now - then < WINDOW_DECISIONS);
        self.switches.push_back(now);
        if self.switches.len() > MOST_SWITCHES_IN_WINDOW {
            self.switches.clear();
            self.cool_until = now + COOL_DOWN_DECISIONS;
        }
    }
}
