//! The bytes that a program moves at each level: all simulated, or estimated from the run's start.

use analysis::Touch;
use host::Machine;
use models::cache::{Footprint, Simulator};
use protocol::Failure;
use protocol::cache::{CacheSetup, Source, Traffic, TrafficRequest};

use super::impossible;
use super::stream::{Order, Sink, Streamed};
use crate::cache::key_of;
use crate::{Driver, Watcher};

impl<M: Machine> Driver<M> {
    /// Past `most_accesses`, the rest of the run is taken to move bytes as the second half of those
    /// did. The first half would mislead, since it fills empty caches.
    pub fn traffic(
        &mut self,
        request: &TrafficRequest,
        most_accesses: u64,
        watcher: &mut dyn Watcher,
    ) -> Result<Traffic, Failure> {
        let key = key_of(&(request, most_accesses));
        if let Some(traffic) = self.traffics.get(key) {
            return Ok(traffic);
        }
        let TrafficRequest { program, hierarchy } = request.clone();
        let mut meter = Meter {
            simulator: Simulator::without_kinds(&hierarchy).map_err(impossible)?,
            footprint: Footprint::default(),
            requested: 0,
            accesses: 0,
            most_accesses,
            halfway: Reading::default(),
        };
        let setup = CacheSetup::new(Source::Program(program), hierarchy);
        let Streamed { totals, ending, sliders, .. } =
            self.stream(&setup, Order::Serial, &mut meter, watcher)?;

        let (halfway, end) = (std::mem::take(&mut meter.halfway), meter.reading());
        let rest = if meter.is_full() { totals.bytes.saturating_sub(end.requested) } else { 0 };
        let halves = rest as f64 / (end.requested - halfway.requested).max(1) as f64;
        let to_come = |halfway: u64, end: u64| ((end - halfway) as f64 * halves) as u64;
        meter.simulator.flush();
        let mut below = meter.reading().below;
        for (bytes, (&halfway, &end)) in below.iter_mut().zip(halfway.below.iter().zip(&end.below))
        {
            *bytes += to_come(halfway, end);
        }
        let traffic = Traffic {
            flops: totals.flops,
            operations: totals.operations.work,
            span: totals.operations.span,
            requested: end.requested + rest,
            below,
            ideal: end.ideal + to_come(halfway.ideal, end.ideal),
            accesses: meter.accesses.min(most_accesses),
            footprint: meter.footprint.distinct_bytes(),
            simulated_share: 1.0 - rest as f64 / (end.requested + rest).max(1) as f64,
            sliders,
            ending,
        };
        Ok(self.traffics.insert(key, 0, traffic))
    }
}

struct Meter {
    simulator: Simulator,
    footprint: Footprint,
    requested: u64,
    /// With any that came once it was full.
    accesses: u64,
    most_accesses: u64,
    halfway: Reading,
}

/// The bytes so far, as in [`Traffic`].
#[derive(Default)]
struct Reading {
    requested: u64,
    below: Vec<u64>,
    ideal: u64,
}

impl Meter {
    #[cold]
    fn reading(&self) -> Reading {
        let below = self.simulator.summary().levels.iter().map(|level| level.bytes_below).collect();
        Reading { requested: self.requested, below, ideal: self.footprint.ideal_traffic() }
    }
}

impl Sink for Meter {
    #[inline(always)]
    fn take(&mut self, Touch { access, .. }: Touch) {
        self.accesses += 1;
        if self.is_full() {
            return;
        }
        self.simulator.access(access);
        self.footprint.access(access);
        self.requested += u64::from(access.size);
        if self.accesses == self.most_accesses / 2 {
            self.halfway = self.reading();
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.accesses > self.most_accesses
    }
}
