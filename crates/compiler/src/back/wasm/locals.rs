//! Gives registers their WebAssembly locals.
//!
//! A browser's first, quick compiler keeps every local in the frame, so fewer locals mean deeper
//! recursion. Registers share a local unless the stretches of code in which they are live overlap.

use wasm_encoder::ValType;

use super::value_type;
use crate::back::flow::{Graph, Liveness};
use crate::ir::{Block, BlockId, Function, Reg, Type};

const NONE: u32 = u32::MAX;

pub struct Locals {
    indices: Vec<u32>,
    /// The types of those that are not parameters.
    pub declared: Vec<ValType>,
    param_count: u32,
    is_temporary: Vec<bool>,
    /// For each temporary, how many instructions of its block have yet to mention it.
    mentions_left: Vec<u32>,
    /// For each position in the order of blocks, the other registers that are first live there,
    /// and those that are last live there.
    starting: Vec<Vec<(Reg, Type)>>,
    ending: Vec<Vec<(Reg, Type)>>,
    /// By type.
    free: [Vec<u32>; 5],
}

impl Locals {
    pub fn new(function: &Function, graph: &Graph, order: &[BlockId]) -> Locals {
        let count = function.regs.len();
        let mut locals = Locals {
            indices: vec![NONE; count],
            declared: Vec::new(),
            param_count: function.params.len() as u32,
            is_temporary: vec![true; count],
            mentions_left: vec![0; count],
            starting: vec![Vec::new(); order.len()],
            ending: vec![Vec::new(); order.len()],
            free: Default::default(),
        };
        let liveness = Liveness::new(function, graph);
        let mut stretches = vec![None; count];
        for (position, &block) in order.iter().enumerate() {
            let mut extend = |reg: Reg| {
                stretches[reg.index()].get_or_insert((position, position)).1 = position;
            };
            for_each_mention(&function.blocks[block.index()], &mut extend);
            for &reg in liveness.live_in(block) {
                extend(reg);
                locals.is_temporary[reg.index()] = false;
            }
        }
        for (param, index) in function.params.iter().zip(0..) {
            locals.indices[param.index()] = index;
            locals.is_temporary[param.index()] = false;
        }
        for (index, stretch) in stretches.into_iter().enumerate() {
            if let Some((first, last)) = stretch
                && !locals.is_temporary[index]
            {
                let reg = (Reg(index as u32), function.regs[index]);
                locals.starting[first].push(reg);
                locals.ending[last].push(reg);
            }
        }
        locals
    }

    pub fn enter(&mut self, position: usize, block: &Block) {
        for (reg, ty) in std::mem::take(&mut self.starting[position]) {
            self.index(reg, ty);
        }
        for_each_mention(block, |reg| self.mentions_left[reg.index()] += 1);
    }

    pub fn leave(&mut self, position: usize) {
        for &(reg, ty) in &self.ending[position] {
            self.free[ty as usize].push(self.indices[reg.index()]);
        }
    }

    pub fn index(&mut self, reg: Reg, ty: Type) -> u32 {
        if self.indices[reg.index()] == NONE {
            let reused = self.free[ty as usize].pop();
            self.indices[reg.index()] = reused.unwrap_or_else(|| {
                self.declared.push(value_type(ty));
                self.param_count + self.declared.len() as u32 - 1
            });
        }
        self.indices[reg.index()]
    }

    pub fn is_last_mention(&self, reg: Reg) -> bool {
        self.is_temporary[reg.index()] && self.mentions_left[reg.index()] == 1
    }

    /// Notes that one mention is past. After a temporary's last, its local is free.
    pub fn release(&mut self, reg: Reg, ty: Type) {
        self.mentions_left[reg.index()] -= 1;
        if self.is_temporary[reg.index()] && self.mentions_left[reg.index()] == 0 {
            let index = std::mem::replace(&mut self.indices[reg.index()], NONE);
            self.free[ty as usize].extend((index != NONE).then_some(index));
        }
    }
}

fn for_each_mention(block: &Block, mut visit: impl FnMut(Reg)) {
    for instruction in &block.instructions {
        instruction.op.for_each_reg(&mut visit);
        instruction.result.into_iter().for_each(&mut visit);
    }
    block.terminator.for_each_reg(visit);
}
