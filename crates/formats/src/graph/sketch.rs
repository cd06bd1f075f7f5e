//! A graph as plain lists that can be edited, and written as DOT.

use std::fmt::Write;

use models::StrandId;
use models::graph::{Graph, Measure};
use rustc_hash::FxHashSet;

use super::amount::Amount;
use super::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub names: Vec<String>,
    pub edges: Vec<(StrandId, StrandId)>,
    /// As they are written: `3 d`.
    costs: Vec<String>,
    measure: Measure,
}

const KEYWORDS: [&str; 6] = ["node", "edge", "graph", "digraph", "subgraph", "strict"];

impl Sketch {
    pub fn of(graph: &Graph) -> Sketch {
        Sketch {
            names: graph.strands().map(|task| graph.name(task)).collect(),
            edges: graph.edges().collect(),
            costs: graph.strands().map(|task| graph.unit().text(graph.cost(task))).collect(),
            measure: graph.unit().measure,
        }
    }

    /// It costs 1, and has the first of the names A, B, … Z, A2, B2, … that is free.
    pub fn add_task(&mut self) -> StrandId {
        let taken: FxHashSet<&str> = self.names.iter().map(String::as_str).collect();
        let mut names = (1..).flat_map(|round| {
            let suffix = if round == 1 { String::new() } else { round.to_string() };
            ('A'..='Z').map(move |letter| format!("{letter}{suffix}"))
        });
        let name = names.find(|name| !taken.contains(name.as_str())).unwrap_or_default();
        self.names.push(name);
        self.costs.push(self.in_own_measure("1"));
        self.names.len() as StrandId - 1
    }

    /// Its edges go with it, and the later tasks move up by one.
    pub fn remove_task(&mut self, task: StrandId) {
        self.names.remove(task as usize);
        self.costs.remove(task as usize);
        self.edges.retain(|&(from, to)| from != task && to != task);
        let renumbered = |other: StrandId| other - StrandId::from(other > task);
        for (from, to) in &mut self.edges {
            (*from, *to) = (renumbered(*from), renumbered(*to));
        }
    }

    /// A number without a unit takes the graph's. The error starts in lower case.
    pub fn set_cost(&mut self, task: StrandId, cost: &str) -> Result<(), String> {
        let amount = Amount::parse(cost)
            .map_err(|flaw| format!("the cost {} {}", quoted(cost), flaw.complaint()))?;
        let is_plain = amount.measure == Measure::Plain;
        self.costs[task as usize] = if is_plain { self.in_own_measure(cost) } else { cost.into() };
        Ok(())
    }

    pub fn to_dot(&self) -> String {
        // Names make the most readable ids, but ids must differ, and have no escapes of their own.
        let mut seen = FxHashSet::default();
        let is_plain = |name: &str| !name.contains(['\\', '\n', '\r']) && !name.is_empty();
        let are_ids = self.names.iter().all(|name| is_plain(name) && seen.insert(name));
        let id = |(task, name): (usize, &String)| match are_ids {
            true => word(name),
            false => format!("t{task}"),
        };
        let ids: Vec<String> = self.names.iter().enumerate().map(id).collect();

        let mut dot = String::from("digraph {\n");
        for ((id, name), cost) in ids.iter().zip(&self.names).zip(&self.costs) {
            let label = if are_ids { String::new() } else { format!("label={}, ", word(name)) };
            let _ = writeln!(dot, "  {id} [{label}cost={}]", word(cost));
        }
        for &(from, to) in &self.edges {
            let _ = writeln!(dot, "  {} -> {}", ids[from as usize], ids[to as usize]);
        }
        dot + "}\n"
    }

    fn in_own_measure(&self, number: &str) -> String {
        format!("{} {}", number.trim(), self.measure.symbol()).trim_end().to_owned()
    }
}

/// In quotes, unless DOT takes it without.
fn word(text: &str) -> String {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    let is_name = !text.starts_with(|first: char| first.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !KEYWORDS.iter().any(|keyword| text.eq_ignore_ascii_case(keyword));
    if !text.is_empty() && (is_number || is_name) {
        return text.to_owned();
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "))
}
