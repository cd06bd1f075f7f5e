//! Loads a number straight into every lane, where that is its only use. It spares the processor a
//! shuffle, which competes with the arithmetic.

use rustc_hash::FxHashMap;

use crate::back::builder::internal_op;
use crate::ir::*;

pub fn fuse_with_loads(function: &mut Function) {
    let mut uses = vec![0; function.regs.len()];
    for block in &function.blocks {
        block.for_each_operand(|operand| {
            operand.reg().into_iter().for_each(|reg| uses[reg.index()] += 1)
        });
    }
    let Function { blocks, regs, .. } = function;
    for code in blocks.iter_mut().map(|block| &mut block.instructions) {
        let mut set_by: FxHashMap<Reg, usize> = FxHashMap::default();
        for index in 0..code.len() {
            if let Op::Intrinsic(Intrinsic::Vector(op), values) = &code[index].op
                && let VectorOp::Splat(lane) | VectorOp::Build(lane) = *op
                && let Operand::Reg(number) = values[0]
                && values.iter().all(|&value| value == values[0])
                && uses[number.index()] == values.len()
                && let Some(&load) = set_by.get(&number)
                && let Op::Load(scalar, Address { base, offset }) = code[load].op
                && scalar == lane
            {
                regs.push(Type::Vector);
                let vector = Reg(regs.len() as u32 - 1);
                code[load].op = internal_op(Internal::LoadSplat(lane, offset), &[base]);
                code[load].result = Some(vector);
                code[index].op = Op::Copy(Operand::Reg(vector));
            }
            set_by.extend(code[index].result.map(|reg| (reg, index)));
        }
    }
}
