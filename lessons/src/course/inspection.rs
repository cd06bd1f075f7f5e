//! What the race detector and the profiler know of a setup.

use protocol::inspection::{LineShare, RaceReport, ScalabilityRequest};
use protocol::{Ending, Program, Setup};

use super::Scope;
use super::scope::MOST_OPERATIONS;

impl Scope<'_> {
    /// Fails with a sentence if the program misuses memory.
    pub(super) fn check_without_fault(&self, setup: &Setup) -> Result<RaceReport, String> {
        let report = self.check(setup)?;
        report.ending.fault_sentence().map_or(Ok(report), Err)
    }

    pub(super) fn check(&self, setup: &Setup) -> Result<RaceReport, String> {
        self.bench.borrow_mut().check(program_of(setup)?, MOST_OPERATIONS)
    }

    /// `None` if the name is none of theirs. Each takes a run of its own, so none is made early.
    pub(super) fn inspected_fact(&self, name: &str, setup: &Setup) -> Result<Option<f64>, String> {
        let check = || self.check(setup);
        let first_race = || check()?.races.into_iter().next().ok_or("there is no race".to_owned());
        let top_line = |share: fn(&LineShare) -> u64| -> Result<u32, String> {
            let top = self.line_shares(setup)?.into_iter().max_by_key(share);
            Ok(top.ok_or("no line ran")?.place.line)
        };
        let value = match name {
            "races" => check()?.races.len() as u32,
            "race_first_line" => first_race()?.first.place.line,
            "race_second_line" => first_race()?.second.place.line,
            "fault_line" => match check()?.ending {
                Ending::Fault { place: Some(place), .. } => place.line,
                _ => 0,
            },
            "top_work_line" => top_line(|line| line.work)?,
            "top_span_line" => top_line(|line| line.span)?,
            "ideal_bytes" => {
                // This fails for a program that never ends, which the cache model would wait for.
                self.examine(setup)?;
                return Ok(Some(self.bench.borrow_mut().ideal_bytes(program_of(setup)?)? as f64));
            }
            "printed" => return first_number(self.examine(setup)?.output()).map(Some),
            "printed_if_stolen" => return first_number(&check()?.output).map(Some),
            _ => return self.share_of_line(name, setup),
        };
        Ok(Some(value.into()))
    }

    /// Reads a name such as `span_share_12`.
    fn share_of_line(&self, name: &str, setup: &Setup) -> Result<Option<f64>, String> {
        let (part, number): (fn(&LineShare) -> u64, _) = match name.split_once("_share_") {
            Some(("work", number)) => (|line| line.work, number),
            Some(("span", number)) => (|line| line.span, number),
            _ => return Ok(None),
        };
        let lines = self.line_shares(setup)?;
        let line = lines.iter().find(|line| number.parse() == Ok(line.place.line));
        let line = line.ok_or_else(|| format!("line {number} does no work in the region"))?;
        Ok(Some(part(line) as f64 / lines.iter().map(part).sum::<u64>() as f64))
    }

    fn line_shares(&self, setup: &Setup) -> Result<Vec<LineShare>, String> {
        // This fails for a program that never ends, which the profiler would wait for.
        self.examine(setup)?;
        let (program, workers) = (program_of(setup)?.clone(), setup.schedule.workers);
        Ok(self.bench.borrow_mut().profile(&ScalabilityRequest { program, workers })?.lines)
    }
}

fn first_number(output: &str) -> Result<f64, String> {
    let number = output.split_whitespace().find_map(|word| word.parse().ok());
    number.ok_or_else(|| "the program prints no number".to_owned())
}

fn program_of(setup: &Setup) -> Result<&Program, String> {
    setup.program().ok_or_else(|| "a task graph has no races and no lines".to_owned())
}
