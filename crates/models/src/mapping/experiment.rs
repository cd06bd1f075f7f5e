//! Plays one stream under each strategy, on a device that may be simulated or real.

use serde::{Deserialize, Serialize};

use super::runtime::{Effort, Mapper, Reason};
use super::{Placement, Platform, Shape, Task, UnitSet};
use crate::statistics::median;

pub trait Device {
    /// In seconds, from any origin.
    fn now(&mut self) -> f64;

    fn run(&mut self, shape: Shape, placement: &Placement);

    /// A real device has already spent the time.
    fn charge(&mut self, _effort: Effort) {}

    /// Asked between steps, off the clock.
    fn should_stop(&mut self) -> bool {
        false
    }
}

/// Tasks of one shape that are timed together, since one alone may be shorter than a clock's tick.
/// Each is still placed by a decision of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub shape: Shape,
    pub tasks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Strategy {
    Only(usize),
    /// `faster` takes `share` of every task that can be split, and all of any other.
    FixedSplit {
        faster: usize,
        slower: usize,
        share: f64,
    },
    Adaptive,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    pub platform: Platform,
    pub tasks: Vec<Task>,
    pub steps: Vec<Step>,
    /// The fixed strategies, and last the adaptive one.
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub strategy: Strategy,
    pub records: Vec<Record>,
    pub switches: u32,
    /// These two are parts of the records' times.
    pub switching: f64,
    pub deciding: f64,
}

/// What became of one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// With all its deciding and switching.
    pub seconds: f64,
    /// Of its last task, as are the reason and the effort.
    pub units: UnitSet,
    pub reason: Reason,
    pub effort: Effort,
    pub has_switched: bool,
    /// The time for one task that the mapper was told.
    pub observed: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub seconds: f64,
    /// Operations a second, in the median step.
    pub throughput: f64,
    /// Joules, for the mean task.
    pub energy: f64,
}

impl Strategy {
    pub fn all(platform: &Platform, share: f64) -> Vec<Strategy> {
        let alone = (0..platform.units.len()).map(Strategy::Only);
        let pair = platform.strongest_pair();
        let split = pair.map(|(faster, slower)| Strategy::FixedSplit { faster, slower, share });
        alone.chain(split).chain([Strategy::Adaptive]).collect()
    }

    /// `None` if it was stopped. The mapper is left as it was, and `deciding` to the caller.
    pub fn play(self, steps: &[Step], mapper: &Mapper, device: &mut impl Device) -> Option<Run> {
        let mut mapper = mapper.clone();
        let mut records = Vec::with_capacity(steps.len());
        for &step in steps {
            if device.should_stop() {
                return None;
            }
            records.push(match self.placement(&step.shape.task(mapper.tasks())) {
                Some(placement) => play_fixed(step, &placement, device),
                None => play_adaptive(step, &mut mapper, device),
            });
        }
        let (switches, switching) = (mapper.switches(), mapper.switching());
        Some(Run { strategy: self, records, switches, switching, deciding: 0.0 })
    }

    fn placement(self, task: &Task) -> Option<Placement> {
        match self {
            Strategy::FixedSplit { faster, slower, share } if task.can_be_split() => {
                Some(Placement::split([(faster, share), (slower, 1.0 - share)]))
            }
            Strategy::Only(unit) | Strategy::FixedSplit { faster: unit, .. } => {
                Some(Placement::whole(unit))
            }
            Strategy::Adaptive => None,
        }
    }
}

impl Experiment {
    pub fn adaptive(&self) -> &Run {
        self.runs.last().expect("an experiment has an adaptive run")
    }

    pub fn fixed(&self) -> &[Run] {
        &self.runs[..self.runs.len() - 1]
    }

    /// For each step, the record of whichever fixed strategy was quickest: what hindsight would
    /// choose, if deciding and switching were free.
    pub fn hindsight(&self) -> Vec<Record> {
        (0..self.steps.len()).map(|step| self.runs[self.quickest(step)].records[step]).collect()
    }

    /// In how many steps that fixed strategy was the quickest. A tie goes to the first.
    pub fn wins(&self, run: usize) -> usize {
        (0..self.steps.len()).filter(|&step| self.quickest(step) == run).count()
    }

    pub fn summary(&self, records: &[Record]) -> Summary {
        let throughput = |(step, record): (&Step, &Record)| {
            step.shape.task(&self.tasks).operations * f64::from(step.tasks) / record.seconds
        };
        let throughputs: Vec<f64> = self.steps.iter().zip(records).map(throughput).collect();
        let energy: f64 = records.iter().map(|it| it.seconds * self.platform.power(it.units)).sum();
        Summary {
            seconds: total_time(records),
            throughput: median(&throughputs).unwrap_or(f64::NAN),
            energy: energy / f64::from(self.task_count()),
        }
    }

    pub fn task_count(&self) -> u32 {
        self.steps.iter().map(|step| step.tasks).sum()
    }

    /// The fixed strategy that takes least time over the whole stream.
    pub fn best_fixed(&self) -> &Run {
        let by_time = |one: &&Run, other: &&Run| one.seconds().total_cmp(&other.seconds());
        self.fixed().iter().min_by(by_time).expect("a platform has a unit")
    }

    fn quickest(&self, step: usize) -> usize {
        let seconds = |run: &usize| self.runs[*run].records[step].seconds;
        let runs = 0..self.fixed().len();
        runs.min_by(|one, other| seconds(one).total_cmp(&seconds(other))).unwrap_or(0)
    }
}

impl Run {
    pub fn seconds(&self) -> f64 {
        total_time(&self.records)
    }
}

pub fn total_time(records: &[Record]) -> f64 {
    records.iter().map(|record| record.seconds).sum()
}

fn play_fixed(step: Step, placement: &Placement, device: &mut impl Device) -> Record {
    let start = device.now();
    for _ in 0..step.tasks {
        device.run(step.shape, placement);
    }
    Record { seconds: device.now() - start, units: placement.units, ..Record::default() }
}

fn play_adaptive(
    Step { shape, tasks }: Step,
    mapper: &mut Mapper,
    device: &mut impl Device,
) -> Record {
    let switches_before = mapper.switches();
    let start = device.now();
    let mut decision = mapper.decide(shape);
    device.charge(decision.effort);
    let decided = device.now();
    device.run(shape, &decision.placement);
    for _ in 1..tasks {
        decision = mapper.decide(shape);
        device.charge(decision.effort);
        device.run(shape, &decision.placement);
    }
    let (units, reason, effort) = (decision.placement.units, decision.reason, decision.effort);
    let has_switched = mapper.switches() > switches_before;
    // A run that follows a switch is cold, and would give its unit a bad name.
    let observed = (!has_switched).then(|| (device.now() - decided) / f64::from(tasks));
    if let Some(seconds) = observed {
        mapper.observe(shape, seconds);
    }
    Record { seconds: device.now() - start, units, reason, effort, has_switched, observed }
}
