//! `spanlab schedule`

use anyhow::{Result, anyhow};
use charts::number::{counted, grouped, short};
use driver::{Driver, Survey};
use host::Interpreter;
use models::graph::Graph;
use models::laws::parallelism;
use models::simulate::{self, Outcome, Settings};
use protocol::{Ending, Schedule, Setup, Subject};
use serde_json::json;

use crate::check::json::fault;
use crate::options::{AnalysisOptions, ScheduleOptions, cost_name};
use crate::outside::System;
use crate::session::{Grains, Session};
use crate::table::{Align, table};
use crate::watch::{Watch, stop_as_fault};
use crate::{Findings, annotate};

pub fn schedule(options: &ScheduleOptions) -> Result<Findings> {
    let ScheduleOptions { ref analysis, workers, policy, seed, spawn_cost, steal_cost } = *options;
    let (mut driver, subject) = open(analysis)?;
    let schedule = Schedule { policy, seed, spawn_cost, steal_cost, ..Schedule::new(workers) };
    let setup = Setup { subject, cost: analysis.cost, schedule };
    let files = setup.program().map_or(&[][..], |program| &program.files);

    let Survey { execution, graph, .. } =
        driver.survey(&setup, &mut Watch::start("Building the graph", analysis.time_limit))?;
    let ending = execution.map_or(Ending::Exited(0), |execution| execution.ending);
    let ending = stop_as_fault(ending, analysis.time_limit);
    let mut has_problems = false;
    if let Ending::Fault { message, place } = &ending {
        eprint!("{}", annotate::to_stderr().fault(files, message, *place));
        has_problems = true;
    }

    let graph = graph.map_err(|reason| anyhow!(reason))?;
    let settings = setup.settings();
    let outcome = simulate::outcome(&graph, &settings)?;
    let text = if analysis.json {
        let report = json!({
            "tasks": graph.strand_count(),
            "work": graph.work(),
            "span": graph.span(),
            "makespan": outcome.makespan,
            "steals": outcome.steals,
            "cost": cost_name(setup.cost),
            "policy": policy.key(),
            "workers": workers,
            "fault": fault(files, &ending),
        });
        format!("{report:#}\n")
    } else {
        describe(&graph, &settings, outcome)
    };
    Ok(Findings { text, has_problems })
}

/// The one place that decides what kind of thing the files hold.
fn open(options: &AnalysisOptions) -> Result<(Driver<Interpreter>, Subject)> {
    let grains = Grains { asked: options.grain, otherwise: None };
    let system = System::new(&options.program, options.time_limit);
    let Session { driver, program } = Session::open(&options.program, grains, system)?;
    Ok((driver, Subject::Program(program)))
}

fn describe(graph: &Graph, settings: &Settings, outcome: Outcome) -> String {
    let work_over = |time: u64| short(parallelism(graph.work() as f64, time as f64));
    let rows = [
        ("Tasks", grouped(graph.strand_count() as u64)),
        ("Work", grouped(graph.work())),
        ("Span", grouped(graph.span())),
        ("Parallelism", work_over(graph.span())),
        ("Makespan", grouped(outcome.makespan)),
        ("Speedup", work_over(outcome.makespan)),
        ("Steals", grouped(outcome.steals.into())),
    ];
    format!(
        "{}, simulated on {}\n{}",
        settings.policy.title(),
        counted(settings.workers.into(), "worker"),
        table([Align::Left, Align::Right], &rows.map(|(name, value)| [name.to_owned(), value])),
    )
}
