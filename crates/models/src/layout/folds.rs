//! Decides which folds are open.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::{FOLD_ABOVE, FoldId, MAX_NODES};

/// The room, in nodes, that a large graph takes at first: little enough to read without zooming.
const OVERVIEW_ROOM: usize = 64;
/// The room that one click adds.
const ROOM_PER_OPENING: usize = 24;
/// A longer row of siblings is grouped into runs.
const LONGEST_ROW: usize = 16;
const RUNS_PER_ROW: usize = 8;

/// A tree of folds.
pub(super) trait Foldable {
    fn root(&self) -> FoldId;
    fn strand_count(&self, fold: FoldId) -> u32;
    /// The frames or tasks directly inside.
    fn members(&self, fold: FoldId) -> Vec<u32>;
}

pub(super) struct Folds<'a, Tree> {
    tree: &'a Tree,
    /// `None` if the graph is small enough to show whole.
    open: Option<BTreeSet<FoldId>>,
    requested: BTreeSet<FoldId>,
}

impl<'a, Tree: Foldable> Folds<'a, Tree> {
    pub fn new(tree: &'a Tree, requested: &[FoldId]) -> Self {
        if tree.strand_count(tree.root()) as usize <= FOLD_ABOVE {
            return Folds { tree, open: None, requested: BTreeSet::new() };
        }
        let requested = requested.iter().copied().collect();
        let mut folds = Folds { tree, open: Some(BTreeSet::new()), requested };
        // The overview does not depend on the requests, so that opening one fold closes no other.
        let mut closed = Vec::new();
        let mut nodes = folds.open_largest(tree.root(), OVERVIEW_ROOM, &mut closed);
        let mut honoured = BTreeSet::new();
        while let Some(fold) = closed.pop().filter(|_| nodes < MAX_NODES) {
            if folds.requested.contains(&fold) {
                honoured.insert(fold);
                nodes += folds.open_largest(fold, ROOM_PER_OPENING, &mut closed);
            }
        }
        Folds { requested: honoured, ..folds }
    }

    pub fn is_open(&self, fold: FoldId) -> bool {
        self.open.as_ref().is_none_or(|open| open.contains(&fold))
    }

    /// Whether it is open only because that was asked for.
    pub fn is_requested(&self, fold: FoldId) -> bool {
        self.requested.contains(&fold)
    }

    pub fn parts(&self, fold: FoldId) -> Vec<FoldId> {
        let members = self.tree.members(fold);
        let grouped = self.open.is_some() && members.len() > LONGEST_ROW;
        let run_length = if grouped { members.len().div_ceil(RUNS_PER_ROW) } else { 1 };
        let runs = members.chunks(run_length);
        runs.map(|run| FoldId { first: run[0], last: run[run.len() - 1] }).collect()
    }

    /// Opens a fold, and then the largest inside it while the budget lasts. Answers the nodes added.
    fn open_largest(&mut self, fold: FoldId, budget: usize, closed: &mut Vec<FoldId>) -> usize {
        let mut candidates = BinaryHeap::from([(0, Reverse(fold))]);
        let (mut nodes, mut room) = (0, 0);
        while room < budget
            && let Some((_, Reverse(largest))) = candidates.pop()
        {
            let parts = self.parts(largest);
            // Each part comes with a strand that leads to it. A row of them is drawn as a
            // staircase, whose area grows with the square of its length.
            nodes += 2 * parts.len().max(1);
            room += parts.len().max(2).pow(2);
            let sized = parts.into_iter().map(|part| (self.tree.strand_count(part), Reverse(part)));
            candidates.extend(sized.filter(|&(strands, _)| strands > 1));
            self.open.get_or_insert_default().insert(largest);
        }
        closed.extend(candidates.into_sorted_vec().into_iter().map(|(_, Reverse(fold))| fold));
        nodes
    }
}
