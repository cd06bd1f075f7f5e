//! A graph while it is being read: what every format's reader fills in.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use models::graph::{Graph, Measure, Task};
use models::{MAX_STRANDS, StrandId};
use rustc_hash::FxHashMap;

use super::amount::{self, Amount};
use super::costs::{self, CostOrigin, CostSource, Stated};
use super::{MOST_EDGES, Outcome, Problem, quoted};

/// A longer name is cut short.
const LONGEST_NAME: usize = 200;
/// Room for a cost at the end of a label that is cut short.
const KEPT_ENDING: usize = 48;

#[derive(Default)]
pub struct Draft<'text> {
    pub tasks: Vec<DraftTask<'text>>,
    numbers: FxHashMap<Cow<'text, str>, StrandId>,
    edges: Vec<(StrandId, StrandId)>,
    /// Counts towards [`MOST_EDGES`].
    spent: usize,
}

pub struct DraftTask<'text> {
    /// Stands for the label, if there is none.
    pub id: Cow<'text, str>,
    pub label: Option<String>,
    /// Where the label was given, or else where the task was first mentioned.
    pub place: &'text str,
    pub cost: Option<Stated<'text>>,
}

impl<'text> Draft<'text> {
    /// The task with this id, which is added if this is its first mention.
    pub fn mention(&mut self, id: Cow<'text, str>, place: &'text str) -> Outcome<'text, StrandId> {
        match self.numbers.entry(id) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(_) if self.tasks.len() == MAX_STRANDS => {
                Err(Problem::at(place, "the graph passes the limit of 1,000,000 tasks"))
            }
            Entry::Vacant(new) => {
                self.tasks.push(DraftTask {
                    id: new.key().clone(),
                    label: None,
                    place,
                    cost: None,
                });
                Ok(*new.insert(self.tasks.len() as StrandId - 1))
            }
        }
    }

    pub fn find(&self, id: &str) -> Option<StrandId> {
        self.numbers.get(id).copied()
    }

    pub fn task(&mut self, task: StrandId) -> &mut DraftTask<'text> {
        &mut self.tasks[task as usize]
    }

    /// Adds an edge from each of some tasks to each of some others. Either list may have repeats.
    pub fn connect(
        &mut self,
        sources: &[StrandId],
        targets: &[StrandId],
        place: &'text str,
    ) -> Outcome<'text> {
        if let ([source], [target]) = (sources, targets) {
            self.edges.push((*source, *target));
            return self.spend(1, place);
        }
        let longest = sources.len().max(targets.len());
        let [sources, targets] = [sources, targets].map(|tasks| {
            let mut tasks = tasks.to_vec();
            tasks.sort_unstable();
            tasks.dedup();
            tasks
        });
        // Repeats take time too, and the product is refused before any of it is made.
        self.spend(sources.len().saturating_mul(targets.len()).max(longest), place)?;
        for source in sources {
            self.edges.extend(targets.iter().map(|&target| (source, target)));
        }
        Ok(())
    }

    pub fn finish(self) -> Outcome<'text, (Graph, CostOrigin)> {
        let mut origin = CostOrigin { has_calls: self.has_calls(), ..CostOrigin::default() };
        let (mut names, mut amounts) = (Vec::new(), Vec::new());
        for task in &self.tasks {
            let (name, cost) = task.name_and_cost(origin.has_calls)?;
            if let Some((source, _)) = cost.filter(|(source, _)| !origin.sources.contains(source)) {
                origin.sources.push(source);
            }
            names.push(name.chars().take(LONGEST_NAME).collect::<String>());
            amounts.push(cost.map(|(_, amount)| amount));
        }
        origin.sources.sort();
        let costs = costs::to_whole_numbers(&amounts, &mut origin);

        let is_plain = |it: Amount| it.measure == Measure::Plain && it.value > 0.0;
        let plain = amounts.iter().position(|amount| amount.is_some_and(is_plain));
        if let Some(index) = plain.filter(|_| origin.is_converted) {
            let task = &self.tasks[index];
            let name = quoted(&names[index]);
            let message = format!("the cost of {name} needs a unit, since others have several");
            return Err(Problem::at(task.cost.map_or(task.place, |cost| cost.written), message));
        }
        drop((self.tasks, self.numbers));
        let tasks = names.into_iter().zip(costs).map(|(name, cost)| Task { name, cost }).collect();
        let graph = Graph::from_tasks(tasks, &self.edges).map_err(Problem::anywhere)?;
        Ok((graph.with_unit(origin.unit), origin))
    }

    /// Counts work that is as large as so many edges towards their limit.
    pub fn spend(&mut self, edges: usize, place: &'text str) -> Outcome<'text> {
        self.spent = self.spent.saturating_add(edges);
        if self.spent > MOST_EDGES {
            return Err(Problem::at(place, "the graph passes the limit of 5,000,000 edges"));
        }
        Ok(())
    }

    /// `fib(4)` beside `fib(3)`: a number that is all that tells two tasks apart is part of a name.
    fn has_calls(&self) -> bool {
        let mut arguments = FxHashMap::default();
        let uncosted = self.tasks.iter().filter(|task| task.cost.is_none());
        uncosted
            .filter_map(|task| amount::ending(task.text()).filter(|it| it.is_like_a_call))
            .any(|call| *arguments.entry(call.name).or_insert(call.cost) != call.cost)
    }
}

impl<'text> DraftTask<'text> {
    pub fn set_label(&mut self, label: &str, place: &'text str) {
        let label = label.trim();
        self.label = (!label.is_empty()).then(|| {
            let head = label.ceil_char_boundary(LONGEST_NAME * char::MAX.len_utf8());
            let tail = label.floor_char_boundary(label.len().saturating_sub(KEPT_ENDING));
            [&label[..head], &label[tail.max(head)..]].concat()
        });
        self.place = place;
    }

    fn text(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.id)
    }

    fn name_and_cost(
        &self,
        has_calls: bool,
    ) -> Outcome<'text, (&str, Option<(CostSource, Amount)>)> {
        let in_label =
            || amount::ending(self.text()).filter(|it| !(has_calls && it.is_like_a_call));
        let (name, cost, place) = if let Some(cost) = self.cost {
            (self.text(), cost, cost.written)
        } else if let Some(amount::Ending { name, cost: written, .. }) = in_label() {
            let cost =
                Stated { source: CostSource::Label, amount: Amount::parse(written), written };
            (if name.is_empty() { &*self.id } else { name }, cost, self.place)
        } else {
            return Ok((self.text(), None));
        };
        let amount = cost.amount.map_err(|flaw| {
            let (written, name) = (quoted(cost.written), quoted(name));
            Problem::at(place, format!("the cost {written} of {name} {}", flaw.complaint()))
        })?;
        Ok((name, Some((cost.source, amount))))
    }
}
