//! One access, in words.

use charts::number::{counted, grouped};
use models::cache::{Access, Catalogue, Cause, Effect, Outcome};

use super::steps::Shown;

pub fn of(Shown { report, frame }: &Shown) -> String {
    let Some(access) = frame.access else {
        return match report.summary.accesses() {
            0 => {
                "No access was counted. Plain variables stay in registers, so try an array.".into()
            }
            count => format!("The caches start empty. Accesses to come: {}.", grouped(count)),
        };
    };
    let catalogue = &report.catalogue;
    let doer = match catalogue.origins.get(access.origin as usize).map(|origin| origin.cause) {
        _ if report.summary.workers.len() > 1 => format!("Worker {}", access.worker),
        Some(Cause::Line(place)) => format!("Source line {}", place.line),
        _ => "The processor".to_owned(),
    };
    let verb = if access.is_write { "writes" } else { "reads" };
    let mut clauses = Vec::new();
    for effect in &frame.effects {
        clauses.push(match *effect {
            Effect::Looked { level, outcome: Outcome::Hit } => format!("a hit in L{}", level + 1),
            Effect::Looked { level, outcome } => {
                format!("a {} miss in L{}", outcome.name(), level + 1)
            }
            Effect::Evicted { level: 0, address, is_dirty } => {
                let action = if is_dirty { "writes back and evicts" } else { "evicts" };
                format!("which {action} {}", line_name(catalogue, address))
            }
            _ => continue,
        });
    }
    let invalidated = frame.effects.iter().filter(|it| matches!(it, Effect::Invalidated { .. }));
    let ending = match invalidated.count() {
        0 => String::new(),
        count => format!(" It invalidates {}.", counted(count as u64, "other line")),
    };
    format!("{doer} {verb} {}: {}.{ending}", target(catalogue, access), clauses.join(", "))
}

/// What the source calls the start of a line. A trace has only addresses.
pub fn line_name(catalogue: &Catalogue, address: u64) -> String {
    match catalogue.array_at(address).map(|index| &catalogue.arrays[index as usize]) {
        Some(array) if array.is_indexed => array.name_at(address),
        _ => format!("{address:#x}"),
    }
}

fn target(catalogue: &Catalogue, access: Access) -> String {
    let origin = catalogue.origins.get(access.origin as usize);
    match origin.map(|origin| (origin.cause, &catalogue.arrays[origin.array as usize])) {
        Some((Cause::Line(_), array)) => array.name_at(access.address),
        _ => format!("{:#x}", access.address),
    }
}
