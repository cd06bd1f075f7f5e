//! Click a critical path. Any tied one is right.

use std::sync::Arc;

use models::StrandId;
use models::graph::Graph;
use protocol::course::{Assessment, Attempt, Input};

use super::{Key, Posed, Posing, board, right, unclear, wrong};
use crate::course::{Flaw, Scope};

const MOST_STRANDS: usize = 64;

struct LongestPaths(Arc<Graph>);

pub(super) fn pose<'a>(Posing { scope, .. }: &mut Posing) -> Result<Posed<'a>, Flaw> {
    let graph = scope.examine(&scope.own_setup()?)?.graph.clone();
    let count = graph.strand_count();
    if count > MOST_STRANDS {
        return Err(format!("{count} strands are too many to click; keep to {MOST_STRANDS}").into());
    }
    let path = graph.critical_path();
    let names: Vec<_> = path.iter().map(|&strand| graph.name(strand)).collect();
    scope.words.insert("path", names.join(" → "));
    Ok((Input::Path(board(&graph)), Attempt::Path(path), Box::new(LongestPaths(graph))))
}

impl Key for LongestPaths {
    fn assess(&self, attempt: &Attempt, _: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let (Attempt::Path(chosen), graph) = (attempt, &self.0) else { return Ok(None) };
        if chosen.iter().any(|strand| !graph.strands().contains(strand)) {
            return Ok(None);
        }
        let path: Vec<_> = graph.order().iter().copied().filter(|it| chosen.contains(it)).collect();
        Ok(Some(assess_path(graph, &path)))
    }
}

fn assess_path(graph: &Graph, path: &[StrandId]) -> Assessment {
    let (Some(&first), Some(&last)) = (path.first(), path.last()) else {
        return unclear("Choose the strands along a path first.");
    };
    let length: u64 = path.iter().map(|&strand| graph.cost(strand)).sum();
    let gap = path.windows(2).find(|pair| !graph.successors(pair[0]).contains(&pair[1]));
    if graph.is_critical_path(path) {
        right(&format!("Its length is {length}, and no path is longer."))
    } else if let Some(&[from, to]) = gap {
        let (from, to) = (graph.name(from), graph.name(to));
        wrong(&format!("That is not one path: no arrow leads from {from} to {to}."))
    } else if !graph.predecessors(first).is_empty() {
        wrong(&format!("That path can be longer: something comes before {}.", graph.name(first)))
    } else if !graph.successors(last).is_empty() {
        wrong(&format!("That path can be longer: something comes after {}.", graph.name(last)))
    } else {
        wrong(&format!("That path has length {length}, and there is a longer one."))
    }
}
