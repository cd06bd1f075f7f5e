//! Speedup against the number of workers.

use host::Machine;
use models::MAX_WORKERS;
use models::costs::Anchor;
use models::simulate::Settings;
use protocol::{Failure, Size, SpeedupRequest, SpeedupSweep, Subject};

use super::{Chart, Point, Sweep};
use crate::study::settings_for;
use crate::{Driver, Watcher};

impl<M: Machine> Driver<M> {
    pub(crate) fn speedup(
        &mut self,
        request: SpeedupRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Sweep, Failure> {
        self.sweep_workers(request, None, watcher)
    }

    pub(crate) fn prediction(
        &mut self,
        mut request: SpeedupRequest,
        anchor: Anchor,
        watcher: &mut dyn Watcher,
    ) -> Result<Sweep, Failure> {
        request.setup.switch_to_operations();
        if let Subject::Program(program) = &mut request.setup.subject {
            program.size = Size::Large;
        }
        self.sweep_workers(request, Some(anchor), watcher)
    }

    fn sweep_workers(
        &mut self,
        SpeedupRequest { mut setup, most_workers }: SpeedupRequest,
        anchor: Option<Anchor>,
        watcher: &mut dyn Watcher,
    ) -> Result<Sweep, Failure> {
        let most_workers = most_workers.clamp(1, MAX_WORKERS);
        // OpenCilk's default grain depends on P. That for the most workers suits fewer too.
        setup.schedule.workers = most_workers;
        let (study, totals) = self.study_to_the_end(&setup, watcher)?;
        if let Some(anchor) = anchor {
            setup.schedule.spawn_cost = Some(anchor.spawn_cost(totals.work));
            setup.schedule.steal_cost = Some(anchor.steal_cost(totals.work));
        }
        let mut points = Vec::new();
        if let Some(graph) = study.graph.map(|graph| graph.with_cost()) {
            let settings = settings_for(&setup, &graph);
            for workers in worker_counts(most_workers, graph.strand_count()) {
                let settings = Settings { workers, ..settings.clone() };
                points.push(Point { graph: graph.clone(), settings });
            }
        }
        let notice = (!study.notices.is_empty()).then(|| study.notices.join(" "));
        let sliders = study.sliders;
        let policy = points.first().map_or(setup.schedule.policy, |point| point.settings.policy);
        let reply = SpeedupSweep {
            totals,
            sliders,
            policy,
            is_prediction: false,
            points: Vec::new(),
            seeds: 0,
            notice,
        };
        let chart = if anchor.is_some() { Chart::Prediction } else { Chart::Speedup };
        Ok(Sweep::new(points, chart(reply)))
    }
}

/// The larger the graph, the fewer points there are between one power of two and the next.
fn worker_counts(most: u32, strands: usize) -> impl Iterator<Item = u32> {
    let per_doubling = match strands {
        0..=500 => 32,
        501..=20_000 => 4,
        20_001..=200_000 => 2,
        _ => 1,
    };
    (1..=most).filter(move |&workers| {
        let step = (1 << workers.ilog2()) / per_doubling;
        workers == most || workers.is_multiple_of(step.max(1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_graph_gets_fewer_points() {
        assert!(worker_counts(64, 100).eq(1..=64));
        assert!(worker_counts(20, 100_000).eq([1, 2, 3, 4, 6, 8, 12, 16, 20]));
        assert!(worker_counts(64, 1_000_000).eq([1, 2, 4, 8, 16, 32, 64]));
    }
}
