//! Time against grain. Each grain is another program, so each is compiled and run.

use host::Machine;
use protocol::{Failure, Grain, Progress, Setup, Subject};

use super::{Chart, Point, Sweep};
use crate::study::settings_for;
use crate::{Driver, Watcher};

/// Once a grain has this many strands, the finer ones are left out.
const MOST_STRANDS: u64 = 100_000;

impl<M: Machine> Driver<M> {
    pub(crate) fn grain_sweep(
        &mut self,
        mut setup: Setup,
        watcher: &mut dyn Watcher,
    ) -> Result<Sweep, Failure> {
        setup.switch_to_operations();
        let (study, _) = self.study_to_the_end(&setup, watcher)?;
        let ignored = "This has no cilk_for that follows the grain, and does not use GRAIN.";
        let range = study.report.grain.ok_or_else(|| Failure::Refused(ignored.to_owned()))?;

        let candidates = grains_from_coarse_to_fine(range);
        let (mut grains, mut points) = (Vec::new(), Vec::new());
        for (done, &grain) in (0..).zip(&candidates) {
            watcher.progress(Progress::Sweeping { done, total: candidates.len() as u32 });
            if let Subject::Program(program) = &mut setup.subject {
                program.grain = Some(grain);
            }
            let (study, totals) = match self.study_to_the_end(&setup, watcher) {
                // A program may well assert that its grain is at least 2.
                Err(Failure::Refused(_)) => continue,
                result => result?,
            };
            if study.has_fault() {
                continue;
            }
            let Some(graph) = study.graph.map(|graph| graph.with_cost()) else { break };
            if totals.spawns == 0 {
                // Every coarser grain gave this same serial run.
                grains.clear();
                points.clear();
            }
            grains.insert(0, grain);
            points.insert(0, Point { settings: settings_for(&setup, &graph), graph });
            if totals.strands > MOST_STRANDS {
                break;
            }
        }
        Ok(Sweep::new(points, Chart::Grain { workers: setup.schedule.workers, grains }))
    }
}

/// The ends of the range, and the powers of two between them: ranges are split by halving.
fn grains_from_coarse_to_fine(Grain { min, max, .. }: Grain) -> Vec<u64> {
    let powers = (0..u64::BITS).rev().map(|exponent| 1 << exponent);
    let between = powers.filter(|&grain| min < grain && grain < max);
    let mut grains: Vec<u64> = [max].into_iter().chain(between).chain([min]).collect();
    grains.dedup();
    grains
}
