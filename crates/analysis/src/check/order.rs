//! Which earlier strands are logically parallel to the running one.
//!
//! Strands are numbered in serial order, so a child and all below it are one range of numbers. An
//! earlier strand is parallel exactly if it lies in a child that has ended and has not been synced.

#[derive(Default)]
pub struct Order {
    /// The first strand of each child that is running.
    running: Vec<u32>,
    /// In ascending order.
    unsynced: Vec<Child>,
    /// Nothing before this strand is parallel to anything that is still to come.
    settled: u32,
}

struct Child {
    first: u32,
    end: u32,
    /// How many scopes had children to wait for, its own included.
    depth: usize,
}

impl Order {
    /// Each method takes the strand that has just begun.
    pub fn spawn(&mut self, strand: u32) {
        self.running.push(strand);
    }

    pub fn end_child(&mut self, strand: u32, open_scopes: usize) {
        if let Some(first) = self.running.pop() {
            self.unsynced.push(Child { first, end: strand, depth: open_scopes });
        }
    }

    pub fn sync(&mut self, strand: u32, open_scopes: usize) {
        while self.unsynced.pop_if(|child| child.depth > open_scopes).is_some() {}
        if self.is_serial() {
            self.settled = strand;
        }
    }

    /// Whether every other strand comes before or after the running one.
    #[inline]
    pub fn is_serial(&self) -> bool {
        self.running.is_empty() && self.unsynced.is_empty()
    }

    #[inline]
    pub fn is_settled(&self, strand: u32) -> bool {
        strand < self.settled
    }

    #[inline]
    pub fn is_parallel(&self, strand: u32) -> bool {
        if self.unsynced.last().is_none_or(|last| strand >= last.end) {
            return false;
        }
        let next = self.unsynced.partition_point(|child| child.end <= strand);
        self.unsynced[next].first <= strand
    }
}
