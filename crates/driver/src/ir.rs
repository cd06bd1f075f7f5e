//! The compiler's view of a program, with what each stage changed.

use analysis::known_place;
use compiler::back::explain;
use compiler::ir::PrintedLine;
use protocol::inspection::{Change, IrLine, IrStage};
use protocol::{Failure, Program};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::Driver;

/// Comparing takes quadratic time, so a longer function that changed counts as all new.
const LONGEST_COMPARED: usize = 5000;

impl<M> Driver<M> {
    pub(crate) fn ir(&mut self, program: &Program) -> Result<Vec<IrStage>, Failure> {
        let compiled = self.compile(program);
        let stages = explain(&compiled.program()?.module, compiled.values.grain);
        let stage = |index: usize| IrStage {
            title: stages[index].title.to_owned(),
            description: stages[index].description.to_owned(),
            lines: compare(&stages[index.saturating_sub(1)].lines, &stages[index].lines),
        };
        Ok((0..stages.len()).map(stage).collect())
    }
}

fn compare(before: &[PrintedLine], after: &[PrintedLine]) -> Vec<IrLine> {
    let mut unmatched: Vec<_> = functions(before).collect();
    let mut lines = Vec::new();
    for function in functions(after) {
        let earlier = unmatched.iter().position(|other| name(other) == name(function));
        lines.extend(compare_function(earlier.map_or(&[], |at| unmatched.remove(at)), function));
    }
    lines.extend(unmatched.into_iter().flat_map(|function| marked(function, Change::Removed)));
    lines
}

fn compare_function(before: &[PrintedLine], after: &[PrintedLine]) -> Vec<IrLine> {
    let [old, new] = [before, after].map(|lines| lines.iter().map(shape).collect::<Vec<_>>());
    if old != new && old.len().max(new.len()) > LONGEST_COMPARED {
        return marked(after, Change::Added).collect();
    }
    let mut lines = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, removed, added) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            lines.extend(marked(&after[added], Change::Kept));
        } else {
            lines.extend(marked(&before[removed], Change::Removed));
            lines.extend(marked(&after[added], Change::Added));
        }
    }
    lines
}

/// Each ends with an empty line.
fn functions(lines: &[PrintedLine]) -> impl Iterator<Item = &[PrintedLine]> {
    lines.split_inclusive(|line| line.text.is_empty())
}

fn name(function: &[PrintedLine]) -> Option<&str> {
    function[0].text.split('(').next()
}

/// Registers and blocks are numbered afresh in each stage, so their numbers mean no change.
fn shape(line: &PrintedLine) -> (u32, String) {
    let is_numbered = |word: &str| {
        let number = word.strip_prefix(['%', 'b']).unwrap_or_default();
        number.starts_with(|first: char| first.is_ascii_digit())
    };
    let words = line.text.split([' ', '[', '(']);
    (line.location.pack(), words.map(|word| if is_numbered(word) { "_" } else { word }).collect())
}

fn marked(lines: &[PrintedLine], change: Change) -> impl Iterator<Item = IrLine> {
    lines.iter().map(move |PrintedLine { text, location, is_fork_join }| IrLine {
        text: text.clone(),
        place: known_place(*location),
        is_fork_join: *is_fork_join,
        change,
    })
}
