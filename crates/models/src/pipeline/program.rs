//! A listing, as instructions and labels.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Instruction, Registers};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub lines: Vec<Line>,
    /// Each with the index of the instruction that follows it, which may be past the last.
    pub labels: Vec<(Arc<str>, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub instruction: Instruction,
    /// The line of the listing that it came from, counted from 1.
    pub source: u32,
}

impl Program {
    pub fn place_of(&self, label: &str) -> Option<usize> {
        self.labels.iter().find(|(name, _)| **name == *label).map(|&(_, place)| place)
    }

    /// Where the instruction at `index` may branch or jump to.
    pub fn target_of(&self, index: usize) -> Option<usize> {
        self.place_of(self.lines[index].instruction.target()?)
    }

    pub fn labels_at(&self, index: usize) -> impl Iterator<Item = &Arc<str>> {
        self.labels.iter().filter(move |(_, place)| *place == index).map(|(name, _)| name)
    }

    /// Whether control can reach this instruction other than by falling out of a plain one.
    pub fn begins_block(&self, index: usize) -> bool {
        index == 0
            || self.lines[index - 1].instruction.target().is_some()
            || self.labels_at(index).next().is_some()
    }

    /// The stretches that are entered only at the top and left only at the bottom.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        let count = self.lines.len();
        let starts: Vec<usize> = (0..count).filter(|&index| self.begins_block(index)).collect();
        let ends = starts.iter().copied().skip(1).chain([count]);
        starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
    }

    pub fn registers(&self) -> Registers {
        registers_of(&self.lines)
    }

    /// A name that no label or array has, which begins with `stem`.
    pub(super) fn unused_name(&self, stem: &str) -> Arc<str> {
        let addresses = self.lines.iter().filter_map(|line| line.instruction.address());
        let arrays: Vec<&str> = addresses.map(|address| &*address.array).collect();
        let mut names = (2..).map(|number| format!("{stem}{number}"));
        let is_unused = |name: &String| self.place_of(name).is_none() && !arrays.contains(&&**name);
        names.find(is_unused).expect("a program has only so many names").into()
    }

    /// Labels stay with the start of the range, and with what follows it.
    pub(super) fn replace(&mut self, range: Range<usize>, lines: Vec<Line>) {
        for (_, place) in self.labels.iter_mut().filter(|(_, place)| *place >= range.end) {
            *place = *place + lines.len() - range.len();
        }
        self.lines.splice(range, lines);
    }
}

pub(super) fn registers_of(lines: &[Line]) -> Registers {
    lines.iter().flat_map(|line| line.instruction.mentioned().iter()).collect()
}

/// As a listing that reads back as the same program.
impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = if self.labels.is_empty() { "" } else { "  " };
        for index in 0..=self.lines.len() {
            for label in self.labels_at(index) {
                writeln!(out, "{label}:")?;
            }
            if let Some(line) = self.lines.get(index) {
                writeln!(out, "{indent}{}", line.instruction)?;
            }
        }
        Ok(())
    }
}
