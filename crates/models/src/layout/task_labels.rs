//! The labels of a plain graph's tasks: short, and still different from each other.

use crate::StrandId;
use crate::graph::Graph;

const LONGEST_NAME: usize = 20;
const LONGEST_NUMBER: usize = 8;
/// Generated names differ at their ends.
const KEPT_ENDING: usize = 5;
/// A shorter opening that all names share is worth its room.
const SHORTEST_DROPPED_OPENING: usize = 10;

pub(super) struct TaskLabels<'a> {
    graph: &'a Graph,
    shows_costs: bool,
    /// How many characters are left off the front of each name.
    dropped: usize,
}

impl TaskLabels<'_> {
    pub fn new(graph: &Graph) -> TaskLabels<'_> {
        let first = graph.name(0);
        // At least two characters of each name stay.
        let mut shared = if graph.strand_count() > 1 { usize::MAX } else { 0 };
        for task in graph.strands() {
            if shared < SHORTEST_DROPPED_OPENING {
                break;
            }
            let name = graph.name(task);
            let same = name.chars().zip(first.chars()).take_while(|(own, other)| own == other);
            shared = shared.min(same.count()).min(name.chars().count().saturating_sub(2));
        }
        TaskLabels {
            graph,
            shows_costs: graph.strands().any(|task| graph.cost(task) != 1),
            dropped: if shared < SHORTEST_DROPPED_OPENING { 0 } else { shared },
        }
    }

    pub fn of(&self, task: StrandId) -> String {
        let name = self.graph.name(task);
        let mark = (self.dropped > 0).then_some('…');
        let mut letters: Vec<char> =
            mark.into_iter().chain(name.chars().skip(self.dropped)).collect();
        if letters.len() > LONGEST_NAME {
            letters.splice(LONGEST_NAME - KEPT_ENDING - 1..letters.len() - KEPT_ENDING, ['…']);
        }
        let name: String = letters.into_iter().collect();
        if self.shows_costs { format!("{name} · {}", self.cost(task)) } else { name }
    }

    /// The tooltip has every digit.
    fn cost(&self, task: StrandId) -> String {
        let (unit, cost) = (self.graph.unit(), self.graph.cost(task));
        let value = cost as f64 / unit.size();
        let number = match unit.digits(cost) {
            digits if digits.len() <= LONGEST_NUMBER => digits,
            _ if (0.01..1e5).contains(&value) => format!("{value:.2}"),
            _ => format!("{value:.2e}"),
        };
        format!("{number} {}", unit.measure.symbol()).trim_end().to_owned()
    }
}
