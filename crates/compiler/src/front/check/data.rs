//! Values that are laid down before the program starts: static initialisers and literals.

use super::{Checked, Checker};
use crate::front::tree::{Data, ExprId, ExprKind, GlobalId, Linked, Piece};
use crate::front::types::{Length, Type};
use crate::ir::BinaryOp;
use crate::source::Span;

/// The most initialised bytes in one translation unit.
const DATA_LIMIT: u64 = 64 << 20;
/// A local with more constant pieces than this is copied from a global.
const FEW_PIECES: usize = 16;

impl Checker {
    /// `bytes` includes the terminator.
    pub fn string(&mut self, bytes: Vec<u8>, element: Type, span: Span) -> ExprId {
        let width = element.size().unwrap_or(1);
        let ty = element.array(Length::Fixed(bytes.len() as u32 / width));
        let key = (bytes, width);
        let id = self.strings.get(&key).copied().unwrap_or_else(|| {
            let id = self.literal(ty, Data { bytes: key.0.clone(), ..Data::default() }, span);
            self.unit[id].is_string = true;
            self.strings.insert(key, id);
            id
        });
        self.global(id, span)
    }

    pub fn is_string(&self, id: ExprId) -> bool {
        matches!(self.unit[id].kind, ExprKind::Global(global) if self.unit[global].is_string)
    }

    /// Whether a value is known before the program runs.
    pub fn is_fixed_value(&self, value: ExprId) -> bool {
        self.evaluate_piece(&Piece { offset: 0, bits: None, value }, &mut Data::default()).is_some()
    }

    /// The bytes of the string literal that a pointer is to, if it is to one.
    pub(super) fn string_text(&self, mut pointer: ExprId) -> Option<&[u8]> {
        while let ExprKind::Convert(inner) | ExprKind::AddressOf(inner) = self.unit[pointer].kind {
            pointer = inner;
        }
        let ExprKind::Global(id) = self.unit[pointer].kind else { return None };
        Some(&self.unit[id].data.as_ref().filter(|_| self.unit[id].is_string)?.bytes)
    }

    /// As much of a string literal as goes into an array.
    pub fn string_initialiser(&mut self, string: ExprId, array: &Type) -> ExprId {
        let (mut ty, span) = (self.ty(string), self.span(string));
        let width = ty.align();
        let (needed, room) =
            (ty.size().unwrap_or(0) / width, array.size().map(|size| size / width));
        if let Some(room) = room.filter(|&room| room < needed) {
            if room + 1 < needed {
                let message = format!(
                    "this string has {} characters, but the array holds {room}",
                    needed - 1
                );
                self.warn(span, message, None);
            }
            ty = array.unqualified();
        }
        self.add(ExprKind::Load(string), ty, span)
    }

    pub fn compound_literal(
        &mut self,
        ty: Type,
        pieces: Vec<Piece>,
        span: Span,
    ) -> Checked<ExprId> {
        if self.in_static_initialiser || !self.is_in_function() {
            let data = self.static_data(&pieces)?;
            let id = self.literal(ty, data, span);
            return Ok(self.global(id, span));
        }
        let pieces = self.copy_if_constant(&ty, pieces, span);
        let local = self.new_local("".into(), ty.clone(), span);
        Ok(self.add(ExprKind::CompoundLiteral(local, pieces), ty, span))
    }

    pub(super) fn static_data(&mut self, pieces: &[Piece]) -> Checked<Data> {
        if let Some(piece) = pieces.last().filter(|_| !self.reserve_data(pieces)) {
            let message = "the initialised data is larger than 64 MiB, which is the limit";
            return Err(self.error_with_help(
                self.span(piece.value),
                message,
                "fill it in with a loop",
            ));
        }
        self.evaluate_pieces(pieces).map_err(|value| {
            let message = "a global or static variable must start with a constant value";
            self.error_with_help(
                self.span(value),
                message,
                "assign this inside a function, such as `main`",
            )
        })
    }

    /// Replaces many constant pieces by one copy.
    pub(super) fn copy_if_constant(
        &mut self,
        ty: &Type,
        pieces: Vec<Piece>,
        span: Span,
    ) -> Vec<Piece> {
        if pieces.len() <= FEW_PIECES || !self.reserve_data(&pieces) {
            return pieces;
        }
        let Ok(data) = self.evaluate_pieces(&pieces) else { return pieces };
        let template = self.literal(ty.clone(), data, span);
        let template = self.global(template, span);
        vec![Piece { offset: 0, bits: None, value: self.load(template) }]
    }

    fn literal(&mut self, ty: Type, data: Data, span: Span) -> GlobalId {
        let id = self.new_global("".into(), ty, span);
        self.unit[id].data = Some(data);
        id
    }

    fn reserve_data(&mut self, pieces: &[Piece]) -> bool {
        let end = |piece: &Piece| piece.offset + self.unit[piece.value].ty.size().unwrap_or(0);
        let total = self.initialised_bytes + u64::from(pieces.iter().map(end).max().unwrap_or(0));
        if total <= DATA_LIMIT {
            self.initialised_bytes = total;
        }
        total <= DATA_LIMIT
    }

    /// Fails with the first value that is not a constant.
    fn evaluate_pieces(&self, pieces: &[Piece]) -> Result<Data, ExprId> {
        let mut data = Data::default();
        for piece in pieces {
            self.evaluate_piece(piece, &mut data).ok_or(piece.value)?;
        }
        Ok(data)
    }

    fn evaluate_piece(&self, piece: &Piece, data: &mut Data) -> Option<()> {
        let expression = &self.unit[piece.value];
        let size = piece.bits.map_or(expression.ty.size()?, |bits| bits.unit.into()) as usize;
        data.pointers.remove(&piece.offset);
        let mut word = match expression.kind {
            ExprKind::Integer(value) => value as u64,
            ExprKind::Real(value) if size == 4 => (value as f32).to_bits().into(),
            ExprKind::Real(value) => value.to_bits(),
            ExprKind::Load(source) => return self.copy_constant(source, piece.offset, size, data),
            ExprKind::Vector(ref lanes) => {
                let offsets = (piece.offset..).step_by(size / lanes.len());
                return lanes.iter().zip(offsets).try_for_each(|(&value, offset)| {
                    self.evaluate_piece(&Piece { offset, bits: None, value }, data)
                });
            }
            _ if size == 8 && piece.bits.is_none() => {
                data.pointers.insert(piece.offset, self.constant_address(piece.value)?);
                0
            }
            _ => return None,
        };
        let bytes = bytes_at(data, piece.offset, size);
        if let Some(bits) = piece.bits {
            let old = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            word = old & !(bits.mask() << bits.shift) | (word & bits.mask()) << bits.shift;
        }
        bytes.copy_from_slice(&word.to_le_bytes()[..size]);
        Some(())
    }

    /// Takes the value of a literal or a `const` global.
    fn copy_constant(
        &self,
        source: ExprId,
        offset: u32,
        size: usize,
        data: &mut Data,
    ) -> Option<()> {
        let ExprKind::Global(id) = self.unit[source].kind else { return None };
        let global = &self.unit[id];
        let is_constant = global.name.is_empty() || global.ty.qualifiers.is_const;
        let from = global.data.as_ref().filter(|_| is_constant)?;
        let padded = from.bytes.iter().copied().chain(std::iter::repeat(0));
        bytes_at(data, offset, size).iter_mut().zip(padded).for_each(|(to, byte)| *to = byte);
        data.pointers.extend(from.pointers.iter().map(|(at, pointer)| (offset + at, *pointer)));
        Some(())
    }

    fn constant_address(&self, mut id: ExprId) -> Option<(Linked, i32)> {
        let mut addend = 0i64;
        let mut is_object = false;
        loop {
            (id, is_object) = match self.unit[id].kind {
                ExprKind::Global(global) if is_object => {
                    return Some((Linked::Global(global), addend as i32));
                }
                ExprKind::Function(function) => {
                    return Some((Linked::Function(function), addend as i32));
                }
                ExprKind::AddressOf(object) => (object, true),
                ExprKind::Deref(pointer) => (pointer, false),
                ExprKind::Member { base, offset, .. } => {
                    addend = addend.wrapping_add(offset.into());
                    (base, true)
                }
                ExprKind::Convert(inner) if !self.unit[id].ty.is_real() => (inner, false),
                ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), base, step) => {
                    let step = self.unit[step].as_integer()?;
                    addend = addend.wrapping_add(if op == BinaryOp::Add {
                        step
                    } else {
                        step.wrapping_neg()
                    });
                    (base, false)
                }
                _ => return None,
            };
        }
    }
}

fn bytes_at(data: &mut Data, offset: u32, size: usize) -> &mut [u8] {
    let end = offset as usize + size;
    if data.bytes.len() < end {
        data.bytes.resize(end, 0);
    }
    &mut data.bytes[offset as usize..end]
}
