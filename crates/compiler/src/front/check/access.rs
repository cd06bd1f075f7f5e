//! Reaching objects: `*`, `&`, `[]`, `.`, `->`, and `sizeof`.

use std::rc::Rc;

use super::{Checked, Checker, Name, Reported, advice};
use crate::front::tree::{ExprId, ExprKind};
use crate::front::types::{Member, Qualifiers, Record, Type};
use crate::ir::BinaryOp;
use crate::source::Span;

impl Checker {
    pub fn dereference(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        let pointer = self.value(operand)?;
        let ty = self.ty(pointer);
        if !ty.is_pointer() {
            return Err(self.error(span, format!("`*` needs a pointer, but this is `{ty}`")));
        }
        let object = self.pointed_at(pointer, span);
        Ok(self.view_if_reducer(object))
    }

    pub(super) fn pointed_at(&mut self, pointer: ExprId, span: Span) -> ExprId {
        let ty = self.unit[pointer].ty.pointee().cloned().unwrap_or(Type::VOID);
        self.add(ExprKind::Deref(pointer), ty, span)
    }

    pub fn address_of(&mut self, object: ExprId, span: Span) -> Checked<ExprId> {
        if self.unit[object].bit_field().is_some() {
            return Err(self.error(span, "a bit-field has no address"));
        }
        if !self.is_lvalue(object) && !matches!(self.unit[object].kind, ExprKind::Function(_)) {
            let help = "store the value in a variable, and take the address of that";
            return Err(self.error_with_help(
                span,
                "this is only a value, and has no address",
                help,
            ));
        }
        Ok(self.address(object, self.unit[object].ty.pointer(), span))
    }

    pub(super) fn address(&mut self, object: ExprId, ty: Type, span: Span) -> ExprId {
        let (root, offset) = self.outermost_object(object);
        match self.unit[root].kind {
            // A constant, so that the traditional `offsetof` is one too.
            ExprKind::Deref(pointer) if let Some(address) = self.unit[pointer].as_integer() => {
                self.integer(address + i64::from(offset), ty, span)
            }
            ExprKind::Deref(pointer) if root == object => {
                self.add(ExprKind::Convert(pointer), ty, span)
            }
            _ => self.add(ExprKind::AddressOf(object), ty, span),
        }
    }

    /// What a member is part of, and how far into that it lies.
    pub(super) fn outermost_object(&self, mut object: ExprId) -> (ExprId, u32) {
        let mut total = 0u32;
        while let ExprKind::Member { base, offset, .. } = self.unit[object].kind {
            (object, total) = (base, total.wrapping_add(offset));
        }
        (object, total)
    }

    pub(super) fn is_lvalue(&self, id: ExprId) -> bool {
        self.is_place(self.outermost_object(id).0)
    }

    pub fn index(&mut self, array: ExprId, index: ExprId, span: Span) -> Checked<ExprId> {
        if self.unit[array].ty.is_vector() {
            return self.lane(array, index, span);
        }
        let (mut pointer, mut index) = (self.value(array)?, self.value(index)?);
        if self.unit[pointer].ty.is_integer() && self.unit[index].ty.is_pointer() {
            std::mem::swap(&mut pointer, &mut index);
        }
        let ty = self.ty(pointer);
        if ty.pointee().is_none_or(Type::is_void) {
            let message = format!(
                "only an array or a pointer to elements can be indexed, but this is `{ty}`"
            );
            return Err(self.error(self.span(pointer), message));
        }
        let index = self.integer_value(index, "an index")?;
        let element = self.advance(BinaryOp::Add, pointer, index, span)?;
        self.dereference(element, span)
    }

    /// `at` is the `.` or `->`.
    pub fn member(
        &mut self,
        base: ExprId,
        is_arrow: bool,
        name: &Name,
        at: Span,
    ) -> Checked<ExprId> {
        let span = self.span(base).through(name.span);
        let written = self.ty(base);
        let target = written.pointee().or(written.element());
        let (Some(record), true) =
            (target.unwrap_or(&written).record(), is_arrow == target.is_some())
        else {
            return Err(self.not_a_record(&written, at));
        };
        let base = if is_arrow { self.dereference(base, self.span(base))? } else { base };
        let qualifiers = Qualifiers { reducer: None, ..self.unit[base].ty.qualifiers };
        let mut object = base;
        for (_, Member { ty, offset, bits, .. }) in self.path_to(record, name)? {
            let kind = ExprKind::Member { base: object, offset, bits };
            object = self.add(kind, ty.qualified(qualifiers), span);
        }
        Ok(self.view_if_reducer(object))
    }

    /// The members that lead to a name, each with its position.
    pub fn path_to(&mut self, record: &Rc<Record>, name: &Name) -> Checked<Vec<(usize, Member)>> {
        let path = record.path_to(&name.text);
        if !path.is_empty() {
            return Ok(path);
        }
        let ty = Type::new(crate::front::types::Kind::Record(record.clone()));
        let Some(layout) = record.layout() else { return Err(self.incomplete(&ty, name.span)) };
        let message = format!("`{ty}` has no member named `{}`", name.text);
        let help = match advice::closest(&name.text, layout.by_name.keys().map(|it| &**it)) {
            Some(similar) => format!("did you mean `{similar}`?"),
            None => {
                let names = layout.members.iter().filter_map(|member| member.name.as_deref());
                format!("its members include `{}`", names.take(8).collect::<Vec<_>>().join("`, `"))
            }
        };
        Err(self.error_with_help(name.span, message, help))
    }

    fn not_a_record(&mut self, ty: &Type, at: Span) -> Reported {
        let has_records = |inner: Option<&Type>| inner.is_some_and(|it| it.record().is_some());
        let (what, help) = if ty.record().is_some() {
            ("is not a pointer", "write `.` instead of `->`")
        } else if has_records(ty.pointee()) {
            ("is a pointer", "write `->` instead of `.`")
        } else if has_records(ty.element()) {
            ("is an array", "choose an element first, as in `a[i].x`")
        } else {
            return self
                .error(at, format!("`{ty}` is not a struct or a union, so it has no members"));
        };
        self.error_with_help(at, format!("`{ty}` {what}"), help)
    }

    pub fn size_of(&mut self, ty: &Type, span: Span) -> Checked<ExprId> {
        let size = self.size_in_bytes(ty, span)?;
        Ok(self.convert(size, &Type::SIZE))
    }

    /// An `int`. As in GNU C, `void` and functions count as one byte.
    pub(super) fn size_in_bytes(&mut self, ty: &Type, span: Span) -> Checked<ExprId> {
        match (ty.variable_size(), ty.size()) {
            (Some(local), _) => Ok(self.read_local(local, span)),
            (_, Some(size)) => Ok(self.integer(size.into(), Type::INT, span)),
            _ if ty.is_aggregate() => Err(self.incomplete(ty, span)),
            _ => Ok(self.integer(1, Type::INT, span)),
        }
    }

    pub fn incomplete(&mut self, ty: &Type, span: Span) -> Reported {
        let help = match ty.record().map(|record| record.tag.as_deref()) {
            Some(Some("timeval")) => "add `#include <sys/time.h>` at the top of the file",
            Some(Some("timespec" | "tm")) => "add `#include <time.h>` at the top of the file",
            Some(_) => "define it above this line, or use a pointer to it",
            None if ty.is_open_array() => "give the array a length or an initialiser",
            None => return self.error(span, format!("nothing can have the type `{ty}` here")),
        };
        self.error_with_help(span, format!("the size of `{ty}` is not known here"), help)
    }
}
