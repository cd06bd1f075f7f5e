//! The times of a program on one real worker, on two, and so on up to the number of cores.

use charts::gallery::MeasuredTime;
use models::statistics::Spread;
use protocol::{Program, Slider};

use super::GRAIN_MACRO;

/// How often each number of workers is timed. The median is what counts.
pub const REPEATS: u32 = 3;
/// Below this, waking the workers takes a large share of the time.
const SHORTEST_USEFUL_MILLISECONDS: f64 = 20.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Timings {
    pub program: Program,
    /// The size that was timed.
    pub sliders: Vec<Slider>,
    pub arguments: Vec<String>,
    /// With the keywords elided.
    pub serial: Option<Spread>,
    /// By rising number of workers, from one.
    pub rows: Vec<TimedRow>,
    pub output: String,
    /// The first output that was unlike the first run's.
    pub other_output: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedRow {
    pub workers: u32,
    pub milliseconds: Spread,
    /// The median.
    pub steals: f64,
}

impl Timings {
    /// Whether timing `program` would run just what was timed.
    pub fn are_of(&self, program: &Program) -> bool {
        self.as_timed(program) == self.as_timed(&self.program)
    }

    /// For each number of workers, the time on one over the time on that many.
    pub fn speedups(&self) -> Vec<(u32, f64)> {
        let Some(one) = self.rows.first() else { return Vec::new() };
        let speedup = |row: &TimedRow| one.milliseconds.median / row.milliseconds.median;
        self.rows.iter().map(|row| (row.workers, speedup(row))).collect()
    }

    pub fn measured_times(&self) -> Vec<MeasuredTime> {
        let time =
            |row: &TimedRow| MeasuredTime { workers: row.workers, milliseconds: row.milliseconds };
        self.rows.iter().map(time).collect()
    }

    pub fn are_too_short(&self) -> bool {
        self.rows.first().is_some_and(|one| one.milliseconds.median < SHORTEST_USEFUL_MILLISECONDS)
    }

    /// Without the settings that a slider's large value overrides.
    fn as_timed(&self, program: &Program) -> Program {
        let has_large =
            |name: &str| self.sliders.iter().any(|it| it.name == name && it.large.is_some());
        let mut program = program.clone();
        program.sliders.retain(|name, _| !has_large(name));
        program.grain = program.grain.filter(|_| !has_large(GRAIN_MACRO));
        program
    }
}

/// Every count on a laptop, and ever fewer of them on a machine with many cores.
pub fn worker_counts(cores: u32) -> Vec<u32> {
    let is_timed = |count: &u32| {
        *count <= 8 || count.is_multiple_of(if *count <= 16 { 2 } else { 4 }) || *count == cores
    };
    (1..=cores).filter(is_timed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_start_at_one_and_end_at_the_cores() {
        assert_eq!(worker_counts(1), [1]);
        assert_eq!(worker_counts(22), [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 22]);
    }

    #[test]
    fn only_what_the_timed_run_depends_on_makes_it_stale() {
        let program = Program::new("a.c", "int main(void) {}");
        let slider = |name: &str, large| Slider {
            name: name.into(),
            description: String::new(),
            min: 1,
            max: 9,
            default: 1,
            value: 1,
            large,
        };
        let timings = Timings {
            program: program.clone(),
            sliders: vec![slider("N", Some(40)), slider("SHARE", None)],
            arguments: Vec::new(),
            serial: None,
            rows: Vec::new(),
            output: String::new(),
            other_output: None,
        };
        let moved = |name: &str| Program { sliders: [(name.into(), 5)].into(), ..program.clone() };
        assert!(timings.are_of(&moved("N")));
        assert!(!timings.are_of(&moved("SHARE")));
        assert!(!timings.are_of(&Program { grain: Some(4), ..program.clone() }));
        assert!(!timings.are_of(&Program::new("a.c", "int main(void) { }")));
    }
}
