//! The numbers that a chapter can quote. Times are in microseconds, and energies in microjoules.

use super::choice::Candidate;
use super::experiment::{Experiment, Strategy, Summary, total_time};
use super::{Scenario, UnitSet, stream};
use crate::knobs::Settings;

const MICRO: f64 = 1e6;

pub fn facts(settings: &Settings, name: &str) -> Result<Option<f64>, String> {
    let scenario =
        Scenario::new(settings).map_err(|(setting, error)| format!("in `{setting}`, {error}"))?;
    Ok(of_task(&scenario, name)
        .or_else(|| of_candidate(&scenario, name))
        .or_else(|| of_stream(&scenario, name)))
}

fn of_task(scenario: &Scenario, name: &str) -> Option<f64> {
    let task = scenario.shape.task(&scenario.tasks);
    Some(match name {
        "task_operations" => task.operations,
        "task_bytes" => task.bytes,
        "task_stride" => task.stride,
        "task_parallelism" => task.parallelism,
        "crossover_items" => stream::crossover(scenario.shape.operator, &scenario.mapper())?.into(),
        "front" => {
            scenario.choice().candidates.iter().filter(|it| it.dominated_by.is_none()).count()
                as f64
        }
        _ => return None,
    })
}

/// `simd_latency`, `chosen_energy`, `raw_latency`, `accelerator_share` and so on.
fn of_candidate(scenario: &Scenario, name: &str) -> Option<f64> {
    let (whose, what) = name.rsplit_once('_')?;
    let choice = scenario.choice();
    let unit = unit_named(scenario, whose);
    let Candidate { estimate, score, dominated_by, .. } = match whose {
        "chosen" => choice.winner(),
        "raw" => choice.largest_raw_sum(),
        _ => choice.on(UnitSet::of(unit?))?,
    };
    Some(match what {
        "compute" => estimate.compute * MICRO,
        "transfer" => estimate.transfer * MICRO,
        "latency" => estimate.latency() * MICRO,
        "interval" => estimate.interval() * MICRO,
        "energy" => estimate.energy() * MICRO,
        "score" => *score,
        "dominated" => dominated_by.is_some().into(),
        "share" => choice.winner().placement.shares[unit?],
        _ => return None,
    })
}

fn of_stream(scenario: &Scenario, name: &str) -> Option<f64> {
    let experiment = scenario.simulate();
    let adaptive = experiment.adaptive();
    Some(match name {
        "switches" => adaptive.switches.into(),
        "deciding_time" => adaptive.deciding * MICRO,
        "switching_time" => adaptive.switching * MICRO,
        "best_fixed_time" => experiment.best_fixed().seconds() * MICRO,
        "hindsight_time" => total_time(&experiment.hindsight()) * MICRO,
        _ => {
            let (whose, what) = name.rsplit_once('_')?;
            let summary = summary(scenario, &experiment, whose)?;
            match what {
                "time" => summary.seconds * MICRO,
                "rate" => summary.throughput / 1e9,
                "joules" => summary.energy * MICRO,
                _ => return None,
            }
        }
    })
}

fn summary(scenario: &Scenario, experiment: &Experiment, whose: &str) -> Option<Summary> {
    let run = experiment.runs.iter().find(|run| match run.strategy {
        Strategy::Only(unit) => unit_named(scenario, whose) == Some(unit),
        Strategy::FixedSplit { .. } => whose == "split",
        Strategy::Adaptive => whose == "adaptive",
    })?;
    Some(experiment.summary(&run.records))
}

fn unit_named(scenario: &Scenario, name: &str) -> Option<usize> {
    scenario.platform.units.iter().position(|unit| unit.name == name)
}
