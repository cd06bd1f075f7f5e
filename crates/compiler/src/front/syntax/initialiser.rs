//! Initialisers, flattened into a list of values and their offsets.

use super::Parser;
use crate::front::check::{Checked, Name};
use crate::front::tree::{ExprId, Piece};
use crate::front::types::{BitField, Kind, Length, SIZE_LIMIT, Type};
use crate::source::Span;

/// The most values that `[first ... last]` designators may add to one initialiser.
const RANGE_LIMIT: usize = 1 << 20;

/// What a value or a braced list initialises.
#[derive(Clone)]
struct Target {
    ty: Type,
    offset: u32,
    bits: Option<BitField>,
}

/// An aggregate that is being filled, and which of its parts is next.
struct Level {
    target: Target,
    index: u64,
}

impl Parser<'_> {
    /// initialiser = assignment | braced-list
    ///
    /// Also gives the type, with a length if it had none.
    pub(super) fn initialiser(
        &mut self,
        ty: &Type,
        name: Option<&Name>,
    ) -> Checked<(Type, Vec<Piece>)> {
        let start = self.peek().span;
        let target = Target { ty: ty.clone(), offset: 0, bits: None };
        let mut pieces = Vec::new();
        let count = if self.at("{") {
            self.braced_list(&target, &mut pieces)?
        } else {
            let value = self.assignment()?;
            if ty.element().is_some() && !self.fills(value, ty) {
                let message = "an array is initialised with a list in braces, or a string";
                return Err(self.check.error_with_help(
                    self.span_from(start),
                    message,
                    "write, say, `= {0}`",
                ));
            }
            let purpose = || name.map_or("this".to_string(), |name| format!("`{}`", name.text));
            self.add_piece(&target, value, &purpose, &mut pieces)?
        };
        let ty = match ty.element().filter(|_| ty.is_open_array()) {
            Some(element) => self.check.fixed_array(element, count, start)?,
            None => ty.clone(),
        };
        Ok((ty, pieces))
    }

    /// braced-list = "{" (item ("," item)* ","?)? "}"
    ///
    /// Gives the number of elements that an array needs for it.
    fn braced_list(&mut self, target: &Target, pieces: &mut Vec<Piece>) -> Checked<u64> {
        let (start, first_piece) = (self.peek().span, pieces.len());
        self.expect("{")?;
        let mut levels = vec![Level { target: target.clone(), index: 0 }];
        let mut count = 0;
        while !self.at("}") {
            count = count.max(self.nested(|parser| parser.item(&mut levels, pieces))?);
            if !self.eat(",") && !self.at("}") {
                return Err(self.missing(if self.at(";") { "}" } else { "," }));
            }
        }
        self.advance();
        if target.ty.is_vector() {
            let (lanes, span) = (pieces.split_off(first_piece), self.span_from(start));
            pieces.push(self.check.vector_literal(&target.ty, target.offset, &lanes, span));
        }
        Ok(count)
    }

    /// item = (designator+ "=")? initialiser
    fn item(&mut self, levels: &mut Vec<Level>, pieces: &mut Vec<Piece>) -> Checked<u64> {
        let (start, first_piece) = (self.peek().span, pieces.len());
        let is_designated = self.at(".") || self.at("[");
        let repeats = if is_designated { self.designators(levels)? } else { 0 };
        let Some(mut target) = next_target(levels) else { return self.excess_item(levels) };
        let repeated = (levels.len() - 1, target.ty.size().unwrap_or(0));
        if self.at("{") {
            self.braced_list(&target, pieces)?;
        } else {
            let value = self.assignment()?;
            let purpose = || "this part of the initialiser".to_string();
            if let [root] = &mut levels[..]
                && root.index == 0
                && self.check.is_string(value)
                && self.fills(value, &root.target.ty)
            {
                root.index = SIZE_LIMIT;
                return self.add_piece(&root.target, value, &purpose, pieces);
            }
            // Inner braces may be left out.
            while !self.fills(value, &target.ty) {
                let level = Level { target, index: 0 };
                target = level
                    .part()
                    .ok_or_else(|| self.check.error(start, "there is no room for this value"))?;
                levels.push(level);
            }
            self.add_piece(&target, value, &purpose, pieces)?;
        }
        if repeats > 0 {
            self.repeat_pieces(pieces, first_piece, repeats, repeated.1, start)?;
            levels[repeated.0].index += repeats;
        }
        let count = levels[0].index + 1;
        if let Some(level) = levels.last_mut() {
            level.step();
        }
        Ok(count)
    }

    fn excess_item(&mut self, levels: &[Level]) -> Checked<u64> {
        let start = self.peek().span;
        let layout = levels[0].target.ty.record().and_then(|record| record.layout());
        if layout.is_some_and(|it| it.members.last().is_some_and(|last| last.ty.is_open_array())) {
            let message = "a flexible array cannot be initialised";
            return Err(self.check.error_with_help(start, message, "give the member a length"));
        }
        if self.at("{") {
            return Err(self
                .check
                .error(start, format!("there are too many values for `{}`", levels[0].target.ty)));
        }
        self.assignment()?;
        let message =
            format!("`{}` has no room for this value, so it is left out", levels[0].target.ty);
        self.check.warn(self.span_from(start), message, None);
        Ok(0)
    }

    /// designator = "." name | "[" constant ("..." constant)? "]"
    ///
    /// Gives the number of elements after the first in a final range.
    fn designators(&mut self, levels: &mut Vec<Level>) -> Checked<u64> {
        let mut target = levels[0].target.clone();
        levels.clear();
        let mut repeats = 0;
        while repeats == 0 && (self.at(".") || self.at("[")) {
            let (is_member, span) = (self.at("."), self.advance());
            let path = match target.ty.record() {
                Some(record) if is_member => {
                    let name = self.expect_name("the name of a member")?;
                    self.check
                        .path_to(record, &name)?
                        .iter()
                        .map(|&(index, _)| index as u64)
                        .collect()
                }
                None if !is_member && target.ty.element().is_some() => {
                    let first = self.constant("the index")?;
                    let last = if self.eat("...") { self.constant("the index")? } else { first };
                    self.expect("]")?;
                    let end = Level { target: target.clone(), index: last as u64 };
                    if first < 0 || last < first || end.part().is_none() {
                        return Err(self.check.error(
                            self.span_from(span),
                            format!("this is outside `{}`", target.ty),
                        ));
                    }
                    repeats = (last - first) as u64;
                    vec![first as u64]
                }
                _ => {
                    return Err(self
                        .check
                        .error(span, format!("this designator does not fit `{}`", target.ty)));
                }
            };
            for index in path {
                let level = Level { target, index };
                target = level.part().ok_or_else(|| {
                    self.check.error(span, "a flexible array cannot be initialised")
                })?;
                levels.push(level);
            }
        }
        self.expect("=")?;
        Ok(repeats)
    }

    fn repeat_pieces(
        &mut self,
        pieces: &mut Vec<Piece>,
        first: usize,
        repeats: u64,
        stride: u32,
        span: Span,
    ) -> Checked<()> {
        let pattern = pieces[first..].to_vec();
        if !pattern.iter().all(|piece| self.check.is_fixed_value(piece.value)) {
            return Err(self
                .check
                .error(span, "the value for a range of elements must be a constant"));
        }
        if repeats.saturating_mul(pattern.len().max(1) as u64) + pieces.len() as u64
            > RANGE_LIMIT as u64
        {
            let message = format!("a range can initialise at most {RANGE_LIMIT} values");
            return Err(self.check.error_with_help(span, message, "fill the array with a loop"));
        }
        for step in 1..=repeats as u32 {
            pieces.extend(
                pattern
                    .iter()
                    .map(|&piece| Piece { offset: piece.offset + step * stride, ..piece }),
            );
        }
        Ok(())
    }

    /// Whether a value initialises all of a type, rather than its first part.
    fn fills(&self, value: ExprId, ty: &Type) -> bool {
        let given = &self.check.unit[value].ty;
        match &ty.kind {
            Kind::Array(element, _) => {
                self.check.is_string(value)
                    && element.is_integer()
                    && element.align() == given.align()
            }
            Kind::Record(_) => ty.matches(given),
            Kind::Vector { .. } => given.is_vector(),
            _ => true,
        }
    }

    /// Gives the number of elements of a string.
    fn add_piece(
        &mut self,
        target: &Target,
        value: ExprId,
        purpose: &dyn Fn() -> String,
        pieces: &mut Vec<Piece>,
    ) -> Checked<u64> {
        let value = match target.ty.element() {
            Some(_) => self.check.string_initialiser(value, &target.ty),
            None => self.check.coerce(value, &target.ty, purpose)?,
        };
        pieces.push(Piece { offset: target.offset, bits: target.bits, value });
        let ty = &self.check.unit[value].ty;
        Ok((ty.size().unwrap_or(0) / ty.align()).into())
    }
}

impl Level {
    /// `None` when it is full. A scalar in braces is its own only part.
    fn part(&self) -> Option<Target> {
        let Target { ty, offset, .. } = &self.target;
        match &ty.kind {
            Kind::Array(element, length) => {
                let size = u64::from(element.size()?);
                let room = if let Length::Fixed(room) = *length {
                    room.into()
                } else {
                    SIZE_LIMIT / size.max(1)
                };
                let offset = (self.index < room).then(|| offset + (self.index * size) as u32)?;
                Some(Target { ty: (**element).clone(), offset, bits: None })
            }
            Kind::Record(record) => {
                let layout = record.layout()?;
                let member =
                    layout.members.get(self.index as usize).filter(|it| !it.ty.is_open_array())?;
                Some(Target {
                    ty: member.ty.clone(),
                    offset: offset + member.offset,
                    bits: member.bits,
                })
            }
            Kind::Vector { lane, .. } => (self.index < ty.lane_count().into()).then(|| {
                let offset = offset + self.index as u32 * lane.align();
                Target { ty: (**lane).clone(), offset, bits: None }
            }),
            _ => (self.index == 0).then(|| self.target.clone()),
        }
    }

    fn step(&mut self) {
        let is_union = self.target.ty.record().is_some_and(|record| record.is_union);
        self.index = if is_union { SIZE_LIMIT } else { self.index + 1 };
    }
}

/// The next part of the innermost aggregate that has one.
fn next_target(levels: &mut Vec<Level>) -> Option<Target> {
    loop {
        let target = levels.last()?.part();
        if target.is_some() || levels.len() == 1 {
            return target;
        }
        levels.pop();
        levels.last_mut()?.step();
    }
}
