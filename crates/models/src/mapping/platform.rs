//! What is known about the hardware.

use serde::{Deserialize, Serialize};

/// Every subset of the units is a possible split, so there must be few.
pub const MOST_UNITS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub name: String,
    /// Operations a second, given all the parallelism that it can use.
    pub compute: f64,
    /// Operations a second when each needs the result of the last.
    pub chain: f64,
    /// Bytes a second, in order of address.
    pub bandwidth: f64,
    /// Useful bytes a second when every access is to a new cache line.
    pub strided: f64,
    /// Until its pipeline gives the first result.
    pub fill: f64,
    /// To hand it a task, and to hear that it is done.
    pub dispatch: f64,
    /// To move an operator here from another unit.
    pub switch: f64,
    /// Watts, while it has a task.
    pub power: f64,
    /// The share of its bandwidth that it loses while another unit runs.
    pub contention: f64,
    /// The unit of which it is a part. The two cannot run at once.
    pub inside: Option<usize>,
}

/// A bit for each unit of a platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitSet(u8);

/// Where a task runs: on one unit, or on several at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub units: UnitSet,
    /// By unit. They add up to 1.
    pub shares: [f64; MOST_UNITS],
}

impl Platform {
    /// Every set of two or more units that can run at the same time.
    pub fn teams(&self) -> impl Iterator<Item = UnitSet> {
        let is_team = |team: &UnitSet| {
            team.is_split()
                && team.iter().all(|unit| self.outer_units(unit).all(|it| !team.contains(it)))
        };
        (1..1u8 << self.units.len()).map(UnitSet).filter(is_team)
    }

    /// The two units with the most compute between them that can run at once, the faster first.
    pub fn strongest_pair(&self) -> Option<(usize, usize)> {
        let compute = |unit: usize| self.units[unit].compute;
        let pairs = self.teams().filter_map(|team| match team.iter().collect::<Vec<_>>()[..] {
            [one, other] if compute(one) >= compute(other) => Some((one, other)),
            [one, other] => Some((other, one)),
            _ => None,
        });
        let strength = |&(one, other): &(usize, usize)| compute(one) + compute(other);
        pairs.max_by(|left, right| strength(left).total_cmp(&strength(right)))
    }

    /// Each unit that joins has to be set up. An operator's first place is free.
    pub fn switch_cost(&self, from: UnitSet, to: UnitSet) -> f64 {
        let joining = to.iter().filter(|&unit| !from.is_empty() && !from.contains(unit));
        joining.fold(0.0, |cost, unit| cost + self.units[unit].switch)
    }

    pub fn power(&self, units: UnitSet) -> f64 {
        units.iter().map(|unit| self.units[unit].power).sum()
    }

    /// `simd`, or `workers + accelerator`.
    pub fn name(&self, units: UnitSet) -> String {
        units.iter().map(|unit| &*self.units[unit].name).collect::<Vec<_>>().join(" + ")
    }

    /// What the unit is inside, what that is inside, and so on. A circle is cut short.
    pub(super) fn outer_units(&self, unit: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.units[unit].inside, |&outer| self.units[outer].inside)
            .take(MOST_UNITS)
    }
}

impl UnitSet {
    pub fn of(unit: usize) -> UnitSet {
        UnitSet(1 << unit)
    }

    pub fn contains(self, unit: usize) -> bool {
        self.0 >> unit & 1 == 1
    }

    pub fn meets(self, other: UnitSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_split(self) -> bool {
        self.0.count_ones() > 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MOST_UNITS).filter(move |&unit| self.contains(unit))
    }
}

impl Placement {
    pub fn whole(unit: usize) -> Placement {
        Placement::split([(unit, 1.0)])
    }

    pub fn split(shares: impl IntoIterator<Item = (usize, f64)>) -> Placement {
        let mut placement = Placement::default();
        for (unit, share) in shares {
            placement.units.0 |= UnitSet::of(unit).0;
            placement.shares[unit] = share;
        }
        placement
    }
}
