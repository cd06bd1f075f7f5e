//! Slow motion: each strand also waits in proportion to its cost. The waiting workers use no core,
//! so eight of them really steal from each other on a laptop with two.

use analysis::recording::{Entry, Recording};
use compiler::abi::{Event, event};
use models::graph::CostModel;

const MILLISECONDS_PER_STRAND: f64 = 4.0;
/// Bounds on the waiting of all strands together.
const SHORTEST_MILLISECONDS: f64 = 200.0;
const LONGEST_MILLISECONDS: f64 = 1500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    cost: CostModel,
    milliseconds_per_unit: f64,
    /// How many marks the program makes. Only the region between the first and last is slowed.
    marks: u32,
}

impl Pace {
    /// From the recording of a run on one worker, at full speed.
    pub fn for_run(rehearsal: &Recording, cost: CostModel) -> Pace {
        let entries = rehearsal.segments.iter().flat_map(|segment| &segment.entries);
        let boundaries: Vec<Event> = entries
            .filter_map(|entry| match entry {
                Entry::Event(event, _) if ends_strand(*event) => Some(*event),
                _ => None,
            })
            .collect();
        let is_mark = |event: &Event| event.kind() == event::MARK;
        let marks = boundaries.iter().filter(|event| is_mark(event)).count() as u32;
        let region =
            match (boundaries.iter().position(is_mark), boundaries.iter().rposition(is_mark)) {
                (Some(first), Some(last)) if first < last => &boundaries[first..=last],
                _ => &boundaries[..],
            };

        let strands = region.len() as f64;
        let start = region.first().filter(|_| marks >= 2).map_or(0, |event| event.large);
        let units = match cost {
            CostModel::Unit => strands,
            CostModel::Operations => {
                region.last().map_or(0, |event| event.large.saturating_sub(start)) as f64
            }
        };
        let total =
            (strands * MILLISECONDS_PER_STRAND).clamp(SHORTEST_MILLISECONDS, LONGEST_MILLISECONDS);
        Pace { cost, milliseconds_per_unit: total / units.max(1.0), marks }
    }

    /// The wait of a strand of that many operations, when `marks_passed` marks have gone by.
    pub fn wait(self, operations: u64, marks_passed: u32) -> f64 {
        if self.marks >= 2 && !(1..self.marks).contains(&marks_passed) {
            return 0.0;
        }
        match self.cost {
            CostModel::Unit => self.milliseconds_per_unit,
            CostModel::Operations => self.milliseconds_per_unit * operations as f64,
        }
    }
}

/// A thief's last strand ends in a tick, since the owner is the one who reports the sync.
pub fn ends_strand(event: Event) -> bool {
    event.kind() <= event::TICK && event.kind() != event::RETURN
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rehearsal(events: &[(u8, u64)]) -> Recording {
        let entry = |&(kind, large): &(u8, u64)| {
            Entry::Event(Event { tag: kind.into(), small: 0, large }, 0)
        };
        let entries = events.iter().map(entry).collect();
        Recording {
            workers: 1,
            segments: vec![analysis::recording::Segment { entries, ..Default::default() }],
        }
    }

    #[test]
    fn only_the_marked_region_is_slowed() {
        let events =
            [(event::MARK, 9000), (event::SPAWN, 9025), (event::MARK, 9100), (event::END, 20_000)];
        let pace = Pace::for_run(&rehearsal(&events), CostModel::Operations);
        assert_eq!(
            [0, 1, 2].map(|marks| pace.wait(25, marks)),
            [0.0, SHORTEST_MILLISECONDS / 4.0, 0.0]
        );
    }

    #[test]
    fn a_long_run_waits_no_longer_than_the_bound() {
        let events: Vec<_> = (1..=3000).map(|count| (event::SPAWN, count * 10)).collect();
        let pace = Pace::for_run(&rehearsal(&events), CostModel::Unit);
        assert_eq!(pace.wait(10, 0) * 3000.0, LONGEST_MILLISECONDS);
    }
}
