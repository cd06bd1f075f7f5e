//! The times of a program: serial, on one real worker, on two and so on, and at other grains.

use charts::gallery::MeasuredTime;
use models::costs::{Anchor, DeviceCosts};

use super::GRAIN_MACRO;
use crate::timing::{Contender, SHORTEST_USEFUL_MILLISECONDS, Timed};

#[derive(Clone, Debug, PartialEq)]
pub struct Timings {
    /// With the keywords elided.
    pub serial: Timed,
    /// By rising number of workers, from one. There is at least one.
    pub rows: Vec<Timed>,
    /// On the most workers, by rising grain. Empty if the program ignores the grain.
    pub grains: Vec<Timed>,
    /// Why a grain was left out, as sentences.
    pub grain_failures: Vec<String>,
    /// As measured just before.
    pub device: DeviceCosts,
}

impl Timings {
    pub fn one_worker(&self) -> &Timed {
        &self.rows[0]
    }

    pub fn most_workers(&self) -> &Timed {
        &self.rows[self.rows.len() - 1]
    }

    /// Whether timing `contender` would run just what was timed, on whatever workers.
    pub fn are_of(&self, contender: &Contender) -> bool {
        let own = &self.one_worker().contender;
        (own.loops, own.publishes_all) == (contender.loops, contender.publishes_all)
            && self.one_worker().is_of(&contender.program)
    }

    /// The time on one worker over this one's.
    pub fn speedup(&self, timed: &Timed) -> f64 {
        self.one_worker().median() / timed.median()
    }

    pub fn measured_times(&self) -> Vec<MeasuredTime> {
        let time =
            |row: &Timed| MeasuredTime { workers: row.workers(), milliseconds: row.spread() };
        self.rows.iter().map(time).collect()
    }

    /// The serial program first, and then each number of workers.
    pub fn sweep_of_workers(&self) -> Vec<Timed> {
        std::iter::once(&self.serial).chain(&self.rows).cloned().collect()
    }

    pub fn anchor(&self) -> Anchor {
        Anchor { device: self.device, serial_milliseconds: self.serial.median() }
    }

    /// The grain of the timed size. `None` leaves it to the program, or to OpenCilk's default.
    pub fn grain(&self) -> Option<u64> {
        let Timed { sliders, contender, .. } = &self.serial;
        let slider = sliders.iter().find(|slider| slider.name == GRAIN_MACRO);
        slider.map(|slider| slider.value.max(1) as u64).or(contender.program.grain)
    }

    pub fn are_too_short(&self) -> bool {
        self.one_worker().median() < SHORTEST_USEFUL_MILLISECONDS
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
    use protocol::{LoopSchedule, Slider};

    use protocol::Program;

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
        let of = |program: Program| Contender::on("", program, 1);
        let timed = Timed {
            contender: of(program.clone()),
            sliders: vec![slider("N", Some(40)), slider("SHARE", None)],
            arguments: Vec::new(),
            samples: Vec::new(),
            output: String::new(),
            other_output: None,
        };
        let timings = Timings {
            serial: timed.clone(),
            rows: vec![timed],
            grains: Vec::new(),
            grain_failures: Vec::new(),
            device: DeviceCosts {
                operation_nanoseconds: 1.0,
                spawn_nanoseconds: 1.0,
                steal_nanoseconds: None,
            },
        };
        let moved = |name: &str| Program { sliders: [(name.into(), 5)].into(), ..program.clone() };
        assert!(timings.are_of(&of(moved("N"))));
        assert!(!timings.are_of(&of(moved("SHARE"))));
        assert!(!timings.are_of(&of(Program { grain: Some(4), ..program.clone() })));
        assert!(!timings.are_of(&of(Program::new("a.c", "int main(void) { }"))));
        assert!(!timings.are_of(&Contender { loops: LoopSchedule::Static, ..of(program) }));
    }
}
