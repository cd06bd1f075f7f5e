//! A workload on a machine, and the same with one thing changed.

use super::{Costs, MOST_PROCESSORS, Network, Run, Topology, Workload, simulate};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Experiment {
    pub network: Network,
    pub costs: Costs,
    pub workload: Workload,
}

impl Experiment {
    pub fn run(self) -> Run {
        simulate(self.network, self.costs, &self.workload.programs(self.network))
    }

    pub fn on(self, processors: usize) -> Experiment {
        Experiment { network: Network { processors, ..self.network }, ..self }
    }

    pub fn wired(self, topology: Topology) -> Experiment {
        Experiment { network: Network { topology, ..self.network }, ..self }
    }

    pub fn doing(self, workload: Workload) -> Experiment {
        Experiment { workload, ..self }
    }

    /// On each number of processors, from one.
    pub fn speedups(self) -> Vec<(usize, f64)> {
        (1..=MOST_PROCESSORS).map(|count| (count, self.on(count).run().speedup())).collect()
    }

    /// The highest of some speedups, on the fewest processors that reach it.
    pub fn peak(speedups: &[(usize, f64)]) -> (usize, f64) {
        speedups
            .iter()
            .fold((1, 0.0), |best, &next| if next.1 > best.1 * 1.0001 { next } else { best })
    }
}
