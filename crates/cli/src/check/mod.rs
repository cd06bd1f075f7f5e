//! `spanlab check`

pub mod json;
mod text;

use std::time::Duration;

use anyhow::Result;
use formats::cilkscale::{self, Row};
use protocol::inspection::{RaceReport, Region, Scalability, ScalabilityRequest};
use protocol::{Ending, Execution, Setup, SourceFile, Subject, Totals};

use crate::Findings;
use crate::options::{AnalysisOptions, CheckOptions};
use crate::outside::System;
use crate::session::{Grains, Session};
use crate::watch::{Watch, stop_as_fault};

/// What three runs of the program found.
struct Check {
    files: Vec<SourceFile>,
    /// Its ending is the first fault or stop of any run.
    report: RaceReport,
    totals: Totals,
    execution: Execution,
    scalability: Scalability,
}

/// Once one run has met the time limit, the others only sample the program.
const AFTER_A_STOP: Duration = Duration::from_secs(1);

pub fn check(options: &CheckOptions) -> Result<Findings> {
    let check = Check::run(&options.analysis)?;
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
    fn run(options: &AnalysisOptions) -> Result<Check> {
        // As in Cilkscale, a loop shows all the parallelism that it has.
        let grains = Grains { asked: options.grain, otherwise: Some(1) };
        let system = System::new(&options.program, options.time_limit);
        let Session { mut driver, program } = Session::open(&options.program, grains, system)?;
        let limit_after = |ending: &Ending| match ending {
            Ending::Stopped => options.time_limit.min(AFTER_A_STOP),
            _ => options.time_limit,
        };

        let mut report =
            driver.races(&program, &mut Watch::start("Checking for races", options.time_limit))?;
        let limit = limit_after(&report.ending);
        let setup = Setup::new(Subject::Program(program.clone()), options.cost, 1);
        let survey = driver.survey(&setup, &mut Watch::start("Measuring work and span", limit))?;
        let execution = survey.execution.expect("a program ran");

        let limit = limit.min(limit_after(&execution.ending));
        let request = ScalabilityRequest { program, workers: 1 };
        let scalability =
            driver.scalability(&request, &mut Watch::start("Measuring each line", limit))?;

        let endings = [&report.ending, &execution.ending, &scalability.ending];
        let first_bad = endings.into_iter().find(|it| !matches!(it, Ending::Exited(_)));
        let ending = first_bad.unwrap_or(&report.ending).clone();
        report.ending = stop_as_fault(ending, options.time_limit);
        let (files, totals) = (request.program.files, survey.totals);
        Ok(Check { files, report, totals, execution, scalability })
    }

    fn has_fault(&self) -> bool {
        matches!(self.report.ending, Ending::Fault { .. })
    }
}

fn row(region: &Region) -> Row<'_> {
    let Region { ref tag, work, span, burdened_span } = *region;
    Row { tag, work, span, burdened_span }
}
