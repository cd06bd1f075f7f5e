//! The reasons to distrust a set of times, each with what to do about it.

use charts::number::{counted, short};

use super::Timed;
use super::conditions::Conditions;

/// Below this, waking the workers and the odd interruption take a large share of the time.
pub const SHORTEST_USEFUL_MILLISECONDS: f64 = 10.0;
/// A time should be at least this many steps of the clock.
const FEWEST_TICKS: f64 = 50.0;

pub fn caveats(results: &[Timed]) -> Vec<String> {
    caveats_under(Conditions::here(), results)
}

fn caveats_under(conditions: Conditions, results: &[Timed]) -> Vec<String> {
    let all = [
        hidden_tab(results),
        coarse_clock(conditions.tick_milliseconds, results),
        too_many_workers(conditions.cores, results),
        too_short(results),
        changing_output(results),
        noise(results),
        outliers(results),
    ];
    all.into_iter().flatten().collect()
}

fn hidden_tab(results: &[Timed]) -> Option<String> {
    let hidden = results.iter().flat_map(|it| &it.samples).filter(|it| it.was_hidden).count();
    (hidden > 0).then(|| {
        format!(
            "This tab was hidden during {}. A browser gives a hidden tab less of the processor, \
             so time it again and stay here.",
            counted(hidden as u64, "run")
        )
    })
}

fn coarse_clock(tick: f64, results: &[Timed]) -> Option<String> {
    let shortest = results.iter().map(Timed::median).reduce(f64::min)?;
    (shortest < FEWEST_TICKS * tick).then(|| {
        format!(
            "This browser’s clock moves in steps of {} ms, which is coarse for a time of {} ms. \
             A run should last at least {} ms.",
            short(tick),
            short(shortest),
            short(FEWEST_TICKS * tick)
        )
    })
}

fn too_many_workers(cores: u32, results: &[Timed]) -> Option<String> {
    let most = results.iter().filter_map(|it| it.contender.workers).max()?;
    (most > cores).then(|| {
        format!(
            "{most} workers are more than the {} that this page can use. The extra workers only \
             take turns, and one that is paused can hold up the rest.",
            counted(cores.into(), "core")
        )
    })
}

fn too_short(results: &[Timed]) -> Option<String> {
    let longest = results.iter().map(Timed::median).reduce(f64::max)?;
    (longest < SHORTEST_USEFUL_MILLISECONDS).then(|| {
        "These runs are too short to time well. Give the program a larger size: a slider with a \
         large value, or in the Lab arguments for timed runs, under More."
            .into()
    })
}

/// Different programs may well print different things, so only runs of the same one are compared.
fn changing_output(results: &[Timed]) -> Option<String> {
    let differs = |one: &Timed| {
        let is_unlike = |other: &Timed| {
            other.contender.program == one.contender.program && other.output != one.output
        };
        one.other_output.is_some() || results.iter().any(is_unlike)
    };
    results.iter().any(differs).then(|| {
        "The runs did not all print the same. Unless the program prints times, it may have a race."
            .into()
    })
}

fn noise(results: &[Timed]) -> Option<String> {
    let is_long = |timed: &&Timed| timed.median() >= SHORTEST_USEFUL_MILLISECONDS;
    let noisy = results.iter().filter(is_long).find(|timed| timed.spread().is_noisy())?;
    Some(format!(
        "The times are unsteady: “{}” took {} ms. Close other programs, and time it again.",
        noisy.contender.label,
        noisy.range()
    ))
}

fn outliers(results: &[Timed]) -> Option<String> {
    let (mut slow, mut fast) = (0, 0);
    for timed in results {
        let spread = timed.spread();
        for sample in timed.samples.iter().filter(|it| spread.is_outlier(it.milliseconds)) {
            *(if sample.milliseconds > spread.median { &mut slow } else { &mut fast }) += 1;
        }
    }
    let reason = match (slow, fast) {
        (0, 0) => return None,
        (_, 0) => "A slow run usually lost a core to another program.",
        _ => "A fast run suggests that something held the others back.",
    };
    Some(format!(
        "{}, kept and drawn hollow among the samples. {reason}",
        counted(slow + fast, "outlier")
    ))
}

#[cfg(test)]
mod tests {
    use protocol::Program;

    use super::*;
    use crate::timing::{Contender, Sample};

    const QUIET: Conditions = Conditions { cores: 4, tick_milliseconds: 0.005 };

    fn timed(workers: u32, times: &[f64]) -> Timed {
        let sample =
            |&milliseconds| Sample { milliseconds, workers: Vec::new(), was_hidden: false };
        Timed {
            contender: Contender::on("A", Program::default(), workers),
            sliders: Vec::new(),
            arguments: Vec::new(),
            samples: times.iter().map(sample).collect(),
            output: String::new(),
            other_output: None,
        }
    }

    #[track_caller]
    fn check(conditions: Conditions, results: &[Timed], expected: &str) {
        let found = caveats_under(conditions, results);
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
    }

    #[test]
    fn each_trouble_has_its_own_caveat() {
        let good = timed(4, &[30.0, 31.0, 29.0, 30.5, 32.0]);
        assert!(caveats_under(QUIET, std::slice::from_ref(&good)).is_empty());

        let mut hidden = good.clone();
        hidden.samples[1].was_hidden = true;
        check(QUIET, &[hidden], "hidden during 1 run");
        check(QUIET, &[timed(8, &[30.0])], "8 workers are more than the 4 cores");
        check(QUIET, &[timed(2, &[30.0, 40.0, 50.0])], "“A” took 30–50 ms");
        check(QUIET, &[timed(2, &[3.0])], "too short");
        check(QUIET, &[timed(2, &[30.0, 31.0, 90.0, 30.5, 32.0])], "1 outlier");
        check(QUIET, &[good.clone(), Timed { output: "7".into(), ..good.clone() }], "race");
        check(Conditions { tick_milliseconds: 1.0, ..QUIET }, &[good], "steps of 1 ms");
    }
}
