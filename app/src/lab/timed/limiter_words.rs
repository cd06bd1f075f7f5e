//! What "Why is it not faster?" says.

use charts::number::{counted, percent, short};
use models::gap::{Cause, Evidence, Gap};

use crate::experiment::Timings;

/// Where in the Lab the next experiment starts.
#[derive(Clone, Copy)]
pub enum Remedy {
    Lines,
    Schedules,
    Grains,
    Pins,
    Roofline,
    Speedup,
}

impl Remedy {
    pub fn label(self) -> &'static str {
        match self {
            Remedy::Lines => "Show the span by line",
            Remedy::Schedules => "Compare the schedules",
            Remedy::Grains => "Show time against grain",
            Remedy::Pins => "Compare before and after",
            Remedy::Roofline => "Show the Roofline",
            Remedy::Speedup => "Show the speedup",
        }
    }
}

pub fn title(cause: Option<Cause>) -> &'static str {
    match cause {
        Some(Cause::Span) => "Span",
        Some(Cause::Imbalance) => "Imbalance",
        Some(Cause::Overhead) => "Overhead",
        Some(Cause::Bandwidth) => "Bandwidth",
        None => "Nothing much",
    }
}

pub fn meaning(cause: Option<Cause>) -> &'static str {
    match cause {
        Some(Cause::Span) => "Too little is ready at once",
        Some(Cause::Imbalance) => "Work is ready, but badly shared",
        Some(Cause::Overhead) => "Being parallel makes more work",
        Some(Cause::Bandwidth) => "Memory cannot keep up",
        None => "Within 10% of linear speedup",
    }
}

pub fn obstacle(timings: &Timings) -> Option<&'static str> {
    if timings.most_workers().workers() == 1 {
        Some("This page can use only one core, so there is no parallel run to explain.")
    } else {
        timings
            .are_too_short()
            .then_some("These runs are too short to explain. Give the program a larger size.")
    }
}

pub fn doubt(timings: &Timings) -> Option<&'static str> {
    let compared = [&timings.serial, timings.one_worker(), timings.most_workers()];
    compared.iter().any(|timed| timed.spread().is_noisy()).then_some(
        "The times were unsteady, so this may describe your device’s other programs more than this one. Run it again.",
    )
}

pub fn headline(guess: Option<Cause>, gap: &Gap, evidence: &Evidence) -> String {
    let name = |cause: Option<Cause>| cause.map_or("nearly linear speedup", Cause::name);
    match gap.limiter() {
        limiter if limiter == guess => format!("As you predicted: {}.", name(limiter)),
        _ if guess == Some(Cause::Bandwidth) && gap.may_hide_bandwidth(evidence) => {
            "You predicted bandwidth, and may be right. Until you measure this device, below, it cannot be told from overhead.".into()
        }
        None => format!("You predicted {}, but little holds this run back.", name(guess)),
        limiter => format!("You predicted {}, but this run says {}.", name(guess), name(limiter)),
    }
}

pub fn summary(gap: &Gap, evidence: &Evidence) -> String {
    let Evidence { workers, serial, time, .. } = *evidence;
    let opening =
        format!("{workers} workers ran {}× as fast as the serial program", short(serial / time));
    match time < gap.ideal {
        true => format!("{opening}. More than {workers}× comes from more cache, or from noise."),
        false => {
            format!(
                "{opening}. Linear speedup, {workers}×, would save another {} ms.",
                short(gap.total())
            )
        }
    }
}

pub fn ideal(evidence: &Evidence) -> String {
    format!(
        "The serial program’s {} ms, shared by {} workers.",
        short(evidence.serial),
        evidence.workers
    )
}

pub fn evidence(cause: Cause, gap: &Gap, evidence: &Evidence, timings: &Timings) -> String {
    let run = timings.most_workers().median_sample();
    match cause {
        Cause::Span => format!(
            "The parallelism is {}, so the critical path takes about {} ms.",
            short(evidence.parallelism),
            short(evidence.span_time())
        ),
        Cause::Imbalance => {
            let working = || run.workers.iter().map(|worker| worker.working_milliseconds);
            format!(
                "Workers had nothing to do for {} of their time. What the span and the steals cannot explain counts here. The busiest worked for {} ms, and the least busy for {} ms.",
                percent(evidence.not_working / (evidence.time * f64::from(evidence.workers))),
                short(working().fold(0.0, f64::max)),
                short(working().fold(f64::INFINITY, f64::min)),
            )
        }
        Cause::Overhead => format!(
            "{:.1} ms for spawns, since one worker takes {}× the serial time; {:.1} ms for {}; and {:.1} ms because the same work ran slower side by side.",
            gap.spawning,
            short(evidence.one_worker / evidence.serial),
            gap.stealing,
            counted(run.steals(), "steal"),
            gap.interference,
        ),
        Cause::Bandwidth => match evidence.memory_floor {
            Some(floor) => format!("Main memory needs at least {} ms to move the data.", short(floor)),
            None => "Not known without this device’s bandwidth. Any loss to it is counted as work that ran slower.".into(),
        },
    }
}

pub fn next_experiment(gap: &Gap, timings: &Timings) -> (&'static str, Remedy) {
    let is_mostly = |part: f64| part >= gap.lost_to(Cause::Overhead) / 2.0;
    match gap.limiter() {
        None => (
            "More speed must now come from less work, or from more cores. See how far the prediction keeps rising.",
            Remedy::Speedup,
        ),
        Some(Cause::Span) => (
            "Find the line with the largest share of the span, and make it parallel or cut it finer. No schedule can help.",
            Remedy::Lines,
        ),
        Some(Cause::Imbalance) => (
            "Keep the program, and change only how its loops are shared out. If every schedule does as badly, another program is probably taking a core.",
            Remedy::Schedules,
        ),
        Some(Cause::Overhead) if is_mostly(gap.spawning) && timings.grains.is_empty() => (
            "Pin this run, add a serial base case so that small calls do not spawn, and run it again. One worker should come close to the serial time.",
            Remedy::Pins,
        ),
        Some(Cause::Overhead) if is_mostly(gap.spawning) => (
            "Raise the grain of the timed size, until one worker comes close to the serial time.",
            Remedy::Grains,
        ),
        Some(Cause::Overhead) if is_mostly(gap.stealing) => (
            "Pin this run, and put more work between one sync and the next. The steals should fall.",
            Remedy::Pins,
        ),
        Some(Cause::Overhead) => (
            "The workers slow each other down. Look for a lock, malloc, a cache line that they all write, or heavy traffic to memory. Two logical cores on one physical core, or another program, look the same.",
            Remedy::Roofline,
        ),
        Some(Cause::Bandwidth) => (
            "Do more with each byte while it is in the cache, by tiling or by fusing loops. More workers will not help.",
            Remedy::Roofline,
        ),
    }
}
