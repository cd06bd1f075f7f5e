//! The code at spawns and syncs, for a frame's owner and for a thief.

use super::deque::Deque;
use super::record::Record;
use super::results::Results;
use crate::back::builder::{Builder, empty_block};
use crate::back::optimise::tidy;
use crate::back::support::Support;
use crate::ir::*;

pub fn lower_owner(function: &mut Function, records: &[Record], deque: &Deque) {
    let results = Results::move_to_registers(function);
    for record in records {
        own_scope(function, record, deque, &results);
    }
    tidy(function);
}

/// A function `(record)` that goes on from any spawn of `base` until that scope's sync. The thief
/// owns the scopes that it enters on the way.
pub fn resume_clone(
    function: &Function,
    records: &[Record],
    base: &Record,
    deque: &Deque,
    support: &Support,
) -> Function {
    let mut clone = function.clone();
    clone.name = format!("{}.resume", function.name);
    clone.linkage = Linkage::Private;
    clone.params = vec![clone.new_reg(Type::I32)];
    clone.result = None;

    let in_memory = Results::default();
    for record in records.iter().filter(|record| record.scope != base.scope) {
        own_scope(&mut clone, record, deque, &in_memory);
    }
    // A thief that is robbed in turn has nothing left to do.
    let location = clone.blocks[0].location;
    let robbed = clone.add_block(empty_block(Terminator::Return(None), location));
    lower_spawns(&mut clone, base, deque, &in_memory, robbed);
    for sync in &base.syncs {
        let mut builder = Builder::at_end(&mut clone, sync.from);
        base.save(&mut builder, sync);
        if let Some(recorder) = support.recorder {
            recorder.tick(&mut builder);
        }
        builder.end(Terminator::Return(None));
    }

    // The old entry may be a spawn itself, but nothing leads back to it.
    clone.blocks[0].instructions.clear();
    base.restore(&mut Builder::at_entry(&mut clone), &base.spawns);
    tidy(&mut clone);
    clone
}

fn own_scope(function: &mut Function, record: &Record, deque: &Deque, results: &Results) {
    // Where no pop has failed, every child is over, so a sync has nothing to do.
    for sync in &record.syncs {
        function.blocks[sync.from.index()].terminator = Terminator::Jump(sync.to);
    }
    let mut builder = Builder::at_end(function, record.spawns[0].from);
    let joined = builder.new_block();
    builder.block = joined;
    results.read_after_join(&mut builder);
    record.restore(&mut builder, &record.syncs);
    lower_spawns(function, record, deque, results, joined);
}

fn lower_spawns(
    function: &mut Function,
    record: &Record,
    deque: &Deque,
    results: &Results,
    stolen: BlockId,
) {
    for spawn in &record.spawns {
        let mut builder = Builder::at_end(function, spawn.from);
        let Terminator::Detach { child, .. } = builder.current().terminator else {
            unreachable!("a spawn ends in a detach");
        };
        results.write_before_spawn(&mut builder, spawn.from);
        record.save(&mut builder, spawn);
        let entry = deque.push(&mut builder, record.address());
        builder.end(Terminator::Jump(child));
        builder.block = child;
        deque.pop(&mut builder, entry, [spawn.to, stolen], |builder| {
            results.write_after_child(builder, spawn.from)
        });
    }
}
