//! Reads a table of timings, and fits Amdahl's law to one of its series.

use formats::timings::{self, Series};
use models::fit::{Fit, lab};
use protocol::timings::{FitReport, FitRequest};

/// A refusal starts in lower case, and names its line if it has one.
pub fn fit_timings(request: &FitRequest) -> Result<FitReport, String> {
    let timings::Timings { mut series, mut notes } = timings::read(&request.table.content)?;
    let has_two_counts = |series: &Series| series.runs.iter().any(|run| run.0 != series.runs[0].0);
    if !series.iter().all(has_two_counts) {
        notes.push("A series with only one number of workers is left out.".into());
        series.retain(has_two_counts);
    }
    let names = series.iter().map(|series| series.name.clone()).collect();
    let chosen = series.iter().find(|series| series.name == request.series).or(series.first());
    let (chosen, fit) = chosen
        .and_then(|series| Some((series, Fit::of(&series.runs)?)))
        .ok_or("a speedup needs times for at least two different numbers of workers")?;

    let fewest = fit.rows[0].workers;
    if fewest > 1 {
        notes.push(format!(
            "There is no run on one worker, so the speedup on {fewest} workers is assumed to be \
             {fewest}. Speedup, efficiency and Karp-Flatt rest on that; the two fits do not."
        ));
    }
    let (name, unit) = (chosen.name.clone(), chosen.unit.to_owned());
    let provenance = lab::provenance(&request.table.content);
    Ok(FitReport { names, name, unit, parallelism: chosen.parallelism, provenance, fit, notes })
}
