//! Encodes operations on vectors.

use wasm_encoder::Instruction::{self as Wasm, *};

use super::Encoder;
use crate::ir::{BinaryOp, Operand, Scalar, UnaryOp, VectorOp};

impl Encoder<'_> {
    pub(super) fn vector(&mut self, op: VectorOp, args: &[Operand]) {
        let code = match op {
            VectorOp::Splat(lane) | VectorOp::Build(lane) => return self.build(lane, args),
            VectorOp::MultiplyAdd(lane) if !self.symbols.may_fuse() => {
                self.vector(VectorOp::Binary(BinaryOp::Mul, lane), &args[..2]);
                return self.vector(VectorOp::Binary(BinaryOp::Add, lane), &args[2..]);
            }
            VectorOp::MultiplyAdd(lane) => of_floats(lane, [F32x4RelaxedMadd, F64x2RelaxedMadd]),
            VectorOp::Extract(lane, index) => extract(lane, index),
            VectorOp::Replace(lane, index) => replace(lane, index),
            VectorOp::Unary(UnaryOp::Abs, lane) => of_floats(lane, [F32x4Abs, F64x2Abs]),
            VectorOp::Unary(UnaryOp::Sqrt, lane) => of_floats(lane, [F32x4Sqrt, F64x2Sqrt]),
            VectorOp::Unary(_, lane) => of_floats(lane, [F32x4Neg, F64x2Neg]),
            VectorOp::Binary(op, lane) => binary(op, lane),
            VectorOp::Shuffle(bytes) => I8x16Shuffle(bytes),
        };
        self.push_all(args);
        self.emit(code);
    }

    /// `values` has one for each lane, or one for all.
    fn build(&mut self, lane: Scalar, values: &[Operand]) {
        if let Some(bits) = constant_bits(lane, values) {
            return self.emit(V128Const(bits as i128));
        }
        self.push(values[0]);
        let splats = [I8x16Splat, I16x8Splat, I32x4Splat, I64x2Splat, F32x4Splat, F64x2Splat];
        self.emit(splats[column(lane)].clone());
        for (&value, index) in values.iter().zip(0..).filter(|(value, _)| **value != values[0]) {
            self.push(value);
            self.emit(replace(lane, index));
        }
    }
}

fn constant_bits(lane: Scalar, values: &[Operand]) -> Option<u128> {
    let width = 8 * lane.size();
    values.iter().cycle().zip(0..lane.lanes()).try_fold(0, |all, (&value, index)| {
        let bits = match value {
            Operand::F32(bits) => bits.into(),
            Operand::F64(bits) => bits,
            _ => value.integer()? as u64,
        };
        Some(all | u128::from(bits & (u64::MAX >> (64 - width))) << (width * index))
    })
}

/// The tables below list integers of 1, 2, 4 and 8 bytes, and then the two floats.
fn column(lane: Scalar) -> usize {
    lane.size().ilog2() as usize + if lane.is_float() { 2 } else { 0 }
}

fn of_floats(lane: Scalar, [narrow, wide]: [Wasm<'static>; 2]) -> Wasm<'static> {
    if lane == Scalar::F32 { narrow } else { wide }
}

fn extract(lane: Scalar, index: u8) -> Wasm<'static> {
    match lane {
        Scalar::I8 => I8x16ExtractLaneS(index),
        Scalar::U8 => I8x16ExtractLaneU(index),
        Scalar::I16 => I16x8ExtractLaneS(index),
        Scalar::U16 => I16x8ExtractLaneU(index),
        Scalar::I32 => I32x4ExtractLane(index),
        Scalar::F32 => F32x4ExtractLane(index),
        Scalar::F64 => F64x2ExtractLane(index),
        _ => I64x2ExtractLane(index),
    }
}

fn replace(lane: Scalar, index: u8) -> Wasm<'static> {
    let by_lane = [
        I8x16ReplaceLane,
        I16x8ReplaceLane,
        I32x4ReplaceLane,
        I64x2ReplaceLane,
        F32x4ReplaceLane,
        F64x2ReplaceLane,
    ];
    by_lane[column(lane)](index)
}

fn binary(op: BinaryOp, lane: Scalar) -> Wasm<'static> {
    let by_lane: &[Wasm] = match op {
        BinaryOp::And => return V128And,
        BinaryOp::Or => return V128Or,
        BinaryOp::Xor => return V128Xor,
        BinaryOp::Div => return of_floats(lane, [F32x4Div, F64x2Div]),
        BinaryOp::Add => &[I8x16Add, I16x8Add, I32x4Add, I64x2Add, F32x4Add, F64x2Add],
        BinaryOp::Sub => &[I8x16Sub, I16x8Sub, I32x4Sub, I64x2Sub, F32x4Sub, F64x2Sub],
        BinaryOp::Mul => &[Unreachable, I16x8Mul, I32x4Mul, I64x2Mul, F32x4Mul, F64x2Mul],
        BinaryOp::ShiftLeft => &[I8x16Shl, I16x8Shl, I32x4Shl, I64x2Shl],
        BinaryOp::ShiftRight => &[I8x16ShrS, I16x8ShrS, I32x4ShrS, I64x2ShrS],
        BinaryOp::ShiftRightUnsigned => &[I8x16ShrU, I16x8ShrU, I32x4ShrU, I64x2ShrU],
        BinaryOp::Equal => &[I8x16Eq, I16x8Eq, I32x4Eq, I64x2Eq, F32x4Eq, F64x2Eq],
        BinaryOp::NotEqual => &[I8x16Ne, I16x8Ne, I32x4Ne, I64x2Ne, F32x4Ne, F64x2Ne],
        BinaryOp::Less => &[I8x16LtS, I16x8LtS, I32x4LtS, I64x2LtS, F32x4Lt, F64x2Lt],
        BinaryOp::LessEqual => &[I8x16LeS, I16x8LeS, I32x4LeS, I64x2LeS, F32x4Le, F64x2Le],
        BinaryOp::Greater => &[I8x16GtS, I16x8GtS, I32x4GtS, I64x2GtS, F32x4Gt, F64x2Gt],
        BinaryOp::GreaterEqual => &[I8x16GeS, I16x8GeS, I32x4GeS, I64x2GeS, F32x4Ge, F64x2Ge],
        BinaryOp::LessUnsigned => &[I8x16LtU, I16x8LtU, I32x4LtU],
        BinaryOp::LessEqualUnsigned => &[I8x16LeU, I16x8LeU, I32x4LeU],
        BinaryOp::GreaterUnsigned => &[I8x16GtU, I16x8GtU, I32x4GtU],
        BinaryOp::GreaterEqualUnsigned => &[I8x16GeU, I16x8GeU, I32x4GeU],
        BinaryOp::DivUnsigned | BinaryOp::Rem | BinaryOp::RemUnsigned => {
            unreachable!("integers are divided lane by lane")
        }
    };
    by_lane[column(lane)].clone()
}
