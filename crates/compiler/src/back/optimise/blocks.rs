//! Simplifies the control-flow graph.

use crate::back::builder::{block_ids, empty_block};
use crate::back::flow::reachable;
use crate::ir::{Block, BlockId, Function, Terminator};

pub fn simplify(function: &mut Function) {
    function.blocks.iter_mut().for_each(decide_branch);
    skip_empty_blocks(function);
    remove_unreachable_blocks(function);
    join_straight_lines(function);
    remove_unreachable_blocks(function);
}

pub fn remove_unreachable_blocks(function: &mut Function) {
    let mut kept = reachable(function, &[BlockId(0)], |_| false);
    if kept.len() == function.blocks.len() {
        return;
    }
    kept.sort_unstable();
    let mut new_ids = vec![None; function.blocks.len()];
    for (old, new) in kept.into_iter().zip(0..) {
        new_ids[old.index()] = Some(BlockId(new));
    }
    let mut ids = new_ids.iter();
    function.blocks.retain(|_| ids.next().is_some_and(Option::is_some));
    for block in &mut function.blocks {
        block.terminator.for_each_successor_mut(|successor| {
            *successor = new_ids[successor.index()].expect("a kept block leads to kept blocks");
        });
    }
}

fn decide_branch(block: &mut Block) {
    let target = match &block.terminator {
        Terminator::Branch { then, otherwise, .. } if then == otherwise => Some(*then),
        Terminator::Branch { condition, then, otherwise } => {
            condition.integer().map(|value| if value != 0 { *then } else { *otherwise })
        }
        Terminator::Switch { cases, default, .. } if cases.is_empty() => Some(*default),
        Terminator::Switch { value, cases, default } => value.integer().map(|value| {
            cases.iter().find(|(case, _)| *case == value).map_or(*default, |&(_, target)| target)
        }),
        _ => None,
    };
    if let Some(target) = target {
        block.terminator = Terminator::Jump(target);
    }
}

fn skip_empty_blocks(function: &mut Function) {
    let mut targets: Vec<Option<BlockId>> = vec![None; function.blocks.len()];
    let mut chain = Vec::new();
    for mut block in block_ids(function) {
        // A block stands for itself while its chain is followed, so an empty loop ends the walk.
        let end = loop {
            if let Some(known) = targets[block.index()] {
                break known;
            }
            targets[block.index()] = Some(block);
            chain.push(block);
            match &function.blocks[block.index()] {
                Block { instructions, terminator: Terminator::Jump(next), .. }
                    if instructions.is_empty() =>
                {
                    block = *next;
                }
                _ => break block,
            }
        };
        chain.drain(..).for_each(|link| targets[link.index()] = Some(end));
    }
    for block in &mut function.blocks {
        block
            .terminator
            .for_each_successor_mut(|next| *next = targets[next.index()].unwrap_or(*next));
    }
}

fn join_straight_lines(function: &mut Function) {
    let mut edges_into = vec![0u32; function.blocks.len()];
    for block in &function.blocks {
        block.terminator.for_each_successor(|successor| edges_into[successor.index()] += 1);
    }
    for id in block_ids(function) {
        while let Terminator::Jump(next) = function.blocks[id.index()].terminator
            && next != id
            && edges_into[next.index()] == 1
        {
            let gone = empty_block(Terminator::Unreachable, Default::default());
            let next = std::mem::replace(&mut function.blocks[next.index()], gone);
            let block = &mut function.blocks[id.index()];
            block.instructions.extend(next.instructions);
            (block.terminator, block.location) = (next.terminator, next.location);
        }
    }
}
