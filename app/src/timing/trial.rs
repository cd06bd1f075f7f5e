//! Builds each contender, and then runs them in turn, round after round.
//!
//! A device speeds up and slows down as it warms and as other programs wake. Taking turns spreads
//! that over all the contenders, so that their ratios hold even when their times drift.

use protocol::run::{Run, RunRequest};
use protocol::{Build, BuildRequest, Ending, Execution, Flavour, Reply, Request};

use super::conditions::HiddenWatch;
use super::{Contender, Sample, Tick, Timed};
use crate::engine::Asker;
use crate::engine::runner::{self, RunError};
use crate::experiment::ask_for;

/// How often each contender is timed. It is odd, so that the median is a real run.
pub const REPEATS: u32 = 5;

/// The results are in the order of the contenders. The runner warms each up before its first run.
pub async fn time(
    asker: Asker,
    contenders: &[Contender],
    repeats: u32,
    report: &dyn Fn(Tick),
) -> Result<Vec<Timed>, RunError> {
    time_by_rounds(asker, contenders, repeats, report, &|_| {}).await
}

/// `show` gets the results so far after each round, so that a stop loses only a part of one.
pub async fn time_by_rounds(
    asker: Asker,
    contenders: &[Contender],
    repeats: u32,
    report: &dyn Fn(Tick),
    show: &dyn Fn(&[Timed]),
) -> Result<Vec<Timed>, RunError> {
    let (mut requests, mut results) = (Vec::new(), Vec::new());
    for contender in contenders {
        let (request, timed) = prepare(asker, contender).await?;
        requests.push(request);
        results.push(timed);
    }
    let (mut done, total) = (0, repeats * contenders.len() as u32);
    for round in 0..repeats {
        for (request, timed) in requests.iter().zip(&mut results) {
            let label = &timed.contender.label;
            let verb = if round == 0 { "Warming up and timing" } else { "Timing" };
            report(Tick { label: format!("{verb} “{label}”"), done, total });
            let watch = HiddenWatch::start();
            let run = runner::run(request.clone()).await?;
            ended_well(&run.execution, &format!("The timed run “{label}”"))?;
            keep(timed, run, watch.was_hidden());
            done += 1;
        }
        show(&results);
    }
    Ok(results)
}

/// Compiles one flavour, and gives a request that runs it.
pub async fn build(
    asker: Asker,
    contender: &Contender,
    flavour: Flavour,
) -> Result<(RunRequest, Build), RunError> {
    let (program, loops) = (contender.program.clone(), contender.loops);
    let request = BuildRequest { loops, ..BuildRequest::new(program, vec![flavour]) };
    let build = ask_for(asker, Request::Build(request), |reply| match reply {
        Reply::Build(build) => Some(build),
        _ => None,
    });
    let mut build = build.await.map_err(|failure| RunError::Failed(failure.reason()))?;
    let request = RunRequest {
        image: build.images.pop().unwrap_or_default(),
        arguments: build.arguments.clone(),
        stdin: contender.program.stdin.clone(),
        workers: contender.workers.unwrap_or(1),
        publishes_all: contender.publishes_all,
        ..RunRequest::default()
    };
    Ok((request, build))
}

/// A status other than 0 passes, since many programs return their result from `main`.
pub fn ended_well(execution: &Execution, subject: &str) -> Result<(), RunError> {
    match &execution.ending {
        Ending::Exited(_) => Ok(()),
        Ending::Stopped => Err(RunError::Stopped),
        Ending::Fault { message, place } => {
            let line = place
                .filter(|place| place.line > 0)
                .map(|place| format!(" at line {}", place.line));
            Err(RunError::Failed(format!(
                "{subject} crashed{}: {message}",
                line.unwrap_or_default()
            )))
        }
    }
}

async fn prepare(asker: Asker, contender: &Contender) -> Result<(RunRequest, Timed), RunError> {
    let flavour = if contender.workers.is_some() { Flavour::Parallel } else { Flavour::Serial };
    let (request, Build { sliders, arguments, .. }) = build(asker, contender, flavour).await?;
    let timed = Timed {
        contender: contender.clone(),
        sliders,
        arguments,
        samples: Vec::new(),
        output: String::new(),
        other_output: None,
    };
    Ok((RunRequest { warm_up: true, ..request }, timed))
}

fn keep(timed: &mut Timed, run: Run, was_hidden: bool) {
    let Run { execution, milliseconds, workers, .. } = run;
    if timed.samples.is_empty() {
        timed.output = execution.output;
    } else if execution.output != timed.output {
        timed.other_output.get_or_insert(execution.output);
    }
    timed.samples.push(Sample { milliseconds, workers, was_hidden });
}
