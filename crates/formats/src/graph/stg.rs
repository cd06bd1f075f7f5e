//! The Standard Task Graph Set's format: the number of tasks, and then a row for each, with its
//! number, its cost, how many predecessors it has, and their numbers.
//!
//! Where edges have costs, each predecessor has a row of its own, with a cost that is not used.

use super::amount::Amount;
use super::costs::{CostSource, Stated};
use super::draft::Draft;
use super::{LINE_ENDS, Outcome, Problem, quoted};

pub fn read<'text>(text: &'text str, draft: &mut Draft<'text>) -> Outcome<'text> {
    let without_comment = |line: &'text str| line.split('#').next().unwrap_or(line).trim();
    let mut rows = text.split(LINE_ENDS).map(without_comment).filter(|row| !row.is_empty());
    let heading = rows.next().unwrap_or(text);
    let stated_count = whole(heading, "the number of tasks")?;

    let mut edges = Vec::new();
    while let Some(row) = rows.next() {
        let mut fields = row.split_whitespace();
        let mut field = |what| fields.next().ok_or(what).map_err(|it| missing(it, row));
        let id = task_id(field("a task’s number")?)?;
        let written = field("a cost")?;
        let count = whole(field("a number of predecessors")?, "a number of predecessors")?;
        if draft.find(id).is_some() {
            return Err(Problem::at(row, format!("task {id} has a row already")));
        }
        let task = draft.mention(id.into(), row)?;
        let amount = Amount::parse(written);
        draft.task(task).cost = Some(Stated { source: CostSource::SecondColumn, amount, written });

        let mut predecessors: Vec<&str> = fields.collect();
        if predecessors.is_empty() {
            let in_own_row = |row: &'text str| match row.split_whitespace().count() {
                1 | 2 => row.split_whitespace().next(),
                _ => None,
            };
            predecessors.extend(rows.by_ref().take(count).map_while(in_own_row));
        }
        if predecessors.len() != count {
            let listed = predecessors.len();
            let message = format!("task {id} says it has {count} predecessors, but lists {listed}");
            return Err(Problem::at(row, message));
        }
        for predecessor in predecessors {
            edges.push((task_id(predecessor)?, task));
        }
    }

    // The set's own files leave their two dummy tasks out of the count.
    let count = draft.tasks.len();
    if count != stated_count && count.checked_sub(2) != Some(stated_count) {
        let message = format!("the count is {stated_count} tasks, but {count} rows follow");
        return Err(Problem::at(heading, message));
    }
    for (id, task) in edges {
        let unknown = || Problem::at(id, format!("the predecessor {} has no row", quoted(id)));
        let predecessor = draft.find(id).ok_or_else(unknown)?;
        draft.connect(&[predecessor], &[task], id)?;
    }
    Ok(())
}

/// Without its leading zeros, so that `007` and `7` are one task.
fn task_id(field: &str) -> Outcome<'_, &str> {
    whole(field, "a task’s number")?;
    Ok(&field[field.len() - field.trim_start_matches('0').len().max(1)..])
}

fn whole<'text>(field: &'text str, what: &str) -> Outcome<'text, usize> {
    field.parse().map_err(|_| Problem::expected(what, field))
}

fn missing<'text>(what: &str, row: &'text str) -> Problem<'text> {
    Problem::at(row, format!("the row ends before {what}"))
}
