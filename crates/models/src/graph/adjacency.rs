//! Each strand's neighbours, in two flat arrays.

use serde::{Deserialize, Serialize};

use crate::StrandId;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Adjacency {
    offsets: Vec<u32>,
    targets: Vec<StrandId>,
}

impl Adjacency {
    /// Successors and predecessors, each in the order of the edges.
    pub fn both_ways(strands: usize, edges: &[(StrandId, StrandId)]) -> (Adjacency, Adjacency) {
        let forwards = edges.iter().copied();
        let backwards = edges.iter().map(|&(from, to)| (to, from));
        (Adjacency::new(strands, forwards), Adjacency::new(strands, backwards))
    }

    pub fn of(&self, strand: StrandId) -> &[StrandId] {
        let strand = strand as usize;
        &self.targets[self.offsets[strand] as usize..self.offsets[strand + 1] as usize]
    }

    fn new(strands: usize, edges: impl Iterator<Item = (StrandId, StrandId)> + Clone) -> Adjacency {
        let mut offsets = vec![0; strands + 1];
        for (from, _) in edges.clone() {
            offsets[from as usize + 1] += 1;
        }
        for strand in 0..strands {
            offsets[strand + 1] += offsets[strand];
        }
        let mut targets = vec![0; offsets[strands] as usize];
        let mut next = offsets.clone();
        for (from, to) in edges {
            targets[next[from as usize] as usize] = to;
            next[from as usize] += 1;
        }
        Adjacency { offsets, targets }
    }
}
