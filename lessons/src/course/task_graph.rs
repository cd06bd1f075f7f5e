//! Small task graphs: written out, or drawn at random.

use std::ops::Range;

use models::StrandId;
use models::graph::Task;
use protocol::TaskGraph;

use super::random::Random;
use super::source::RandomGraph;
use super::{Flaw, Scope};

/// A random graph's tasks are named by the letters.
const MOST_RANDOM_TASKS: u32 = 26;
const LONGEST_RUN: u32 = 1000;

/// Reads chains such as `A:3 -> B t1..4:2 -> C`, one on each line or between semicolons.
pub(super) fn parse(text: &str) -> Result<TaskGraph, String> {
    let mut graph = TaskGraph { tasks: Vec::new(), edges: Vec::new() };
    for chain in text.split([';', '\n']).filter(|chain| !chain.trim().is_empty()) {
        let mut earlier: Vec<StrandId> = Vec::new();
        for group in chain.split("->") {
            let mut tasks = Vec::new();
            for word in group.split_whitespace() {
                tasks.extend(mention(&mut graph, word)?);
            }
            if tasks.is_empty() {
                return Err(format!("an arrow in `{}` lacks a task", chain.trim()));
            }
            for &from in &earlier {
                graph.edges.extend(tasks.iter().map(|&to| (from, to)));
            }
            earlier = tasks;
        }
    }
    Ok(graph)
}

pub(super) fn find_tasks(graph: &TaskGraph, names: &str) -> Result<Vec<StrandId>, String> {
    let find = |name| position(graph, name).ok_or_else(|| format!("there is no task `{name}`"));
    names.split_whitespace().map(find).collect()
}

/// Layers between one first task and one last. Every task lies on a path from one to the other.
pub(super) fn random(shape: &RandomGraph, scope: &Scope) -> Result<TaskGraph, Flaw> {
    let count: u32 = scope.whole(&shape.tasks)?;
    let (width, most_cost): (usize, usize) =
        (scope.whole(&shape.width)?, scope.whole(&shape.most_cost)?);
    if !(3..=MOST_RANDOM_TASKS).contains(&count) || width < 2 || most_cost < 1 {
        let advice =
            format!("give 3 to {MOST_RANDOM_TASKS} tasks, a width from 2 and a cost from 1");
        return Err(shape.tasks.flaw(advice));
    }
    let mut random = Random::new(scope.graph_seed);
    let mut task =
        |letter: char| Task { name: letter.to_string(), cost: 1 + random.below(most_cost) as u64 };
    let tasks = ('A'..='Z').take(count as usize).map(&mut task).collect();
    let mut edges = Vec::new();
    let mut above = 0..1;
    while above.end < count {
        let size = (2 + random.below(width - 1) as u32).min(count - 1 - above.end).max(1);
        let below = above.end..above.end + size;
        join_layers(above, below.clone(), &mut random, &mut edges);
        above = below;
    }
    Ok(TaskGraph { tasks, edges })
}

/// Walks along both layers from left to right, so that no two edges cross.
fn join_layers(
    above: Range<StrandId>,
    below: Range<StrandId>,
    random: &mut Random,
    edges: &mut Vec<(StrandId, StrandId)>,
) {
    let last = (above.end - 1, below.end - 1);
    let mut edge = (above.start, below.start);
    edges.push(edge);
    while edge != last {
        let (down, across) = *random.pick(&[(1, 0), (0, 1), (1, 1), (1, 1)]).unwrap_or(&(1, 1));
        let next = ((edge.0 + down).min(last.0), (edge.1 + across).min(last.1));
        if next != edge {
            edge = next;
            edges.push(edge);
        }
    }
}

fn mention(graph: &mut TaskGraph, word: &str) -> Result<Vec<StrandId>, String> {
    let (name, cost) = word.split_once(':').map_or((word, None), |(name, cost)| (name, Some(cost)));
    let cost = cost.map(|cost| cost.parse::<u64>().ok().filter(|&cost| cost > 0));
    let mut tasks = Vec::new();
    for name in expand(name).ok_or_else(|| format!("`{word}` is no task, or run such as t1..8"))? {
        let task = position(graph, &name).unwrap_or_else(|| {
            graph.tasks.push(Task { name, cost: 1 });
            graph.tasks.len() as StrandId - 1
        });
        if let Some(cost) = cost {
            graph.tasks[task as usize].cost =
                cost.ok_or_else(|| format!("the cost in `{word}` is no whole number above 0"))?;
        }
        tasks.push(task);
    }
    Ok(tasks)
}

fn expand(name: &str) -> Option<Vec<String>> {
    let Some((first, last)) = name.split_once("..") else {
        let is_plain = |letter: char| letter.is_alphanumeric() || "_()+*[]'".contains(letter);
        return (!name.is_empty() && name.chars().all(is_plain)).then(|| vec![name.to_owned()]);
    };
    let stem = first.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let numbers = first[stem.len()..].parse::<u32>().ok()?..=last.parse().ok()?;
    let is_usable = !numbers.is_empty() && *numbers.end() <= LONGEST_RUN;
    is_usable.then(|| numbers.map(|number| format!("{stem}{number}")).collect())
}

fn position(graph: &TaskGraph, name: &str) -> Option<StrandId> {
    graph.tasks.iter().position(|task| task.name == name).map(|index| index as StrandId)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_chains_groups_and_runs() {
        let graph = parse("A:3 -> t1..2:2 -> Z\n t2 -> B; B:5").unwrap();
        let tasks: Vec<_> = graph.tasks.iter().map(|task| (&task.name[..], task.cost)).collect();
        assert_eq!(tasks, [("A", 3), ("t1", 2), ("t2", 2), ("Z", 1), ("B", 5)]);
        assert_eq!(graph.edges, [(0, 1), (0, 2), (1, 3), (2, 3), (2, 4)]);
        assert_eq!(find_tasks(&graph, "B A"), Ok(vec![4, 0]));
    }

    #[test]
    fn refuses_what_it_cannot_read() {
        for text in ["A ->", "A:x", "A:0", "t3..1", "t..4", "A > B", "A, B"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
