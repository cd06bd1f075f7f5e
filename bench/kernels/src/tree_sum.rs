//! Sums a balanced tree of heap nodes, with a spawn at every node.

use crate::support::{Region, mix};

const DEPTH: u32 = 19;
const ROUNDS: u32 = 8;

pub fn run(region: &mut Region) -> u64 {
    let tree = build(DEPTH, 1);
    region.time(|| (0..ROUNDS).map(|_| sum(&tree)).sum())
}

type Tree = Option<Box<Node>>;

struct Node {
    value: u64,
    left: Tree,
    right: Tree,
}

fn build(depth: u32, number: u64) -> Tree {
    let below = depth.checked_sub(1)?;
    let (left, right) = (build(below, 2 * number), build(below, 2 * number + 1));
    Some(Box::new(Node { value: mix(number) >> 32, left, right }))
}

fn sum(tree: &Tree) -> u64 {
    let Some(node) = tree else { return 0 };
    let (left, right) = rayon::join(|| sum(&node.left), || sum(&node.right));
    node.value + left + right
}
