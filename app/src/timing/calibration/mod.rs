//! Measures what an operation, a spawn and a steal cost here, with three small programs.
//!
//! Each cost is that of its program's fastest run, since other programs can only add to it.

use models::costs::DeviceCosts;
use models::graph::CostModel;
use protocol::{Program, Reply, Request, Setup, SpeedupRequest, Subject};

use super::{Contender, REPEATS, Sample, Tick, Timed, time};
use crate::engine::Asker;
use crate::engine::runner::{self, RunError};
use crate::experiment::ask_for;

const LABEL: &str = "Measuring this device’s costs";

pub async fn calibrate(asker: Asker, report: &dyn Fn(Tick)) -> Result<DeviceCosts, RunError> {
    calibrate_spawns(asker, false, report).await
}

/// A spawn costs far more if every one is published.
pub async fn calibrate_spawns(
    asker: Asker,
    publishes_all: bool,
    report: &dyn Fn(Tick),
) -> Result<DeviceCosts, RunError> {
    report(Tick::step(LABEL));
    let operations = Program::new("operations.c", include_str!("operations.c"));
    let spawns = Program::new("spawns.c", include_str!("spawns.c"));
    let operation_count = count_operations(asker, operations.clone()).await?;
    let mut contenders = vec![
        Contender::serial("Operations", operations),
        Contender::serial("Calls", spawns.clone()),
        Contender { publishes_all, ..Contender::on("Spawns", spawns, 1) },
    ];
    if runner::core_count() > 1 {
        let steals = Program::new("steals.c", include_str!("steals.c"));
        contenders.push(Contender { publishes_all: true, ..Contender::on("Steals", steals, 2) });
    }
    let report = |tick| report(Tick { label: LABEL.into(), ..tick });
    let results = time(asker, &contenders, REPEATS, &report).await?;

    let [operations, calls, spawns] = [0, 1, 2].map(|index| results[index].spread().minimum);
    let spawn_count = results[2].output.trim().parse().unwrap_or(u64::MAX);
    Ok(DeviceCosts {
        operation_nanoseconds: nanoseconds_each(operations, operation_count),
        spawn_nanoseconds: nanoseconds_each(spawns - calls, spawn_count),
        steal_nanoseconds: results.get(3).and_then(steal_nanoseconds),
    })
}

async fn count_operations(asker: Asker, program: Program) -> Result<u64, RunError> {
    let setup = Setup::new(Subject::Program(program), CostModel::Operations, 1);
    let request = Request::Speedup(SpeedupRequest { setup, most_workers: 1 });
    let count = ask_for(asker, request, |reply| match reply {
        Reply::Speedup(sweep) => Some(sweep.totals.work),
        _ => None,
    });
    count.await.map_err(|failure| RunError::Failed(failure.reason()))
}

/// Every run lasts about as long, and they differ in how many steals they fit in.
fn steal_nanoseconds(timed: &Timed) -> Option<f64> {
    let each = |sample: &Sample| nanoseconds_each(sample.milliseconds, sample.steals());
    timed.samples.iter().map(each).reduce(f64::min)
}

fn nanoseconds_each(milliseconds: f64, count: u64) -> f64 {
    milliseconds.max(0.0) * 1e6 / count.max(1) as f64
}
