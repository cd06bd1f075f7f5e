//! Reordering by hand. Any order is allowed, so that the reader can see a wrong one fail.

use std::fmt;

use crate::pipeline::Program;

/// For each place in a program, the index of the instruction that goes there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    indices: Vec<usize>,
    /// Of the program that it was made for, so that it lapses when that changes.
    checksum: u32,
}

impl Order {
    /// Reads instruction numbers from 1, as in `1 3 2`, which `@` and a checksum may follow.
    /// An order that does not fit the program leaves it as it is.
    pub fn read(text: &str, program: &Program) -> Order {
        let checksum = checksum(program);
        let unchanged: Vec<usize> = (0..program.lines.len()).collect();
        let (numbers, made_for) = text.split_once('@').unwrap_or((text, ""));
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let indices: Option<Vec<usize>> = numbers.split_whitespace().map(index).collect();
        let fits = |indices: &Vec<usize>| {
            let mut sorted = indices.clone();
            sorted.sort_unstable();
            sorted == unchanged && (made_for.is_empty() || made_for.parse() == Ok(checksum))
        };
        Order { indices: indices.filter(fits).unwrap_or(unchanged), checksum }
    }

    pub fn is_unchanged(&self) -> bool {
        self.indices.is_sorted()
    }

    /// With the instruction at one place taken out and put in at another.
    pub fn moved(&self, from: usize, to: usize) -> Order {
        let mut indices = self.indices.clone();
        let index = indices.remove(from);
        indices.insert(to, index);
        Order { indices, checksum: self.checksum }
    }

    /// Labels keep their places.
    pub fn apply(&self, program: &Program) -> Program {
        let lines = self.indices.iter().map(|&index| program.lines[index].clone()).collect();
        Program { lines, labels: program.labels.clone() }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unchanged() {
            return Ok(());
        }
        self.indices.iter().try_for_each(|index| write!(out, "{} ", index + 1))?;
        write!(out, "@{}", self.checksum)
    }
}

/// Links hold it, so it cannot be the standard library's hash, which may change.
fn checksum(program: &Program) -> u32 {
    let text = program.to_string();
    text.bytes().fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}
