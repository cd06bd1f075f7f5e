//! Counts the ways to place N queens, with a spawn for every queen placed.

use crate::support::Region;

const N: u32 = 13;
const ALL_COLUMNS: u32 = (1 << N) - 1;

pub fn run(region: &mut Region) -> u64 {
    region.time(|| count(0, 0, 0, ALL_COLUMNS))
}

/// The masks hold the squares of this row that are attacked; `untried` those still to try.
fn count(columns: u32, left: u32, right: u32, untried: u32) -> u64 {
    if untried == 0 {
        return (columns == ALL_COLUMNS).into();
    }
    let queen = untried & untried.wrapping_neg();
    let next_columns = columns | queen;
    let (next_left, next_right) = ((left | queen) << 1, (right | queen) >> 1);
    let safe = ALL_COLUMNS & !(next_columns | next_left | next_right);
    let (with, without) = rayon::join(
        || count(next_columns, next_left, next_right, safe),
        || count(columns, left, right, untried ^ queen),
    );
    with + without
}
