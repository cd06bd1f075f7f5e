//! Where a task was sent, and why.

use serde::{Deserialize, Serialize};

use crate::mapping::{Placement, UnitSet};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Decision {
    pub placement: Placement,
    pub reason: Reason,
    pub effort: Effort,
}

/// A gain is the share of the present score that the better placement would save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// Nothing decides: the strategy is a fixed one.
    #[default]
    Fixed,
    /// The operator's first task.
    First,
    /// Its first task below the floor.
    FirstSmall,
    Small,
    AlreadyBest,
    Switched {
        from: UnitSet,
        gain: f64,
    },
    /// The split that it had is not possible at this size.
    Moved {
        from: UnitSet,
    },
    BelowThreshold {
        better: UnitSet,
        gain: f64,
        threshold: f64,
    },
    /// `lost` is what staying has cost since it stopped being the best.
    NotWorthSwitching {
        better: UnitSet,
        lost: f64,
        cost: f64,
    },
    CoolingDown {
        better: UnitSet,
        decisions_left: u32,
    },
}

/// What it took to decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effort {
    #[default]
    None,
    Lookup,
    Ranking,
}

impl Reason {
    /// The placement that ranked first, if a mechanism kept the task from it.
    pub fn passed_over(self) -> Option<UnitSet> {
        match self {
            Reason::BelowThreshold { better, .. }
            | Reason::NotWorthSwitching { better, .. }
            | Reason::CoolingDown { better, .. } => Some(better),
            _ => None,
        }
    }
}
