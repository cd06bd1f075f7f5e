//! Where each strand's chip belongs in the worker panel. The stylesheet turns places into pixels.

use std::collections::BTreeMap;

use models::StrandId;
use models::player::{DequeView, Frame, StrandView};

use crate::figures::focus::Subject;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grid {
    pub workers: usize,
    pub has_deques: bool,
    pub has_queue: bool,
}

/// How much of each worker there is room to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Density {
    Roomy,
    Snug,
    /// No call stack, and ticks for a deque's entries.
    Compact,
    /// Only the badge and the ticks.
    Tiny,
}

/// In a fixed order, since an element that moves in the document does not glide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ChipId {
    Strand(StrandId),
    /// The count of entries left out of a worker's deque, or of the shared queue.
    Count(Option<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub strand: Option<StrandView>,
    pub label: String,
    /// `None` in the shared queue.
    pub worker: Option<usize>,
    pub place: Place,
    row: usize,
    column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Running,
    Queued { slot: usize, slots: usize },
}

pub fn of(frame: &Frame) -> BTreeMap<ChipId, Chip> {
    let grid = Grid::of(frame);
    let mut chips = BTreeMap::new();
    for (id, worker) in frame.workers.iter().enumerate() {
        let running = worker.running.iter().filter(|_| grid.density() < Density::Tiny);
        let deque = worker.deque.iter().filter(|_| grid.density() < Density::Compact);
        chips.extend(running.map(|strand| grid.chip(Some(id), Ok(strand), Place::Running)));
        chips.extend(deque.flat_map(|deque| grid.queued(Some(id), deque)));
    }
    chips.extend(frame.shared_queue.iter().flat_map(|queue| grid.queued(None, queue)));
    chips
}

/// The words that a chip can write small, and the rest.
pub fn split_label(label: &str) -> (&'static str, &str) {
    let split = |prefix| Some((prefix, label.strip_prefix::<&str>(prefix)?));
    ["rest of ", "iterations ", "iteration "].into_iter().find_map(split).unwrap_or(("", label))
}

impl Density {
    pub fn name(self) -> &'static str {
        match self {
            Self::Roomy => "roomy",
            Self::Snug => "snug",
            Self::Compact => "compact",
            Self::Tiny => "tiny",
        }
    }
}

impl Grid {
    pub fn of(frame: &Frame) -> Self {
        Self {
            workers: frame.workers.len(),
            has_deques: frame.workers.iter().any(|worker| worker.deque.is_some()),
            has_queue: frame.shared_queue.is_some(),
        }
    }

    pub fn density(self) -> Density {
        match self.workers {
            0..=4 if self.has_deques => Density::Roomy,
            0..=8 => Density::Snug,
            _ if self.columns() == 1 => Density::Compact,
            _ => Density::Tiny,
        }
    }

    pub fn style(self) -> String {
        let rows = self.worker_rows() + usize::from(self.has_queue);
        format!("--columns:{};--rows:{}", self.columns(), rows.max(1))
    }

    fn columns(self) -> usize {
        self.workers.div_ceil(16).clamp(1, 4)
    }

    fn worker_rows(self) -> usize {
        self.workers.div_ceil(self.columns())
    }

    /// A long deque shows its two ends, where things happen, and a count between them.
    fn queued(self, worker: Option<usize>, deque: &DequeView) -> Vec<(ChipId, Chip)> {
        let mut entries: Vec<_> = deque.head.iter().chain(&deque.tail).map(Ok).collect();
        let widths = entries.iter().flatten().map(|it| split_label(&it.label).1.chars().count());
        let (least_slots, most_slots, kept) = match widths.max() {
            Some(11..) => (2, 4, (1, 2)),
            _ => (3, 5, (2, 2)),
        };
        if deque.hidden > 0 || entries.len() > most_slots {
            let head = deque.head.len().min(kept.0);
            let tail = if deque.hidden > 0 { deque.tail.len() } else { entries.len() - head };
            let tail = tail.min(kept.1);
            let left_out = deque.entry_count() - (head + tail) as u32;
            entries.splice(head..entries.len() - tail, [Err(left_out)]);
        }
        let slots = entries.len().max(least_slots);
        let chip = |(slot, entry)| self.chip(worker, entry, Place::Queued { slot, slots });
        entries.into_iter().enumerate().map(chip).collect()
    }

    /// `entry` is a strand, or else a count of strands.
    fn chip(
        self,
        worker: Option<usize>,
        entry: Result<&StrandView, u32>,
        place: Place,
    ) -> (ChipId, Chip) {
        let (id, label) = match entry {
            Ok(strand) => (ChipId::Strand(strand.strand), strand.label.clone()),
            Err(count) => (ChipId::Count(worker), format!("+{count}")),
        };
        let cell = worker.map(|worker| (worker / self.columns(), worker % self.columns()));
        let (row, column) = cell.unwrap_or((self.worker_rows(), 0));
        (id, Chip { strand: entry.ok().cloned(), label, worker, place, row, column })
    }
}

impl Chip {
    pub fn subject(&self) -> Option<Subject> {
        self.strand.as_ref().map(|strand| Subject::Node(strand.node, strand.lines))
    }

    pub fn style(&self) -> String {
        let cell = format!("--row:{};--column:{}", self.row, self.column);
        match self.place {
            Place::Running => cell,
            Place::Queued { slot, slots } => format!("{cell};--slot:{slot};--slots:{slots}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(head: std::ops::Range<u32>, hidden: u32, tail: std::ops::Range<u32>) -> Vec<String> {
        let view =
            |strand: u32| StrandView { strand, node: 0, label: strand.to_string(), lines: None };
        let deque =
            DequeView { head: head.map(view).collect(), hidden, tail: tail.map(view).collect() };
        let chips = Grid { workers: 4, has_deques: true, has_queue: false }.queued(Some(0), &deque);
        chips.into_iter().map(|(_, chip)| chip.label).collect()
    }

    #[test]
    fn a_long_deque_keeps_both_ends_and_counts_the_rest() {
        assert_eq!(labels(0..3, 0, 0..0), ["0", "1", "2"]);
        assert_eq!(labels(0..7, 0, 0..0), ["0", "1", "+3", "5", "6"]);
        assert_eq!(labels(0..4, 92, 96..100), ["0", "1", "+96", "98", "99"]);
    }
}
