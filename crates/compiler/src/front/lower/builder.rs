//! Appends instructions and blocks to one IR function. Knows nothing of C.

use crate::ir::{
    BinaryOp, Block, BlockId, Function, Instruction, Op, Operand, Reg, Terminator, Type, UnaryOp,
};
use crate::source::Location;

pub struct Builder {
    pub function: Function,
    /// The line of what is added next.
    pub location: Location,
    /// `None` after a terminator.
    current: Option<BlockId>,
    /// The blocks in the order in which they were started, which is the source's.
    order: Vec<BlockId>,
}

impl Builder {
    pub fn new(function: Function) -> Builder {
        let location = function.span.location();
        let mut builder = Builder { function, location, current: None, order: Vec::new() };
        builder.current_block();
        builder
    }

    pub fn new_block(&mut self) -> BlockId {
        let (terminator, location) = (Terminator::Unreachable, self.location);
        self.function.add_block(Block { instructions: Vec::new(), terminator, location })
    }

    /// Goes on in `block`, falling into it from the current one.
    pub fn start(&mut self, block: BlockId) {
        self.terminate(Terminator::Jump(block));
        self.current = Some(block);
        self.order.push(block);
    }

    /// Code after a terminator goes into a block that nothing reaches.
    pub fn current_block(&mut self) -> BlockId {
        self.current.unwrap_or_else(|| {
            let block = self.new_block();
            self.start(block);
            block
        })
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        if let Some(current) = self.current.take() {
            let block = &mut self.function.blocks[current.index()];
            block.terminator = terminator;
            block.location = self.location;
        }
    }

    pub fn push(&mut self, result: Option<Reg>, op: Op) {
        let block = self.current_block();
        let instruction = Instruction { result, op, location: self.location };
        self.function.blocks[block.index()].instructions.push(instruction);
    }

    pub fn compute(&mut self, ty: Type, op: Op) -> Operand {
        let result = self.function.new_reg(ty);
        self.push(Some(result), op);
        Operand::Reg(result)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Operand) -> Operand {
        let ty = match (op, self.function.type_of(operand)) {
            (UnaryOp::Convert { to, .. }, _) => to,
            (UnaryOp::Reinterpret, Type::I32) => Type::F32,
            (UnaryOp::Reinterpret, Type::F32) => Type::I32,
            (UnaryOp::Reinterpret, Type::I64) => Type::F64,
            (UnaryOp::Reinterpret, Type::F64) => Type::I64,
            (_, ty) => ty,
        };
        self.compute(ty, Op::Unary(op, operand))
    }

    pub fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Operand {
        let ty = if op.is_comparison() { Type::I32 } else { self.function.type_of(left) };
        self.compute(ty, Op::Binary(op, left, right))
    }

    pub fn with_constant(&mut self, op: BinaryOp, left: Operand, right: i64) -> Operand {
        self.binary(op, left, self.function.type_of(left).constant(right))
    }

    /// Converts a value to another register type, if it has to.
    pub fn resize(&mut self, operand: Operand, to: Type, signed: bool) -> Operand {
        match operand {
            _ if self.function.type_of(operand) == to => operand,
            // Only a call without a prototype can mix these up, and what it passes is undefined.
            _ if [to, self.function.type_of(operand)].contains(&Type::Vector) => to.zero(),
            Operand::I32(value) if signed => to.constant(value.into()),
            Operand::I64(value) if to == Type::I32 => to.constant(value),
            _ => self.unary(UnaryOp::Convert { to, signed }, operand),
        }
    }

    /// Drops the blocks that nothing reaches. Also says whether `probe` was kept.
    pub fn finish(mut self, probe: BlockId) -> (Function, bool) {
        let blocks = std::mem::take(&mut self.function.blocks);
        let mut is_reached = vec![false; blocks.len()];
        let mut pending = vec![BlockId(0)];
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_reached[block.index()], true) {
                blocks[block.index()].terminator.for_each_successor(|&to| pending.push(to));
            }
        }
        self.order.retain(|block| is_reached[block.index()]);
        let mut renumbered = vec![BlockId(0); blocks.len()];
        for (position, block) in (0..).zip(&self.order) {
            renumbered[block.index()] = BlockId(position);
        }
        let mut blocks: Vec<_> = blocks.into_iter().map(Some).collect();
        for mut block in self.order.iter().filter_map(|block| blocks[block.index()].take()) {
            block.terminator.for_each_successor_mut(|to| *to = renumbered[to.index()]);
            self.function.blocks.push(block);
        }
        (self.function, is_reached[probe.index()])
    }
}
