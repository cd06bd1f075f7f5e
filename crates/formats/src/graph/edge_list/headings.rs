//! The row that says which way the edges run, if there is one.

use super::rows::{cells, rows, separator_in};

#[derive(Clone, Copy)]
pub struct Headings<'text> {
    pub row: &'text str,
    pub rows_above: usize,
    pub is_reversed: bool,
    /// Beside `from` and `to`, other columns describe the edge, and so are no task's cost.
    pub has_remarks: bool,
}

pub fn find(text: &str) -> Option<Headings<'_>> {
    rows(text).take(MOST_ROWS_ABOVE).enumerate().find_map(|(rows_above, row)| {
        let mut cells = cells(row, separator_in(row));
        let roles = [role(cells.next()?), role(cells.next()?)];
        let is_reversed = match roles {
            [Role::Earlier, Role::Later | Role::Either] | [Role::Either, Role::Later] => false,
            [Role::Later | Role::Either, Role::Earlier] | [Role::Later, Role::Either] => true,
            _ => return None,
        };
        let has_remarks = !roles.contains(&Role::Either) && cells.any(|cell| !cell.is_empty());
        Some(Headings { row, rows_above, is_reversed, has_remarks })
    })
}

/// Such as `task`, which heads many a table that holds no edges.
pub fn is_general(heading: &str) -> bool {
    role(heading) == Role::Either
}

const MOST_ROWS_ABOVE: usize = 10;

/// Headings, in lower case and with only their letters.
const EARLIER: &str = "from source src before first parent predecessor prerequisite dependency \
                       dependencies dependson needs requires waitsfor";
const LATER: &str = "to target dst dest destination after then child successor dependent";
/// These take their meaning from the other heading.
const EITHER: &str = "task node job step name id vertex";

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
