//! Places in memory: finding, reading, writing, copying and initialising them.

use super::expression::NOTHING;
use super::function::Lowering;
use crate::front::tree::{ExprId, ExprKind, Linked, LocalId, Piece};
use crate::front::types::{BitField, Type};
use crate::ir::{self, Address, BinaryOp, Intrinsic, Op, Operand, Scalar};

/// A struct of up to this many scalars is copied member by member, so it can live in registers.
const SMALL_STRUCT: usize = 4;

#[derive(Clone, Copy)]
pub struct Place {
    pub address: Address,
    pub bits: Option<BitField>,
}

impl Place {
    pub fn at(base: Operand) -> Place {
        Place { address: Address { base, offset: 0 }, bits: None }
    }

    pub fn part(self, offset: u32, bits: Option<BitField>) -> Place {
        let offset = self.address.offset.wrapping_add(offset);
        Place { address: Address { base: self.address.base, offset }, bits }
    }
}

impl Lowering<'_, '_> {
    /// Where an object, or the value of a struct expression, lies.
    pub fn place(&mut self, id: ExprId) -> Place {
        let span = self.unit[id].span;
        Place::at(match self.unit[id].kind {
            ExprKind::Local(local) => self.slot(local),
            ExprKind::Global(global) => self.output.refer_to(Linked::Global(global), span),
            ExprKind::Function(function) => self.output.refer_to(Linked::Function(function), span),
            ExprKind::CompoundLiteral(local, ref pieces) => {
                self.initialise(local, pieces);
                self.slot(local)
            }
            ExprKind::Deref(address) | ExprKind::View { address, .. } => {
                return self.pointed_at(address);
            }
            ExprKind::Member { base, offset, bits } => return self.place(base).part(offset, bits),
            ExprKind::Load(source) => return self.place(source),
            _ => self.value(id),
        })
    }

    /// Keeps the constant part of a pointer sum as an offset.
    fn pointed_at(&mut self, mut pointer: ExprId) -> Place {
        let unit = self.unit;
        let mut offset = 0u32;
        let place = loop {
            match unit[pointer].kind {
                ExprKind::Convert(inner) if unit[inner].ty.is_pointer() => pointer = inner,
                ExprKind::AddressOf(object) => break self.place(object),
                ExprKind::Binary(BinaryOp::Add, base, step) => match unit[step].as_integer() {
                    Some(bytes @ 0..0x10000) if offset < 0x10000 => {
                        offset += bytes as u32;
                        pointer = base;
                    }
                    _ => break self.indexed(base, step),
                },
                _ => break Place::at(self.value(pointer)),
            }
        };
        let place = place.part(offset, None);
        match place.address.base {
            // An overrun has to reach memory, to be reported there.
            Operand::Slot(slot)
                if place.address.offset >= self.builder.function.slots[slot.index()].size =>
            {
                Place::at(self.address(place))
            }
            _ => place,
        }
    }

    fn indexed(&mut self, base: ExprId, step: ExprId) -> Place {
        let mut place = match self.unit[base].kind {
            ExprKind::AddressOf(array) if self.unit[array].ty.is_aggregate() => self.place(array),
            _ => Place::at(self.value(base)),
        };
        let step = self.value(step);
        place.address.base = self.builder.binary(BinaryOp::Add, place.address.base, step);
        place
    }

    pub fn address_of(&mut self, object: ExprId) -> Operand {
        let place = self.place(object);
        self.address(place)
    }

    pub fn address(&mut self, place: Place) -> Operand {
        match place.address {
            Address { base, offset: 0 } => base,
            Address { base, offset } => {
                self.builder.with_constant(BinaryOp::Add, base, offset.into())
            }
        }
    }

    pub fn read(&mut self, source: ExprId) -> Operand {
        let place = self.place(source);
        self.load(place, &self.unit[source].ty)
    }

    pub fn load(&mut self, place: Place, ty: &Type) -> Operand {
        match (ty.scalar(), place.bits) {
            (_, Some(bits)) => {
                let unit = self.load_unit(place, bits);
                self.extract(unit, bits, ty)
            }
            (None, _) => self.address(place),
            (Some(scalar), _) if ty.qualifiers.is_atomic => self.atomic_load(place, scalar),
            (Some(scalar), _) => self.builder.compute(scalar.ty(), Op::Load(scalar, place.address)),
        }
    }

    pub fn store(&mut self, place: Place, ty: &Type, value: Operand) {
        match (ty.scalar(), place.bits) {
            (_, Some(bits)) => self.store_bits(place, bits, value),
            (None, _) => self.copy(place, Place::at(value), ty),
            (Some(scalar), _) if ty.qualifiers.is_atomic => self.atomic_store(place, scalar, value),
            (Some(scalar), _) => self.builder.push(None, Op::Store(scalar, place.address, value)),
        }
    }

    pub fn assign(&mut self, target: ExprId, value: ExprId, is_wanted: bool) -> Operand {
        let ty = &self.unit[target].ty;
        if ty.is_aggregate() {
            let (from, to) = (self.place(value), self.place(target));
            self.copy(to, from, ty);
            return if is_wanted { self.address(to) } else { NOTHING };
        }
        let (value, place) = (self.value(value), self.place(target));
        self.store(place, ty, value);
        if is_wanted { self.as_stored(place, ty, value) } else { NOTHING }
    }

    pub fn assign_to(&mut self, place: Place, ty: &Type, value: ExprId) {
        if ty.is_aggregate() {
            let from = self.place(value);
            return self.copy(place, from, ty);
        }
        let value = self.value(value);
        self.store(place, ty, value);
    }

    pub fn initialise(&mut self, local: LocalId, pieces: &[Piece]) {
        let place = Place::at(self.slot(local));
        self.clear_gaps(place, &self.unit[local].ty, pieces);
        for piece in pieces {
            let ty = &self.unit[piece.value].ty;
            self.assign_to(place.part(piece.offset, piece.bits), ty, piece.value);
        }
    }

    fn clear_gaps(&mut self, place: Place, ty: &Type, pieces: &[Piece]) {
        let size = ty.size().unwrap_or(0);
        let extent = |piece: &Piece| {
            let size = self.unit[piece.value].ty.size().filter(|_| piece.bits.is_none());
            piece.offset..piece.offset + size.unwrap_or(0)
        };
        let extents: Vec<_> = pieces.iter().map(extent).collect();
        let covered = extents.iter().fold(0, |end, it| if it.start == end { it.end } else { end });
        if covered == size {
            return;
        }
        let Some(scalars) = small_struct(ty) else {
            let arguments = vec![place.address.base, Operand::I32(0), Operand::I32(size as i32)];
            return self.builder.push(None, Op::Intrinsic(Intrinsic::MemoryFill, arguments));
        };
        for (offset, scalar) in scalars {
            if !extents.iter().any(|extent| extent.contains(&offset)) {
                let address = place.part(offset, None).address;
                self.builder.push(None, Op::Store(scalar, address, scalar.ty().zero()));
            }
        }
    }

    fn copy(&mut self, to: Place, from: Place, ty: &Type) {
        let Some(scalars) = small_struct(ty) else {
            let size = Operand::I32(ty.size().unwrap_or(0) as i32);
            let arguments = vec![self.address(to), self.address(from), size];
            return self.builder.push(None, Op::Intrinsic(Intrinsic::MemoryCopy, arguments));
        };
        for (offset, scalar) in scalars {
            let load = Op::Load(scalar, from.part(offset, None).address);
            let value = self.builder.compute(scalar.ty(), load);
            self.builder.push(None, Op::Store(scalar, to.part(offset, None).address, value));
        }
    }

    /// What reading `place` gives after `value` was stored there.
    pub fn as_stored(&mut self, place: Place, ty: &Type, value: Operand) -> Operand {
        place.bits.map_or(value, |bits| self.extract(value, BitField { shift: 0, ..bits }, ty))
    }

    fn load_unit(&mut self, place: Place, bits: BitField) -> Operand {
        let scalar = unit_scalar(bits);
        self.builder.compute(scalar.ty(), Op::Load(scalar, place.address))
    }

    fn extract(&mut self, unit: Operand, bits: BitField, ty: &Type) -> Operand {
        let is_wide = self.builder.function.type_of(unit) == ir::Type::I64;
        let spare = if is_wide { 64 } else { 32 } - i64::from(bits.width);
        let signed = !ty.is_unsigned();
        let down = if signed { BinaryOp::ShiftRight } else { BinaryOp::ShiftRightUnsigned };
        let up = spare - i64::from(bits.shift);
        let topmost = self.builder.with_constant(BinaryOp::ShiftLeft, unit, up);
        let value = self.builder.with_constant(down, topmost, spare);
        self.builder.resize(value, ty.register(), signed)
    }

    fn store_bits(&mut self, place: Place, bits: BitField, value: Operand) {
        let scalar = unit_scalar(bits);
        let mask = (bits.mask() << bits.shift) as i64;
        let mut value = self.builder.resize(value, scalar.ty(), false);
        if bits.shift > 0 {
            value = self.builder.with_constant(BinaryOp::ShiftLeft, value, bits.shift.into());
        }
        let value = self.builder.with_constant(BinaryOp::And, value, mask);
        let unit = self.load_unit(place, bits);
        let others = self.builder.with_constant(BinaryOp::And, unit, !mask);
        let unit = self.builder.binary(BinaryOp::Or, others, value);
        self.builder.push(None, Op::Store(scalar, place.address, unit));
    }
}

fn unit_scalar(bits: BitField) -> Scalar {
    match bits.unit {
        1 => Scalar::U8,
        2 => Scalar::U16,
        4 => Scalar::I32,
        _ => Scalar::I64,
    }
}

/// The offsets and kinds of a struct's scalars, if they are few and make up all its bytes.
fn small_struct(ty: &Type) -> Option<Vec<(u32, Scalar)>> {
    let mut scalars = Vec::new();
    collect_scalars(ty, 0, &mut scalars)?;
    let covered: u32 = scalars.iter().map(|(_, scalar)| scalar.size()).sum();
    (covered == ty.size()?).then_some(scalars)
}

fn collect_scalars(ty: &Type, offset: u32, scalars: &mut Vec<(u32, Scalar)>) -> Option<()> {
    if let Some(scalar) = ty.scalar() {
        scalars.push((offset, scalar));
        return (scalars.len() <= SMALL_STRUCT).then_some(());
    }
    let layout = ty.record().filter(|record| !record.is_union)?.layout()?;
    if layout.size == 0 || layout.members.iter().any(|member| member.bits.is_some()) {
        return None;
    }
    layout.members.iter().try_for_each(|it| collect_scalars(&it.ty, offset + it.offset, scalars))
}
