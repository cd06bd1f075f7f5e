//! What a real device charges for an operation, a spawn and a steal, and the times that follow.

use serde::{Deserialize, Serialize};

use crate::laws;

const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeviceCosts {
    /// In a loop of scalar arithmetic. Other code can be several times faster or slower.
    pub operation_nanoseconds: f64,
    /// What a spawn that nobody steals adds to a call.
    pub spawn_nanoseconds: f64,
    /// A steal and its join, with the thief awake. One core cannot measure it.
    pub steal_nanoseconds: Option<f64>,
}

/// All that a prediction takes from measurement. No parallel run of the program is among it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub device: DeviceCosts,
    /// The program with its keywords elided, which says how long its own operations take.
    pub serial_milliseconds: f64,
}

impl DeviceCosts {
    /// A guess that needs no run of the program at all.
    pub fn milliseconds_for(self, operations: u64) -> f64 {
        operations as f64 * self.operation_nanoseconds / NANOSECONDS_PER_MILLISECOND
    }

    pub fn milliseconds_of_steals(self, steals: u64) -> f64 {
        steals as f64 * self.steal_nanoseconds.unwrap_or(0.0) / NANOSECONDS_PER_MILLISECOND
    }
}

impl Anchor {
    /// For a program of this much work. One that is too quick for the clock gets the device's.
    pub fn operation_nanoseconds(self, work: u64) -> f64 {
        match self.serial_milliseconds > 0.0 && work > 0 {
            true => self.serial_milliseconds * NANOSECONDS_PER_MILLISECOND / work as f64,
            false => self.device.operation_nanoseconds,
        }
    }

    /// In the operations of a program of this much work, as the simulator takes it.
    pub fn spawn_cost(self, work: u64) -> u32 {
        self.in_operations(self.device.spawn_nanoseconds, work)
    }

    pub fn steal_cost(self, work: u64) -> u32 {
        self.in_operations(self.device.steal_nanoseconds.unwrap_or(0.0), work)
    }

    /// For a graph too large to simulate: Graham's bound, with every spawn added to the work.
    pub fn greedy_milliseconds(self, work: u64, span: u64, spawns: u64, workers: u32) -> f64 {
        let spawning = spawns as f64 * self.device.spawn_nanoseconds / NANOSECONDS_PER_MILLISECOND;
        let serial_share = 1.0 / laws::parallelism(work as f64, span as f64);
        (self.serial_milliseconds + spawning) * laws::amdahl_time(serial_share, 0.0, workers.into())
    }

    fn in_operations(self, nanoseconds: f64, work: u64) -> u32 {
        (nanoseconds / self.operation_nanoseconds(work)).round() as u32
    }
}
