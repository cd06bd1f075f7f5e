//! `spanlab schedule`

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use charts::number::{self, counted, grouped, short};
use driver::Survey;
use formats::graph::Imported;
use models::graph::{CostModel, Graph};
use models::laws::parallelism;
use models::simulate::{self, Outcome, Settings};
use protocol::{Ending, Schedule, Setup, Subject};
use serde_json::{Value, json};

use crate::check::json::fault;
use crate::options::{ScheduleOptions, cost_name};
use crate::session::Session;
use crate::table::{Align, table};
use crate::watch::stop_as_fault;
use crate::{Findings, annotate, graph_file};

/// What there is to schedule, whichever kind of file it came from.
struct Opened {
    graph: Arc<Graph>,
    settings: Settings,
    /// The JSON for a program's fault.
    fault: Value,
    has_fault: bool,
    /// For a graph file: what was read, and the keys of its costs' sources.
    account: Option<(String, Vec<&'static str>)>,
}

pub fn schedule(options: &ScheduleOptions) -> Result<Findings> {
    let opened = open(options)?;
    let Opened { graph, settings, .. } = &opened;
    let outcome = simulate::outcome(graph, settings)?;
    let text = if options.analysis.json {
        // Through its digits, so that a whole cost stays an integer, and 0.3 stays 0.3.
        let exactly = |cost| graph.unit().digits(cost).parse::<serde_json::Number>();
        let mut report = json!({
            "tasks": graph.strand_count(),
            "work": exactly(graph.work())?,
            "span": exactly(graph.span())?,
            "makespan": exactly(outcome.makespan)?,
            "steals": outcome.steals,
            "cost": cost_name(options.cost),
            "policy": settings.policy.key(),
            "workers": settings.workers,
            "fault": opened.fault,
        });
        if let Some((_, sources)) = &opened.account {
            report["cost_sources"] = json!(sources);
            report["unit"] = graph.unit().measure.symbol().into();
        }
        format!("{report:#}\n")
    } else {
        let account = opened.account.iter().map(|(account, _)| format!("{account}\n"));
        account.chain([describe(graph, settings, outcome)]).collect()
    };
    Ok(Findings { text, has_problems: opened.has_fault })
}

/// The one place that decides what kind of thing the files hold.
fn open(options: &ScheduleOptions) -> Result<Opened> {
    match graph_file::read(&options.analysis.program.files)? {
        Some(imported) => open_graph(&imported, options),
        None => open_program(options),
    }
}

fn open_graph(imported: &Imported, options: &ScheduleOptions) -> Result<Opened> {
    let graph = imported.graph.with_cost(options.cost);
    let steal_cost = f64::from(options.steal_cost.unwrap_or(0)) * graph.unit().size();
    let steal_cost = u32::try_from(steal_cost.round() as u64).ok().with_context(|| {
        format!("--steal-cost is at most {} for this graph", graph.unit().text(u32::MAX.into()))
    })?;
    let settings = Settings {
        seed: options.seed,
        steal_cost,
        ..Settings::new(options.policy, options.workers)
    };
    let account = match options.cost {
        CostModel::Unit => (format!("Read as {}, at unit cost.", imported.format.name()), vec![]),
        CostModel::Operations => {
            (imported.account(), imported.costs.sources.iter().map(|it| it.key()).collect())
        }
    };
    let (graph, account) = (Arc::new(graph), Some(account));
    Ok(Opened { graph, settings, fault: Value::Null, has_fault: false, account })
}

fn open_program(options: &ScheduleOptions) -> Result<Opened> {
    let ScheduleOptions { ref analysis, cost, workers, policy, seed, spawn_cost, steal_cost } =
        *options;
    let mut session = Session::for_analysis(analysis, None)?;
    let schedule = Schedule { policy, seed, spawn_cost, steal_cost, ..Schedule::new(workers) };
    let setup = Setup { subject: Subject::Program(session.program.clone()), cost, schedule };
    let files = setup.program().map_or(&[][..], |program| &program.files);

    let Survey { execution, graph, .. } =
        session.analyse("Building the graph", analysis.time_limit, |driver, watch| {
            driver.survey(&setup, watch)
        })?;
    let ending = execution.map_or(Ending::Exited(0), |execution| execution.ending);
    let ending = stop_as_fault(ending, analysis.time_limit);
    if let Ending::Fault { message, place } = &ending {
        eprint!("{}", annotate::to_stderr().fault(files, message, *place));
    }
    Ok(Opened {
        graph: graph.map_err(|reason| anyhow!(reason))?,
        settings: setup.settings(),
        fault: json!(fault(files, &ending)),
        has_fault: matches!(ending, Ending::Fault { .. }),
        account: None,
    })
}

fn describe(graph: &Graph, settings: &Settings, outcome: Outcome) -> String {
    let work_over = |time: u64| short(parallelism(graph.work() as f64, time as f64));
    let cost = |cost: u64| number::cost(cost, graph.unit());
    let rows = [
        ("Tasks", grouped(graph.strand_count() as u64)),
        ("Work", cost(graph.work())),
        ("Span", cost(graph.span())),
        ("Parallelism", work_over(graph.span())),
        ("Makespan", cost(outcome.makespan)),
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
