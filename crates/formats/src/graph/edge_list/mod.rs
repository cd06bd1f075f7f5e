//! A row for each edge, with the names of its two tasks: `a b`, or `a,b` as a spreadsheet saves it.
//!
//! Other tables have this shape too, so one that could mean something else is refused.

mod headings;
mod rows;

use std::borrow::Cow;

use models::StrandId;
use rustc_hash::FxHashMap;

use super::draft::{Draft, DraftTask};
use super::{Outcome, Problem, amount, quoted};
use headings::Headings;
use rows::{cells, rows, separator_in};

/// Whether the first rows have names in them, and not code or a sentence.
pub fn begins(text: &str) -> bool {
    let Some(first) = rows(text).next() else { return false };
    let separator = separator_in(first);
    let count = |row| cells(row, separator).count();
    let is_table = match count(first) {
        2 => true,
        3.. => rows(text).nth(1).is_some_and(|second| count(second) == count(first)),
        _ => false,
    };
    let has_arrow = first.contains("->") || first.contains('→');
    (is_table || headings::find(text).is_some()) && !has_arrow && !text.contains('{')
}

pub fn read<'text>(text: &'text str, draft: &mut Draft<'text>) -> Outcome<'text> {
    let headings = headings::find(text);
    let first = headings.map(|it| it.row).or(rows(text).next()).unwrap_or(text);
    let separator = separator_in(first);
    match headings {
        Some(headings) => rule_out_edges_above(text, separator, headings)?,
        None => rule_out_other_tables(text, separator)?,
    }
    let is_reversed = headings.is_some_and(|it| it.is_reversed);
    let has_remarks = headings.is_some_and(|it| it.has_remarks);
    let below = rows(text).skip(headings.map_or(0, |it| it.rows_above));
    for row in below.filter(|&row| headings.is_none_or(|it| it.row != row)) {
        let [left, right] = pair(row, separator, has_remarks)?;
        let (left, right) = (task(left, draft)?, task(right, draft)?);
        if let (Some(left), Some(right)) = (left, right) {
            let (source, target) = if is_reversed { (right, left) } else { (left, right) };
            draft.connect(&[source], &[target], row)?;
        }
    }
    rule_out_lists_of_tasks(draft)?;
    rule_out_two_spellings(draft)
}

/// A title is passed over, but two names may be an edge.
fn rule_out_edges_above<'text>(
    text: &'text str,
    separator: Option<char>,
    headings: Headings,
) -> Outcome<'text> {
    let is_pair = |row: &&str| cells(row, separator).filter(|cell| !cell.is_empty()).count() == 2;
    let Some(row) = rows(text).take(headings.rows_above).find(is_pair) else { return Ok(()) };
    let headings = quoted(headings.row);
    let message =
        format!("this row is above the headings {headings}. Move it, or begin it with “#”");
    Err(Problem::at(row, message))
}

/// For a table whose first row does not say that it holds edges.
fn rule_out_other_tables(text: &str, separator: Option<char>) -> Outcome<'_> {
    let pairs = || rows(text).filter_map(|row| pair(row, separator, false).ok());
    let Some(first @ [left, right]) = pairs().next() else { return Ok(()) };
    let rest = || pairs().skip(1);
    let is_amount = |cell: &str| amount::Amount::parse(cell).is_ok();
    let is_whole = |cell: &str| cell.parse::<u64>().is_ok();
    let has_numbers_below = rest().next().is_some() && rest().flatten().all(is_amount);
    // As in programming contests: `4 3`, and then three edges among the tasks up to 4.
    let has_counts = left.parse::<u64>().is_ok_and(|tasks| {
        rest().flatten().all(|cell| cell.parse().is_ok_and(|task: u64| task <= tasks))
            && right.parse() == Ok(rest().count().max(1))
            && has_numbers_below
    });
    let is_cost = |[task, cost]: [&str; 2]| is_amount(cost) && !(is_whole(task) && is_whole(cost));
    let has_costs = rest().all(is_cost) && (is_cost(first) || rest().next().is_some());

    let doubt = if has_counts {
        "the first row may count the tasks and the edges"
    } else if has_costs {
        "the second column may hold costs"
    } else if first.into_iter().any(headings::is_general)
        || has_numbers_below && !first.into_iter().any(is_amount)
    {
        "the first row may be headings"
    } else {
        return Ok(());
    };
    let separator = separator.unwrap_or(' ');
    Err(Problem::at(
        left,
        format!("{doubt}. Put “from{separator}to” above the rows that are edges"),
    ))
}

/// A planner's table may have `Mix, Heat` in one cell.
fn rule_out_lists_of_tasks<'text>(draft: &Draft<'text>) -> Outcome<'text> {
    let is_list = |task: &&DraftTask| {
        let marks = if task.id.contains([',', ';']) { &[',', ';'][..] } else { &[' '] };
        task.id.contains(marks) && task.id.split(marks).all(|it| draft.find(it.trim()).is_some())
    };
    let Some(list) = draft.tasks.iter().find(is_list) else { return Ok(()) };
    let message = format!("{} may be several tasks. Give each edge a row", quoted(&list.id));
    Err(Problem::at(list.place, message))
}

/// A slip would split one task in two, and shorten the span.
fn rule_out_two_spellings<'text>(draft: &Draft<'text>) -> Outcome<'text> {
    let mut spellings = FxHashMap::default();
    for task in &draft.tasks {
        let plain = task.id.trim_end_matches('.').to_lowercase();
        if let Some(other) = spellings.insert(plain, &task.id) {
            let (one, other) = (quoted(&task.id), quoted(other));
            let message = format!("{one} may be {other}. Spell them alike, or rename one");
            return Err(Problem::at(task.place, message));
        }
    }
    Ok(())
}

/// `None` for an empty cell, which leaves the other task without an edge.
fn task<'text>(cell: &'text str, draft: &mut Draft<'text>) -> Outcome<'text, Option<StrandId>> {
    let unquoted = |name: &'text str| match name.contains("\"\"") {
        true => Cow::Owned(name.replace("\"\"", "\"")),
        false => Cow::Borrowed(name),
    };
    // `Bake (3)` and `Bake` are one task, whose cost need be given only once.
    let Some(costed) = amount::ending(cell).filter(|it| !it.is_like_a_call && !it.name.is_empty())
    else {
        return (!cell.is_empty()).then(|| draft.mention(unquoted(cell), cell)).transpose();
    };
    let number = draft.mention(unquoted(costed.name), cell)?;
    let task = draft.task(number);
    let earlier = task.label.as_deref().and_then(amount::ending);
    if earlier.is_some_and(|earlier| earlier.cost != costed.cost) {
        return Err(Problem::at(cell, format!("{} has another cost already", quoted(costed.name))));
    }
    task.set_label(&unquoted(cell), cell);
    Ok(Some(number))
}

fn pair(row: &str, separator: Option<char>, has_remarks: bool) -> Outcome<'_, [&str; 2]> {
    let mut cells = cells(row, separator);
    let pair = [cells.next(), cells.next()].map(|cell| cell.unwrap_or(&row[..0]));
    match cells.find(|cell| !has_remarks && !cell.is_empty()) {
        Some(third) => Err(Problem::at(
            third,
            format!(
                "an edge is two names, but {} is a third. Put a name with spaces in quotes, and \
                 a task’s cost after its name, as in \"Bake (3)\"",
                quoted(third)
            ),
        )),
        None if separator.is_some() && pair[1].is_empty() && separator_in(row) != separator => {
            Err(Problem::at(row, "this row does not separate two names as the first row does"))
        }
        None => Ok(pair),
    }
}
