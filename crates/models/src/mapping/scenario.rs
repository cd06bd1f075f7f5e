//! The lab's settings, read.

use super::choice::{Choice, Weights};
use super::experiment::{Experiment, Run, Step, Strategy};
use super::runtime::{Mapper, Mechanisms};
use super::simulated::SimulatedDevice;
use super::stream::{self, StreamKind};
use super::text::{TextError, read_tasks, read_units};
use super::{Platform, Shape, Task};
use crate::knobs::Settings;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// This device's units, and then the described ones.
    pub platform: Platform,
    pub device_units: usize,
    pub task_names: Vec<String>,
    pub tasks: Vec<Task>,
    /// The one task that is looked at alone.
    pub shape: Shape,
    pub weights: Weights,
    pub mechanisms: Mechanisms,
    pub stream: StreamKind,
    pub length: usize,
    pub seed: u64,
    pub noise: f64,
    pub shortfall: f64,
    pub ranking_time: f64,
    pub fixed_share: f64,
}

impl Scenario {
    /// An error comes with the name of the setting whose text is wrong.
    pub fn new(settings: &Settings) -> Result<Scenario, (&'static str, TextError)> {
        let units =
            |name, platform| read_units(settings.text(name), platform).map_err(|it| (name, it));
        let device = units("device", Platform::default())?;
        let device_units = device.units.len();
        let platform = units("described", device)?;
        if platform.units.is_empty() {
            let message = "describe at least one unit, beginning with `unit` and a name".into();
            return Err(("device", TextError { line: 1, message }));
        }
        let named = read_tasks(settings.text("tasks")).map_err(|error| ("tasks", error))?;
        let operator = named.iter().position(|it| *it.name == **settings.text("task")).unwrap_or(0);
        let (number, share) = (|name| settings.number(name), |name| settings.number(name) / 100.0);
        Ok(Scenario {
            platform,
            device_units,
            tasks: named.iter().map(|it| it.task).collect(),
            task_names: named.into_iter().map(|it| it.name).collect(),
            shape: Shape { operator, items: settings.whole("items") as u32 },
            weights: Weights::new(number("latency"), number("throughput"), number("energy")),
            mechanisms: Mechanisms {
                caches: settings.flag("cache"),
                hysteresis: settings.flag("hysteresis").then(|| share("threshold")),
                counts_switching: settings.flag("switching"),
                adapts_threshold: settings.flag("variance"),
                cools_down: settings.flag("cool_down"),
                floor: settings.flag("floor").then(|| number("floor_size")),
            },
            stream: match &**settings.text("stream") {
                "crossover" => StreamKind::Crossover { operator },
                "tiny" => StreamKind::Tiny,
                _ => StreamKind::Mixed,
            },
            length: settings.whole("length") as usize,
            seed: settings.whole("seed"),
            noise: share("noise"),
            shortfall: share("shortfall"),
            ranking_time: number("ranking_time") * 1e-6,
            fixed_share: share("share"),
        })
    }

    pub fn choice(&self) -> Choice {
        Choice::new(&self.platform, &self.shape.task(&self.tasks), self.weights)
    }

    pub fn mapper(&self) -> Mapper {
        Mapper::new(self.platform.clone(), self.tasks.clone(), self.weights, self.mechanisms)
    }

    pub fn simulate(&self) -> Experiment {
        let shapes = stream::stream(self.stream, self.length, self.seed, &self.mapper());
        let steps: Vec<_> = shapes.into_iter().map(|shape| Step { shape, tasks: 1 }).collect();
        let strategies = Strategy::all(&self.platform, self.fixed_share);
        let runs = strategies.into_iter().map(|strategy| self.play(strategy, &steps)).collect();
        Experiment { platform: self.platform.clone(), tasks: self.tasks.clone(), steps, runs }
    }

    /// Every strategy meets the same luck.
    pub fn play(&self, strategy: Strategy, steps: &[Step]) -> Run {
        let mut device = self.device();
        let run = strategy.play(steps, &self.mapper(), &mut device);
        Run { deciding: device.deciding(), ..run.expect("nothing stops a simulated device") }
    }

    pub fn device(&self) -> SimulatedDevice {
        let mut truth = self.platform.clone();
        for unit in &mut truth.units[self.device_units..] {
            unit.bandwidth *= 1.0 - self.shortfall;
            unit.strided *= 1.0 - self.shortfall;
        }
        SimulatedDevice::new(truth, self.tasks.clone(), self.noise, self.ranking_time, self.seed)
    }
}
