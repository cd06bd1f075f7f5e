//! What a scope's record holds: a number, and the registers that cross from worker to worker.
//!
//! A child's result never crosses this way. It is stored to memory, so no thief can overwrite it
//! with a stale copy.

use rustc_hash::FxHashMap;

use crate::back::builder::{Builder, word};
use crate::back::flow::{Graph, Liveness};
use crate::back::frames::remove_unused_slots;
use crate::back::tasks::Scope;
use crate::ir::*;

const FIELD_SIZE: u32 = 8;

pub struct Record {
    pub scope: ScopeId,
    pub slot: SlotId,
    /// Numbered across the whole program, so that a thief can find the clone.
    pub spawns: Vec<Handover>,
    pub syncs: Vec<Handover>,
    fields: FxHashMap<Reg, u32>,
}

/// A place where one worker may leave off and another go on.
pub struct Handover {
    pub number: u32,
    /// The block that ends in the spawn or sync.
    pub from: BlockId,
    pub to: BlockId,
    live: Vec<Reg>,
}

/// Gives each scope a slot. `resume_points` grows by one for each spawn.
pub fn add_records(
    function: &mut Function,
    scopes: Vec<Scope>,
    resume_points: &mut Vec<FunctionId>,
) -> Vec<Record> {
    remove_unused_slots(function);
    let liveness = Liveness::new(function, &Graph::new(function));
    let mut records = Vec::new();
    for scope in scopes {
        let handovers = |blocks: &[BlockId], first_number: usize| -> Vec<Handover> {
            let describe = |(&from, number): (&BlockId, u32)| {
                let successors = function.blocks[from.index()].terminator.successors();
                let to = *successors.last().expect("a spawn or sync goes on somewhere");
                Handover { number, from, to, live: liveness.live_in(to).to_vec() }
            };
            blocks.iter().zip(first_number as u32..).map(describe).collect()
        };
        let spawns = handovers(&scope.spawns, resume_points.len());
        let syncs = handovers(&scope.syncs, 0);
        resume_points.resize(resume_points.len() + spawns.len(), FunctionId::default());

        let mut fields = FxHashMap::default();
        let mut size = FIELD_SIZE;
        for &reg in spawns.iter().chain(&syncs).flat_map(|handover| &handover.live) {
            fields.entry(reg).or_insert_with(|| {
                let offset = size;
                size += scalar_of(function, reg).size().max(FIELD_SIZE);
                offset
            });
        }
        let slot = function.add_slot(Slot::unnamed(size, FIELD_SIZE));
        records.push(Record { scope: scope.id, slot, spawns, syncs, fields });
    }
    records
}

/// The number of the handover that the record at this address was last saved for.
pub fn load_number(builder: &mut Builder, record: Operand) -> Operand {
    builder.load(Scalar::I32, record, 0)
}

impl Record {
    pub fn address(&self) -> Operand {
        Operand::Slot(self.slot)
    }

    pub fn save(&self, builder: &mut Builder, handover: &Handover) {
        builder.store(Scalar::I32, self.address(), 0, word(handover.number));
        for &reg in &handover.live {
            let scalar = scalar_of(builder.function, reg);
            builder.store(scalar, self.address(), self.fields[&reg], Operand::Reg(reg));
        }
    }

    /// Ends the builder's block by going on after whichever of `handovers` was saved.
    pub fn restore(&self, builder: &mut Builder, handovers: &[Handover]) {
        let value =
            if handovers.len() > 1 { load_number(builder, self.address()) } else { word(0) };
        let dispatch = builder.block;
        let mut cases = Vec::new();
        for handover in handovers {
            builder.block = builder.new_block();
            for &reg in &handover.live {
                let field = Address { base: self.address(), offset: self.fields[&reg] };
                builder.emit(Some(reg), Op::Load(scalar_of(builder.function, reg), field));
            }
            builder.end(Terminator::Jump(handover.to));
            cases.push((handover.number.into(), builder.block));
        }
        builder.block = dispatch;
        builder.end(match cases.pop() {
            Some((_, default)) => Terminator::Switch { value, cases, default },
            // A scope whose continuation never reaches a sync is never joined.
            None => Terminator::Unreachable,
        });
    }
}

fn scalar_of(function: &Function, reg: Reg) -> Scalar {
    function.regs[reg.index()].scalar()
}
