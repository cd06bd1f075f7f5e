//! What a reader would otherwise misread in the figures on screen.

use charts::number::{counted, grouped};
use leptos::prelude::*;
use models::graph::CostModel;
use models::simulate::Policy;

use super::session::Session;
use super::state::RunTab;

#[derive(Clone, PartialEq)]
pub struct Caveat {
    pub heading: &'static str,
    pub text: String,
}

pub fn caveat(session: Session) -> Option<Caveat> {
    match session.run_tab.get() {
        RunTab::Measured => ignored_policy(session),
        RunTab::Simulated => costly_spawns(session),
    }
}

fn ignored_policy(session: Session) -> Option<Caveat> {
    let policy = session.simulation.pictures.with_drawing(|drawing| drawing.policy)?;
    let is_alike =
        matches!(policy, Policy::StealContinuations | Policy::StealContinuationsOwnerWaits);
    (!is_alike).then(|| match policy.deals_chunks() {
        true => Caveat {
            heading: "This replay steals continuations.",
            text: format!("The timed runs, below, follow “{}”.", policy.title()),
        },
        false => Caveat {
            heading: "Real workers steal continuations.",
            text: format!("“{}” is only simulated.", policy.title()),
        },
    })
}

/// A program that the reader brings often does next to nothing between its spawns. The built-in
/// examples have suggestions of their own.
fn costly_spawns(session: Session) -> Option<Caveat> {
    let picture = session.simulation.pictures.last_good()?;
    let (totals, drawing) = (picture.totals?, picture.drawing.as_ref()?);
    let spawn_cost = u64::from(picture.source.settings().spawn_cost);
    let work_per_spawn = totals.work.checked_div(totals.spawns)?;
    let attainable = totals.parallelism().min(drawing.workers.into());
    let is_held_back = totals.cost == CostModel::Operations
        && drawing.policy.has_deques()
        && work_per_spawn < 2 * spawn_cost
        && drawing.speedup < 0.7 * attainable;
    let is_edited = || session.state.read().draft.files != session.entry.original().files;
    let remedy =
        if picture.report.grain.is_some() { "a larger grain" } else { "a serial base case" };
    (is_held_back && !session.simulation.has_errors() && is_edited()).then(|| Caveat {
        heading: "Low speedup?",
        text: format!(
            "Each spawn costs {} for only {} of work. Try {remedy}, or unit cost under More.",
            grouped(spawn_cost),
            counted(work_per_spawn, "operation"),
        ),
    })
}
