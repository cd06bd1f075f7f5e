//! Unbalanced tree search: counts a tree in which a node's hash decides how many children it has.

use crate::support::{Region, mix};

const DEPTH: u32 = 20;
const ROOT_CHILDREN: u32 = 16;
const CHILDREN: [u32; 8] = [0, 0, 0, 0, 1, 2, 4, 7];

pub fn run(region: &mut Region) -> u64 {
    region.time(|| count(0, ROOT_CHILDREN, DEPTH))
}

/// The nodes at and below the first `children` children of `parent`.
fn count(parent: u64, children: u32, depth: u32) -> u64 {
    if children == 0 || depth == 0 {
        return 0;
    }
    let child = mix(parent.wrapping_add(children.into()));
    let (below, beside) = rayon::join(
        || count(child, CHILDREN[(child % 8) as usize], depth - 1),
        || count(parent, children - 1, depth),
    );
    1 + below + beside
}
