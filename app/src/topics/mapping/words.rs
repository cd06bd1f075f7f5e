//! The reason for each choice, as sentences.

use charts::number::{counted, grouped, percent, short};
use models::mapping::choice::{Candidate, Choice};
use models::mapping::cost::Estimate;
use models::mapping::experiment::{Record, Step, Strategy};
use models::mapping::runtime::{Effort, Reason};
use models::mapping::{Placement, Platform};

pub fn time(seconds: f64) -> String {
    with_prefix(seconds, "s")
}

pub fn energy(joules: f64) -> String {
    with_prefix(joules, "J")
}

/// `12% longer`, `3.5 times as long` or `4% shorter`.
pub fn against(seconds: f64, other: f64) -> String {
    match seconds / other {
        ratio if ratio >= 2.0 => format!("{} times as long", short(ratio)),
        ratio if ratio >= 1.005 => format!("{:.0}% longer", 100.0 * (ratio - 1.0)),
        ratio if ratio > 0.995 => "the same time".into(),
        ratio => format!("{:.0}% shorter", 100.0 * (1.0 - ratio)),
    }
}

pub fn switches(count: u32) -> String {
    format!("{count} switch{}", if count == 1 { "" } else { "es" })
}

pub fn placement(platform: &Platform, placement: &Placement) -> String {
    if !placement.units.is_split() {
        return platform.name(placement.units);
    }
    let part =
        |unit: usize| format!("{} {}", platform.units[unit].name, percent(placement.shares[unit]));
    placement.units.iter().map(part).collect::<Vec<_>>().join(" + ")
}

pub fn strategy(platform: &Platform, strategy: Strategy) -> String {
    match strategy {
        Strategy::Only(unit) => format!("Only {}", platform.units[unit].name),
        Strategy::FixedSplit { faster, slower, share } => {
            let split = Placement::split([(faster, share), (slower, 1.0 - share)]);
            format!("Fixed split: {}", placement(platform, &split))
        }
        Strategy::Adaptive => "Adaptive".into(),
    }
}

pub fn verdict(platform: &Platform, choice: &Choice, candidate: &Candidate) -> String {
    let limit = limit(&candidate.estimate);
    match candidate.dominated_by {
        _ if candidate == choice.winner() => format!("Chosen. Mostly {limit}"),
        Some(other) => {
            let other = platform.name(choice.candidates[other].placement.units);
            format!("Dominated by {other}. Mostly {limit}")
        }
        None => format!("On the front, but outscored. Mostly {limit}"),
    }
}

pub fn decision(platform: &Platform, operator: &str, step: &Step, record: &Record) -> String {
    let (name, here) = (|units| platform.name(units), platform.name(record.units));
    let reason = match record.reason {
        Reason::Fixed | Reason::First => format!("goes to {here}, which ranks first"),
        Reason::FirstSmall => {
            format!("is its first task below the floor. It goes to {here}, as later ones will")
        }
        Reason::Small => format!("is below the floor, and goes to {here} with no decision"),
        Reason::AlreadyBest => format!("stays on {here}, which ranks first"),
        Reason::Switched { from, gain } => {
            format!("switches from {} to {here}, for a gain of {}", name(from), percent(gain))
        }
        Reason::Moved { from } => {
            format!("moves to {here}, as {} cannot share a task of this size", name(from))
        }
        Reason::BelowThreshold { better, gain, threshold } => format!(
            "stays on {here}: {} would gain {}, and the threshold is {}",
            name(better),
            percent(gain),
            percent(threshold)
        ),
        Reason::NotWorthSwitching { better, lost, cost } => format!(
            "stays on {here}: that has lost {} so far, and moving to {} costs {}",
            time(lost),
            name(better),
            time(cost)
        ),
        Reason::CoolingDown { better, decisions_left } => format!(
            "stays on {here} although {} ranks first: it is cooling down for another {}",
            name(better),
            counted(u64::from(decisions_left) + 1, "decision")
        ),
    };
    let source = if record.effort == Effort::Lookup { " The ranking was cached." } else { "" };
    format!("{operator} of {} items {reason}.{source}", grouped(step.shape.items.into()))
}

fn limit(estimate: &Estimate) -> &'static str {
    if estimate.fill + estimate.dispatch > estimate.busy() {
        "start-up"
    } else if estimate.compute >= estimate.transfer {
        "compute"
    } else {
        "transfer"
    }
}

fn with_prefix(value: f64, unit: &str) -> String {
    let prefixes = [(1.0, ""), (1e-3, "m"), (1e-6, "µ")];
    let fitting = prefixes.into_iter().find(|(worth, _)| value >= worth * 0.9995);
    let (worth, prefix) = fitting.unwrap_or(if value > 0.0 { (1e-9, "n") } else { (1e-6, "µ") });
    format!("{}\u{a0}{prefix}{unit}", short(value / worth))
}
