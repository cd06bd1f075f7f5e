//! The cost model: time = max(compute, transfer) + pipeline fill + dispatch.

use super::{Placement, Platform, Task, Unit, UnitSet};

/// A unit that would get less than this of a task is not worth starting.
const LEAST_SHARE: f64 = 0.02;
/// Times that differ by less than this share differ only by rounding.
const TIE: f64 = 1e-10;

/// The times are those of the unit that finishes last, or in a tie of the one with the largest share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub compute: f64,
    pub transfer: f64,
    pub fill: f64,
    pub dispatch: f64,
    /// Of whichever unit would hold up a queue of such tasks.
    interval: f64,
    /// Watts, of all the units together.
    pub power: f64,
}

pub fn estimate(platform: &Platform, task: &Task, placement: &Placement) -> Estimate {
    let team = placement.units;
    let (mut last, mut latest, mut interval) = (Estimate::default(), 0.0, 0.0f64);
    for unit in team.iter() {
        let part = part(platform, task, team, unit, placement.shares[unit]);
        let finish = part.latency() * (1.0 + TIE * placement.shares[unit]);
        if finish > latest {
            (last, latest) = (part, finish);
        }
        interval = interval.max(part.busy()).max(part.dispatch);
    }
    Estimate { interval, power: platform.power(team), ..last }
}

/// Each unit alone, in order, and then every split that is worth starting.
pub fn placements(platform: &Platform, task: &Task) -> Vec<Placement> {
    let mut placements: Vec<_> = (0..platform.units.len()).map(Placement::whole).collect();
    if task.can_be_split() {
        placements.extend(platform.teams().filter_map(|team| split_by_rate(platform, task, team)));
    }
    placements
}

/// Shares the task out so that all finish together: each unit gets its rate, times the time that
/// is left once it has started.
pub fn split_by_rate(platform: &Platform, task: &Task, team: UnitSet) -> Option<Placement> {
    let start_and_rate = |unit: usize| {
        let whole = part(platform, task, team, unit, 1.0);
        let busy = whole.transfer.max(task.operations / platform.units[unit].compute);
        (whole.fill + whole.dispatch, 1.0 / busy)
    };
    let (missed, total_rate) = (team.iter().map(start_and_rate))
        .fold((0.0, 0.0), |(missed, total), (start, rate)| (missed + start * rate, total + rate));
    let finish = (1.0 + missed) / total_rate;
    let placement = Placement::split(team.iter().map(|unit| {
        let (start, rate) = start_and_rate(unit);
        (unit, (finish - start) * rate)
    }));
    team.iter().all(|unit| placement.shares[unit] >= LEAST_SHARE).then_some(placement)
}

impl Estimate {
    /// From handing one task over until it is done.
    pub fn latency(&self) -> f64 {
        self.busy() + self.fill + self.dispatch
    }

    /// Between results when tasks are queued, so that each is started while the last one runs.
    pub fn interval(&self) -> f64 {
        self.interval
    }

    /// Joules.
    pub fn energy(&self) -> f64 {
        self.power * self.latency()
    }

    /// Computing and transferring overlap, so the longer hides the shorter.
    pub fn busy(&self) -> f64 {
        self.compute.max(self.transfer)
    }

    pub fn scaled(&self, factor: f64) -> Estimate {
        Estimate {
            compute: self.compute * factor,
            transfer: self.transfer * factor,
            fill: self.fill * factor,
            dispatch: self.dispatch * factor,
            interval: self.interval * factor,
            power: self.power,
        }
    }
}

fn part(platform: &Platform, task: &Task, team: UnitSet, index: usize, share: f64) -> Estimate {
    let unit = &platform.units[index];
    let kept = if team.is_split() { 1.0 - unit.contention } else { 1.0 };
    Estimate {
        // The work law and the span law.
        compute: (share * task.operations / unit.compute).max(task.span() / unit.chain),
        transfer: share * task.bytes * time_per_byte(unit, task) / kept,
        fill: task.syncs * unit.fill,
        dispatch: task.syncs * dispatch(platform, team, index),
        ..Estimate::default()
    }
}

fn time_per_byte(unit: &Unit, task: &Task) -> f64 {
    (1.0 - task.scatter()) / unit.bandwidth + task.scatter() / unit.strided
}

/// Two parts of one unit run at once only if that unit starts them.
fn dispatch(platform: &Platform, team: UnitSet, index: usize) -> f64 {
    let unit = &platform.units[index];
    let is_sibling = |other: usize| other != index && platform.units[other].inside == unit.inside;
    match unit.inside {
        Some(outer) if team.iter().any(is_sibling) => {
            unit.dispatch.max(platform.units[outer].dispatch)
        }
        _ => unit.dispatch,
    }
}
