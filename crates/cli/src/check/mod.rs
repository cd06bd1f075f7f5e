//! `spanlab check`

pub mod json;
mod text;

use std::time::Duration;

use anyhow::Result;
use driver::Profile;
use formats::cilkscale::{self, Row};
use models::graph::CostModel;
use protocol::inspection::{RaceReport, Region, Scalability, ScalabilityRequest};
use protocol::{Ending, Execution, SourceFile, Totals};

use crate::Findings;
use crate::options::{AnalysisOptions, CheckOptions};
use crate::session::Session;
use crate::watch::stop_as_fault;

/// What two runs of the program found.
struct Check {
    files: Vec<SourceFile>,
    /// Its ending is the first fault or stop of either run.
    report: RaceReport,
    totals: Totals,
    execution: Execution,
    scalability: Scalability,
}

/// Once the first run has met the time limit, the second only samples the program.
const AFTER_A_STOP: Duration = Duration::from_secs(1);

pub fn check(options: &CheckOptions) -> Result<Findings> {
    let check = Check::run(&options.analysis, options.cost)?;
    let text = if options.analysis.json {
        format!("{:#}\n", json::check(&check))
    } else if options.csv {
        eprint!("{}", text::problems(&check, &crate::annotate::to_stderr()));
        cilkscale::write(check.scalability.regions.iter().map(row))
    } else {
        text::check(&check)
    };
    let has_problems = !check.report.races.is_empty() || check.has_fault();
    Ok(Findings { text, has_problems })
}

impl Check {
    fn run(options: &AnalysisOptions, cost: CostModel) -> Result<Check> {
        // As in Cilkscale, a loop shows all the parallelism that it has.
        let mut session = Session::for_analysis(options, Some(1))?;
        let request = ScalabilityRequest { program: session.program.clone(), workers: 1 };
        let limit = options.time_limit;
        let mut report = session.analyse("Checking for races", limit, |driver, watch| {
            driver.races(&request.program, watch)
        })?;

        let rest = if report.ending == Ending::Stopped { limit.min(AFTER_A_STOP) } else { limit };
        let profile = session.analyse("Measuring work and span", rest, |driver, watch| {
            driver.profile(&request, watch)
        })?;
        let totals = profile.totals(cost);
        let Profile { execution, scalability, .. } = profile;

        if matches!(report.ending, Ending::Exited(_))
            && !matches!(execution.ending, Ending::Exited(_))
        {
            report.ending = execution.ending.clone();
        }
        report.ending = stop_as_fault(report.ending, limit);
        Ok(Check { files: request.program.files, report, totals, execution, scalability })
    }

    fn has_fault(&self) -> bool {
        matches!(self.report.ending, Ending::Fault { .. })
    }
}

fn row(region: &Region) -> Row<'_> {
    let Region { ref tag, work, span, burdened_span } = *region;
    Row { tag, work, span, burdened_span }
}
