//! The code that can run between a scope's spawns and its syncs.

use std::collections::BTreeMap;

use crate::back::builder::block_ids;
use crate::back::flow::reachable;
use crate::ir::{BlockId, Function, ScopeId, Terminator};

pub struct Scope {
    pub id: ScopeId,
    /// The blocks that end in one of its spawns.
    pub spawns: Vec<BlockId>,
    /// What a thief may run: the blocks from the continuations up to and including the syncs.
    pub extent: Vec<BlockId>,
    /// The blocks of `extent` that end in one of its syncs.
    pub syncs: Vec<BlockId>,
}

pub fn scopes(function: &Function) -> Vec<Scope> {
    let terminator = |block: BlockId| &function.blocks[block.index()].terminator;
    let mut found: BTreeMap<ScopeId, (Vec<BlockId>, Vec<BlockId>)> = BTreeMap::new();
    for block in block_ids(function) {
        if let Terminator::Detach { scope, continuation, .. } = *terminator(block) {
            let (spawns, continuations) = found.entry(scope).or_default();
            spawns.push(block);
            continuations.push(continuation);
        }
    }
    let describe = |(id, (spawns, continuations)): (ScopeId, (Vec<_>, Vec<_>))| {
        let is_sync =
            |block| matches!(terminator(block), Terminator::Sync { scope, .. } if *scope == id);
        let extent = reachable(function, &continuations, is_sync);
        let syncs = extent.iter().copied().filter(|&block| is_sync(block)).collect();
        Scope { id, spawns, extent, syncs }
    };
    found.into_iter().map(describe).collect()
}

/// Drops each sync that no spawn can reach, such as the implicit one after an explicit one.
pub fn remove_idle_syncs(function: &mut Function) {
    let mut waits = vec![false; function.blocks.len()];
    for sync in scopes(function).into_iter().flat_map(|scope| scope.syncs) {
        waits[sync.index()] = true;
    }
    for (block, waits) in function.blocks.iter_mut().zip(waits) {
        if let Terminator::Sync { next, .. } = block.terminator
            && !waits
        {
            block.terminator = Terminator::Jump(next);
        }
    }
}

/// Whether any of these blocks ends in a spawn.
pub fn spawns(function: &Function, mut blocks: impl Iterator<Item = BlockId>) -> bool {
    blocks
        .any(|block| matches!(function.blocks[block.index()].terminator, Terminator::Detach { .. }))
}
