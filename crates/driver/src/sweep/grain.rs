//! Time against grain. Each grain is another program, so each is compiled and run.

use host::Machine;
use protocol::{Failure, Grain, Progress, Setup, Size, Slider, Subject};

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
        self.sweep_grains(setup, &candidates(range, &study.report.sliders), watcher)
    }

    pub(crate) fn timed_grains(
        &mut self,
        mut setup: Setup,
        grains: &[u64],
        watcher: &mut dyn Watcher,
    ) -> Result<Sweep, Failure> {
        setup.switch_to_operations();
        if let Subject::Program(program) = &mut setup.subject {
            program.size = Size::LargeWithGrain;
        }
        let candidates: Vec<_> = grains.iter().copied().map(Candidate::Wanted).collect();
        self.sweep_grains(setup, &candidates, watcher)
    }

    /// `candidates` rise. They are tried from the coarsest, whose graph is the smallest.
    fn sweep_grains(
        &mut self,
        mut setup: Setup,
        candidates: &[Candidate],
        watcher: &mut dyn Watcher,
    ) -> Result<Sweep, Failure> {
        let (mut grains, mut points) = (Vec::new(), Vec::new());
        let mut may_be_serial = true;
        for (done, &candidate) in (0..).zip(candidates.iter().rev()) {
            watcher.progress(Progress::Sweeping { done, total: candidates.len() as u32 });
            let (grain, is_wanted) = match candidate {
                Candidate::Wanted(grain) => (grain, true),
                Candidate::Whole(grain) if may_be_serial => (grain, false),
                Candidate::Whole(_) => continue,
            };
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
            may_be_serial = totals.spawns == 0;
            if may_be_serial {
                // Every coarser grain gave this same serial run.
                grains.clear();
                points.clear();
            } else if !is_wanted {
                continue;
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

#[derive(Clone, Copy)]
enum Candidate {
    Wanted(u64),
    /// A slider's value, which may be the size of the whole problem. If so, the curve ends there.
    Whole(u64),
}

/// The ends of the range, and the powers of two between them: ranges are split by halving.
fn candidates(Grain { min, max, .. }: Grain, sliders: &[Slider]) -> Vec<Candidate> {
    let mut candidates = vec![Candidate::Wanted(min)];
    let mut grain = min;
    while grain < max {
        let next = (grain + 1).checked_next_power_of_two().map_or(max, |power| power.min(max));
        candidates.extend(Slider::largest_between(sliders, grain, next).map(Candidate::Whole));
        candidates.push(Candidate::Wanted(next));
        grain = next;
    }
    candidates
}
