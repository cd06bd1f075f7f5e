//! Longest paths.

use super::Graph;
use crate::StrandId;

impl Graph {
    /// When each strand would finish on unlimited workers.
    pub fn earliest_finishes(&self) -> Vec<u64> {
        let mut finishes = vec![0; self.strand_count()];
        for &strand in self.order() {
            let ready = self.predecessors(strand).iter().map(|&before| finishes[before as usize]);
            finishes[strand as usize] = ready.max().unwrap_or(0) + self.cost(strand);
        }
        finishes
    }

    /// One longest path, from first strand to last. Ties go to the earlier strand.
    pub fn critical_path(&self) -> Vec<StrandId> {
        let finishes = self.earliest_finishes();
        let latest = |strand: &StrandId| (finishes[*strand as usize], std::cmp::Reverse(*strand));
        let ends = self.strands().filter(|&strand| self.successors(strand).is_empty());
        let mut path: Vec<StrandId> = std::iter::successors(ends.max_by_key(latest), |&strand| {
            self.predecessors(strand).iter().copied().max_by_key(latest)
        })
        .collect();
        path.reverse();
        path
    }

    /// Whether edges join these strands in this order, and their costs add up to the span.
    pub fn is_critical_path(&self, path: &[StrandId]) -> bool {
        !path.is_empty()
            && path.iter().all(|strand| self.strands().contains(strand))
            && path.windows(2).all(|pair| self.successors(pair[0]).contains(&pair[1]))
            && path.iter().map(|&strand| self.cost(strand)).sum::<u64>() == self.span()
    }
}
