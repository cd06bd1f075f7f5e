//! Longest paths, and the strands that lie on every path.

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

    /// The cost of the strands that nothing can run beside: the serial part in Amdahl's law.
    pub fn serial_work(&self) -> u64 {
        let order = self.order();
        let mut positions = vec![0; order.len()];
        (0..).zip(order).for_each(|(position, &strand)| positions[strand as usize] = position);
        let position_of = |strand: &StrandId| -> i32 { positions[*strand as usize] };

        // Every earlier strand leads to this one if each has a successor that is no later than it.
        let mut follows_all = Vec::with_capacity(order.len());
        let mut reach = 0;
        for strand in order {
            follows_all.push(reach <= position_of(strand));
            let nearest = self.successors(*strand).iter().map(position_of).min();
            reach = reach.max(nearest.unwrap_or(i32::MAX));
        }
        // Likewise backwards, for the later strands.
        let (mut work, mut reach) = (0, i32::MAX);
        for (strand, follows_all) in order.iter().zip(follows_all).rev() {
            if follows_all && reach >= position_of(strand) {
                work += self.cost(*strand);
            }
            let nearest = self.predecessors(*strand).iter().map(position_of).max();
            reach = reach.min(nearest.unwrap_or(-1));
        }
        work
    }

    /// Whether edges join these strands in this order, and their costs add up to the span.
    pub fn is_critical_path(&self, path: &[StrandId]) -> bool {
        !path.is_empty()
            && path.iter().all(|strand| self.strands().contains(strand))
            && path.windows(2).all(|pair| self.successors(pair[0]).contains(&pair[1]))
            && path.iter().map(|&strand| self.cost(strand)).sum::<u64>() == self.span()
    }
}
