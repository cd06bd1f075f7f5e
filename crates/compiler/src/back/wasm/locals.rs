//! Gives registers their WebAssembly locals.
//!
//! A browser's first, quick compiler keeps every local in the frame, so fewer locals mean deeper
//! recursion. Registers that never leave their block share locals.

use wasm_encoder::ValType;

use super::value_type;
use crate::back::flow::{Graph, Liveness};
use crate::ir::{Block, Function, Reg, Type};

const NONE: u32 = u32::MAX;

pub struct Locals {
    indices: Vec<u32>,
    /// The types of those that are not parameters.
    pub declared: Vec<ValType>,
    param_count: u32,
    is_temporary: Vec<bool>,
    /// For each temporary, how many instructions of its block have yet to mention it.
    mentions_left: Vec<u32>,
    /// By type.
    free: [Vec<u32>; 5],
}

impl Locals {
    pub fn new(function: &Function, graph: &Graph) -> Locals {
        let count = function.regs.len();
        let mut locals = Locals {
            indices: vec![NONE; count],
            declared: Vec::new(),
            param_count: function.params.len() as u32,
            is_temporary: vec![true; count],
            mentions_left: vec![0; count],
            free: Default::default(),
        };
        let liveness = Liveness::new(function, graph);
        for &block in &graph.order {
            liveness.live_in(block).iter().for_each(|reg| locals.is_temporary[reg.index()] = false);
        }
        for (param, index) in function.params.iter().zip(0..) {
            locals.indices[param.index()] = index;
            locals.is_temporary[param.index()] = false;
        }
        locals
    }

    pub fn enter(&mut self, block: &Block) {
        let mut mention = |reg: Reg| self.mentions_left[reg.index()] += 1;
        for instruction in &block.instructions {
            instruction.op.for_each_reg(&mut mention);
            instruction.result.into_iter().for_each(&mut mention);
        }
        block.terminator.for_each_reg(mention);
    }

    pub fn index(&mut self, reg: Reg, ty: Type) -> u32 {
        if self.indices[reg.index()] == NONE {
            let reused = self.free[ty as usize].pop_if(|_| self.is_temporary[reg.index()]);
            self.indices[reg.index()] = reused.unwrap_or_else(|| {
                self.declared.push(value_type(ty));
                self.param_count + self.declared.len() as u32 - 1
            });
        }
        self.indices[reg.index()]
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
