//! What puts a program on a Roofline: its operations, and its bytes at each level.

use models::cache::Hierarchy;
use models::machine::{Arithmetic, MOST_CACHES};
use models::roofline::Bytes;
use serde::{Deserialize, Serialize};

use crate::Program;
use crate::cache::Traffic;

/// More points than this would crowd a chart.
const MOST_VARIANTS: usize = 8;
const LONGEST_LABEL: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkloadRequest {
    pub programs: Vec<Program>,
    pub hierarchy: Hierarchy,
    /// Whether to simulate every access, however long that takes.
    pub is_thorough: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workload {
    pub traffic: Traffic,
    /// The kind that most of its region's work is in.
    pub arithmetic: Arithmetic,
}

/// One of the ways that a program can run, named by a comment such as `// RUNG 2: Blocked`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub slider: String,
    pub value: i64,
    pub label: String,
}

impl Workload {
    /// FLOPs, or for integers every other operation.
    pub fn operations(&self, arithmetic: Arithmetic) -> f64 {
        let Traffic { flops, operations, .. } = self.traffic;
        (if arithmetic == Arithmetic::Integer { operations.saturating_sub(flops) } else { flops })
            as f64
    }

    pub fn bytes(&self, bytes: Bytes) -> f64 {
        let Traffic { requested, below, ideal, .. } = &self.traffic;
        *match bytes {
            Bytes::Ideal => ideal,
            Bytes::From(0) => requested,
            Bytes::From(level) => below.get(level - 1).or(below.last()).unwrap_or(requested),
        } as f64
    }

    /// Infinite if no byte moves, and zero or not a number if there are no such operations.
    pub fn intensity(&self, arithmetic: Arithmetic, bytes: Bytes) -> f64 {
        self.operations(arithmetic) / self.bytes(bytes)
    }
}

impl Variant {
    /// Those of the first slider that has any, by rising value. One alone is no comparison.
    pub fn all_of(program: &Program) -> Vec<Variant> {
        let lines = || program.files.iter().flat_map(|file| file.text.lines());
        let mut variants: Vec<Variant> = comments(program).filter_map(Variant::read).collect();
        let sliders: Vec<&str> = lines().filter_map(slider_defined_by).collect();
        variants.retain(|variant| sliders.contains(&variant.slider.as_str()));
        let first = variants.first().map(|variant| variant.slider.clone());
        variants.retain(|variant| Some(&variant.slider) == first.as_ref());
        variants.sort_by_key(|variant| variant.value);
        variants.dedup_by_key(|variant| variant.value);
        variants.truncate(if variants.len() > 1 { MOST_VARIANTS } else { 0 });
        variants
    }

    pub fn of(&self, program: &Program) -> Program {
        let mut program = program.clone();
        program.sliders.insert(self.slider.clone(), self.value);
        program
    }

    fn read(comment: &str) -> Option<Variant> {
        let (setting, label) = comment.split_once(':')?;
        let (slider, value) = setting.split_once(' ')?;
        let label: String = label.trim().chars().take(LONGEST_LABEL).collect();
        let value = value.trim().parse().ok().filter(|_| !label.is_empty())?;
        Some(Variant { slider: slider.to_owned(), value, label })
    }
}

/// The bytes that a comment such as `// Roofline: L2` asks the chart to open with.
pub fn suggested_bytes(program: &Program) -> Option<Bytes> {
    let read = |comment: &str| match comment.strip_prefix("Roofline:")?.trim() {
        "ideal" => Some(Bytes::Ideal),
        "memory" => Some(Bytes::MEMORY),
        level => {
            let level = level.strip_prefix('L')?.parse::<usize>().ok()?.checked_sub(1)?;
            (level < MOST_CACHES).then_some(Bytes::From(level))
        }
    };
    comments(program).find_map(read)
}

/// Those that have a line to themselves.
fn comments(program: &Program) -> impl Iterator<Item = &str> {
    let lines = program.files.iter().flat_map(|file| file.text.lines());
    lines.filter_map(|line| Some(line.trim().strip_prefix("//")?.trim()))
}

fn slider_defined_by(line: &str) -> Option<&str> {
    let definition = line.trim_start().strip_prefix("#define")?;
    definition.split_whitespace().next().filter(|_| definition.contains("slider"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_name_a_sliders_values_and_a_level() {
        let program = Program::new(
            "a.c",
            "// Step 1: not a slider\r\n#define WAY 1 // slider 1..2\r\n// Roofline: L2\r\n\
             // WAY 2: Fused\r\n  // WAY 1: Two passes\r\n// WAY 1: again\r\n// WAY x: no",
        );
        let named = Variant::all_of(&program).into_iter().map(|it| (it.value, it.label));
        assert_eq!(named.collect::<Vec<_>>(), [(1, "Two passes".into()), (2, "Fused".into())]);
        assert_eq!(suggested_bytes(&program), Some(Bytes::From(1)));
        assert_eq!(suggested_bytes(&Program::new("a.c", "// Roofline: L0")), None);
    }
}
