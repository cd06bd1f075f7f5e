//! A row for each edge, with the names of its two tasks: `a b`, or `a,b` as a spreadsheet saves it.
//!
//! Other tables have this shape too, so one that could mean something else is refused.

use std::borrow::Cow;

use models::StrandId;

use super::draft::{Draft, DraftTask};
use super::{LINE_ENDS, Outcome, Problem, amount, quoted};

/// The first of these in the first row separates the names. Without any, spaces do.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// Headings, in lower case and with only their letters.
const EARLIER: &str = "from source src before first parent predecessor prerequisite dependency \
                       dependencies dependson needs requires waitsfor";
const LATER: &str = "to target dst dest destination after then child successor dependent";
/// These take their meaning from the other heading.
const EITHER: &str = "task node job step name id vertex";

/// Whether the first row has names in it, and not code or a sentence.
pub fn begins(text: &str) -> bool {
    let Some(first) = rows(text).next() else { return false };
    let separator = separator_in(first);
    let count = |row| cells(row, separator).count();
    let is_table = match count(first) {
        2 => true,
        3.. => rows(text).nth(1).is_some_and(|second| count(second) == count(first)),
        _ => false,
    };
    is_table && !["{", "->", "→"].iter().any(|mark| first.contains(mark)) && !text.contains('{')
}

pub fn read<'text>(text: &'text str, draft: &mut Draft<'text>) -> Outcome<'text> {
    let first = rows(text).next().unwrap_or(text);
    let separator = separator_in(first);
    let headings = pair(first, separator)?.map(role);
    let (skipped, is_reversed) = match headings {
        [Role::Earlier, Role::Later | Role::Either] | [Role::Either, Role::Later] => (1, false),
        [Role::Later | Role::Either, Role::Earlier] | [Role::Later, Role::Either] => (1, true),
        _ => {
            rule_out_other_tables(text, separator, headings)?;
            (0, false)
        }
    };
    for row in rows(text).skip(skipped) {
        let [left, right] = pair(row, separator)?;
        let (left, right) = (task(left, draft)?, task(right, draft)?);
        if let (Some(left), Some(right)) = (left, right) {
            let (source, target) = if is_reversed { (right, left) } else { (left, right) };
            draft.connect(&[source], &[target], row)?;
        }
    }
    rule_out_lists_of_tasks(draft)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Earlier,
    Later,
    Either,
    Unknown,
}

fn role(heading: &str) -> Role {
    let letters = heading.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase();
    // `FromNodeId` and `source_task` say no more than `from` and `source`.
    let stem = ["s", "id", "node", "task"]
        .iter()
        .fold(&*letters, |stem, ending| stem.strip_suffix(ending).unwrap_or(stem));
    let is_among = |list: &str| {
        list.split(' ').any(|word| [stem, &letters, letters.trim_end_matches('s')].contains(&word))
    };
    let roles = [(EARLIER, Role::Earlier), (LATER, Role::Later), (EITHER, Role::Either)];
    roles.into_iter().find(|(list, _)| is_among(list)).map_or(Role::Unknown, |(_, role)| role)
}

/// For a table whose first row does not say that it holds edges.
fn rule_out_other_tables(text: &str, separator: Option<char>, headings: [Role; 2]) -> Outcome<'_> {
    let pairs = || rows(text).filter_map(|row| pair(row, separator).ok());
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
    } else if headings.contains(&Role::Either)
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

fn pair(row: &str, separator: Option<char>) -> Outcome<'_, [&str; 2]> {
    let mut cells = cells(row, separator);
    let pair = [cells.next(), cells.next()].map(|cell| cell.unwrap_or(&row[..0]));
    match cells.find(|cell| !cell.is_empty()) {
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

fn rows(text: &str) -> impl Iterator<Item = &str> {
    let is_blank = |it: char| it.is_whitespace() || SEPARATORS.contains(&it);
    let is_comment = |row: &str| ["#", "//"].iter().any(|it| row.trim_start().starts_with(it));
    text.split(LINE_ENDS).filter(move |row| !row.chars().all(is_blank) && !is_comment(row))
}

fn separator_in(row: &str) -> Option<char> {
    let outside_quotes = || row.split('"').step_by(2);
    SEPARATORS.into_iter().find(|&it| outside_quotes().any(|part| part.contains(it)))
}

/// Trimmed, and without their quotes.
fn cells(row: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let separates = move |letter: char| {
        is_quoted ^= letter == '"';
        !is_quoted && separator.map_or(letter.is_whitespace(), |it| it == letter)
    };
    let cells = row.split(separates).filter(move |cell| separator.is_some() || !cell.is_empty());
    cells.map(str::trim).map(|cell| {
        cell.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(cell).trim()
    })
}
