//! The real runs that are on the chart. Earlier ones stay, so that a change can be seen to move it.

use crate::timing::Timed;

const MOST_KEPT: usize = 5;

/// Adds a run, in place of any of the same program on as many workers.
pub fn keep(kept: &mut Vec<Timed>, new: Timed) {
    kept.retain(|old| old.workers() != new.workers() || !old.is_of(&new.contender.program));
    if kept.len() == MOST_KEPT {
        kept.remove(0);
    }
    kept.push(new);
}

/// For each run, its workers and whatever else tells it from the others.
pub fn labels(kept: &[Timed]) -> Vec<String> {
    let mut versions = Vec::new();
    for files in kept.iter().map(|timed| &timed.contender.program.files) {
        if !versions.contains(&files) {
            versions.push(files);
        }
    }
    let label = |timed: &Timed| {
        let version = versions.iter().position(|&files| *files == timed.contender.program.files);
        let version = version.filter(|_| versions.len() > 1).map(|at| format!("Code {}", at + 1));
        let others = || kept.iter().flat_map(|other| &other.sliders);
        let varied = timed.sliders.iter().filter(|slider| {
            others().any(|other| other.name == slider.name && other.value != slider.value)
        });
        let varied = varied.map(|slider| format!("{} = {}", slider.name, slider.value));
        let parts = version.into_iter().chain(varied).chain([format!("P = {}", timed.workers())]);
        parts.collect::<Vec<_>>().join(", ")
    };
    kept.iter().map(label).collect()
}
