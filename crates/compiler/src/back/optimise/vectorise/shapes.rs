//! Sorts the values of a loop by how they change from one iteration to the next.

use rustc_hash::FxHashMap;

use crate::ir::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Fixed,
    /// An integer that rises by this much.
    Stepping(i64),
    /// Comes from an array, and so differs in each lane.
    Lanes,
}

pub struct Shapes<'a> {
    pub function: &'a Function,
    pub changing: FxHashMap<Reg, u32>,
    pub known: FxHashMap<Reg, Shape>,
    /// Of each access so far.
    pub widths: Vec<u32>,
}

impl Shapes<'_> {
    pub fn of(&self, operand: Operand) -> Option<Shape> {
        match operand {
            Operand::Reg(reg) if self.changing.contains_key(&reg) => self.known.get(&reg).copied(),
            _ => Some(Shape::Fixed),
        }
    }

    /// `None` if the instruction rules the loop out. What is set in the loop is never `Fixed`.
    pub fn add(&mut self, instruction: &Instruction) -> Option<Shape> {
        let is_integer = |value| self.function.type_of(value).is_integer();
        let shape = match instruction.op {
            Op::Load(scalar, address) => self.access(scalar, address)?,
            Op::Store(scalar, address, value) if !matches!(self.of(value)?, Shape::Stepping(_)) => {
                self.access(scalar, address)?
            }
            Op::Copy(value) => self.of(value).filter(|&shape| shape != Shape::Fixed)?,
            Op::Unary(UnaryOp::Convert { to: Type::I32 | Type::I64, .. }, value)
                if is_integer(value) =>
            {
                self.of(value).filter(|shape| matches!(shape, Shape::Stepping(_)))?
            }
            Op::Unary(UnaryOp::Negate | UnaryOp::Abs | UnaryOp::Sqrt, value) => {
                self.of(value).filter(|&shape| shape == Shape::Lanes)?
            }
            Op::Binary(op, left, right) => self.binary(op, left, right)?,
            _ => return None,
        };
        self.known.extend(instruction.result.map(|reg| (reg, shape)));
        Some(shape)
    }

    fn binary(&self, op: BinaryOp, left: Operand, right: Operand) -> Option<Shape> {
        use Shape::{Fixed, Lanes, Stepping};
        let step = |shape| if let Stepping(step) = shape { step } else { 0 };
        Some(match (op, self.of(left)?, self.of(right)?) {
            (_, Fixed, Fixed) | (_, Lanes, Stepping(_)) | (_, Stepping(_), Lanes) => return None,
            (_, Lanes, _) | (_, _, Lanes) => {
                is_quick_on_lanes(op, self.function.type_of(left).scalar()).then_some(Lanes)?
            }
            (BinaryOp::Add, left, right) => Stepping(step(left).checked_add(step(right))?),
            (BinaryOp::Sub, left, right) => Stepping(step(left).checked_sub(step(right))?),
            (BinaryOp::Mul, left, _) => Stepping(step(left).checked_mul(right.integer()?)?),
            (BinaryOp::ShiftLeft, left, _) => Stepping(
                step(left)
                    .checked_mul(1 << right.integer().filter(|shift| (0..8).contains(shift))?)?,
            ),
            _ => return None,
        })
    }

    fn access(&mut self, scalar: Scalar, address: Address) -> Option<Shape> {
        let has_lanes = matches!(scalar, Scalar::I32 | Scalar::I64 | Scalar::F32 | Scalar::F64);
        self.widths.push(scalar.size());
        (has_lanes && self.of(address.base)? == Shape::Stepping(scalar.size().into()))
            .then_some(Shape::Lanes)
    }
}

fn is_quick_on_lanes(op: BinaryOp, lane: Scalar) -> bool {
    let is_slow = op == BinaryOp::Mul && lane == Scalar::I64;
    works_on_lanes(op, lane) && !is_slow && !op.is_comparison() && !op.is_shift()
}
