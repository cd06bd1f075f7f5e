//! The WebAssembly instruction for each operation and type.

use wasm_encoder::Instruction::{self as Wasm, *};
use wasm_encoder::{MemArg, MemArgTarget};

use crate::ir::Type::{F32, F64, I32, I64};
use crate::ir::{AtomicOp, BinaryOp, Scalar, Type, UnaryOp};

pub fn binary(op: BinaryOp, ty: Type) -> Wasm<'static> {
    let by_type: &[Wasm] = match op {
        BinaryOp::Add => &[I32Add, I64Add, F32Add, F64Add],
        BinaryOp::Sub => &[I32Sub, I64Sub, F32Sub, F64Sub],
        BinaryOp::Mul => &[I32Mul, I64Mul, F32Mul, F64Mul],
        BinaryOp::Div => &[I32DivS, I64DivS, F32Div, F64Div],
        BinaryOp::DivUnsigned => &[I32DivU, I64DivU],
        BinaryOp::Rem => &[I32RemS, I64RemS],
        BinaryOp::RemUnsigned => &[I32RemU, I64RemU],
        BinaryOp::And => &[I32And, I64And],
        BinaryOp::Or => &[I32Or, I64Or],
        BinaryOp::Xor => &[I32Xor, I64Xor],
        BinaryOp::ShiftLeft => &[I32Shl, I64Shl],
        BinaryOp::ShiftRight => &[I32ShrS, I64ShrS],
        BinaryOp::ShiftRightUnsigned => &[I32ShrU, I64ShrU],
        BinaryOp::Equal => &[I32Eq, I64Eq, F32Eq, F64Eq],
        BinaryOp::NotEqual => &[I32Ne, I64Ne, F32Ne, F64Ne],
        BinaryOp::Less => &[I32LtS, I64LtS, F32Lt, F64Lt],
        BinaryOp::LessUnsigned => &[I32LtU, I64LtU],
        BinaryOp::LessEqual => &[I32LeS, I64LeS, F32Le, F64Le],
        BinaryOp::LessEqualUnsigned => &[I32LeU, I64LeU],
        BinaryOp::Greater => &[I32GtS, I64GtS, F32Gt, F64Gt],
        BinaryOp::GreaterUnsigned => &[I32GtU, I64GtU],
        BinaryOp::GreaterEqual => &[I32GeS, I64GeS, F32Ge, F64Ge],
        BinaryOp::GreaterEqualUnsigned => &[I32GeU, I64GeU],
    };
    by_type[ty as usize].clone()
}

pub fn unary(op: UnaryOp, ty: Type) -> Wasm<'static> {
    let [narrow, wide] = match op {
        UnaryOp::Negate => [F32Neg, F64Neg],
        UnaryOp::Abs => [F32Abs, F64Abs],
        UnaryOp::Sqrt => [F32Sqrt, F64Sqrt],
        UnaryOp::Floor => [F32Floor, F64Floor],
        UnaryOp::Ceil => [F32Ceil, F64Ceil],
        UnaryOp::Truncate => [F32Trunc, F64Trunc],
        UnaryOp::Nearest => [F32Nearest, F64Nearest],
        UnaryOp::LeadingZeros => [I32Clz, I64Clz],
        UnaryOp::TrailingZeros => [I32Ctz, I64Ctz],
        UnaryOp::CountOnes => [I32Popcnt, I64Popcnt],
        UnaryOp::Extend8 => [I32Extend8S, I64Extend8S],
        UnaryOp::Extend16 => [I32Extend16S, I64Extend16S],
        UnaryOp::Reinterpret if matches!(ty, I32 | I64) => [F32ReinterpretI32, F64ReinterpretI64],
        UnaryOp::Reinterpret => [I32ReinterpretF32, I64ReinterpretF64],
        UnaryOp::Convert { to, signed } => return convert(ty, to, signed),
    };
    if matches!(ty, I32 | F32) { narrow } else { wide }
}

fn convert(from: Type, to: Type, is_signed: bool) -> Wasm<'static> {
    let [signed, unsigned] = match (from, to) {
        (I32, I32) | (I64, I64) | (F32, F32) | (F64, F64) => return Nop,
        (Type::Vector, _) | (_, Type::Vector) => unreachable!("vectors are never converted"),
        (I64, I32) => return I32WrapI64,
        (F32, F64) => return F64PromoteF32,
        (F64, F32) => return F32DemoteF64,
        (I32, I64) => [I64ExtendI32S, I64ExtendI32U],
        (I32, F32) => [F32ConvertI32S, F32ConvertI32U],
        (F32, I32) => [I32TruncSatF32S, I32TruncSatF32U],
        (I32, F64) => [F64ConvertI32S, F64ConvertI32U],
        (F64, I32) => [I32TruncSatF64S, I32TruncSatF64U],
        (I64, F32) => [F32ConvertI64S, F32ConvertI64U],
        (F32, I64) => [I64TruncSatF32S, I64TruncSatF32U],
        (I64, F64) => [F64ConvertI64S, F64ConvertI64U],
        (F64, I64) => [I64TruncSatF64S, I64TruncSatF64U],
    };
    if is_signed { signed } else { unsigned }
}

pub fn load(scalar: Scalar, offset: u32) -> Wasm<'static> {
    let place = place(scalar, offset);
    match scalar {
        Scalar::I8 => I32Load8S(place),
        Scalar::U8 => I32Load8U(place),
        Scalar::I16 => I32Load16S(place),
        Scalar::U16 => I32Load16U(place),
        Scalar::I32 => I32Load(place),
        Scalar::I64 => I64Load(place),
        Scalar::F32 => F32Load(place),
        Scalar::F64 => F64Load(place),
        Scalar::Vector => V128Load(place),
        Scalar::Pointer => load(Scalar::I32, offset),
    }
}

pub fn load_splat(lane: Scalar, offset: u32) -> Wasm<'static> {
    by_size(lane, offset, [V128Load8Splat, V128Load16Splat, V128Load32Splat, V128Load64Splat])
}

pub fn store(scalar: Scalar, offset: u32) -> Wasm<'static> {
    match scalar {
        Scalar::F32 => F32Store(place(scalar, offset)),
        Scalar::F64 => F64Store(place(scalar, offset)),
        Scalar::Vector => V128Store(place(scalar, offset)),
        _ => by_size(scalar, offset, [I32Store8, I32Store16, I32Store, I64Store]),
    }
}

pub fn atomic_load(scalar: Scalar) -> Wasm<'static> {
    by_size(scalar, 0, [I32AtomicLoad8U, I32AtomicLoad16U, I32AtomicLoad, I64AtomicLoad])
}

pub fn atomic_update(op: AtomicOp, scalar: Scalar) -> Wasm<'static> {
    let sizes = match op {
        AtomicOp::Exchange => {
            [I32AtomicRmw8XchgU, I32AtomicRmw16XchgU, I32AtomicRmwXchg, I64AtomicRmwXchg]
        }
        AtomicOp::Add => [I32AtomicRmw8AddU, I32AtomicRmw16AddU, I32AtomicRmwAdd, I64AtomicRmwAdd],
        AtomicOp::Sub => [I32AtomicRmw8SubU, I32AtomicRmw16SubU, I32AtomicRmwSub, I64AtomicRmwSub],
        AtomicOp::And => [I32AtomicRmw8AndU, I32AtomicRmw16AndU, I32AtomicRmwAnd, I64AtomicRmwAnd],
        AtomicOp::Or => [I32AtomicRmw8OrU, I32AtomicRmw16OrU, I32AtomicRmwOr, I64AtomicRmwOr],
        AtomicOp::Xor => [I32AtomicRmw8XorU, I32AtomicRmw16XorU, I32AtomicRmwXor, I64AtomicRmwXor],
    };
    by_size(scalar, 0, sizes)
}

pub fn compare_exchange(scalar: Scalar) -> Wasm<'static> {
    by_size(
        scalar,
        0,
        [I32AtomicRmw8CmpxchgU, I32AtomicRmw16CmpxchgU, I32AtomicRmwCmpxchg, I64AtomicRmwCmpxchg],
    )
}

/// `sizes` has the instructions for 1, 2, 4 and 8 bytes.
fn by_size(scalar: Scalar, offset: u32, sizes: [fn(MemArg) -> Wasm<'static>; 4]) -> Wasm<'static> {
    sizes[scalar.size().ilog2() as usize](place(scalar, offset))
}

fn place(scalar: Scalar, offset: u32) -> MemArg {
    let align = scalar.size().ilog2();
    MemArg { offset: offset.into(), align, target: MemArgTarget::Memory(0), ordering: None }
}
