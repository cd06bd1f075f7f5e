//! Building array, function, struct and atomic types, and refusing those that C does not have.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Checked, Checker};
use crate::front::NESTING_LIMIT;
use crate::front::tree::ExprId;
use crate::front::types::{
    Field, Kind, Layout, Length, Qualifiers, Record, SIZE_LIMIT, Signature, Type,
};
use crate::ir::BinaryOp;
use crate::source::Span;

/// Enough for a function of 256 parameters that are each a pointer to a pointer.
const COMPLEXITY_LIMIT: usize = 4 * NESTING_LIMIT as usize;

impl Checker {
    pub fn limit_complexity(&mut self, ty: &Type, span: Span) -> Checked<()> {
        if ty.complexity() > COMPLEXITY_LIMIT { Err(self.too_deep(span)) } else { Ok(()) }
    }

    pub fn qualify(&mut self, ty: &Type, qualifiers: Qualifiers, span: Span) -> Checked<Type> {
        if qualifiers.is_atomic && !ty.is_scalar() {
            let message = format!("only a number or a pointer can be `_Atomic` here, not `{ty}`");
            return Err(self.error_with_help(span, message, "guard it with a `pthread_mutex_t`"));
        }
        Ok(ty.qualified(qualifiers))
    }

    pub fn array_of(
        &mut self,
        element: &Type,
        length: Option<ExprId>,
        span: Span,
    ) -> Checked<Type> {
        self.require_element(element, span)?;
        let Some(length) = length else { return Ok(element.array(Length::Unknown)) };
        let length = self.integer_value(length, "an array's length")?;
        let span = self.span(length);
        match self.unit[length].as_integer() {
            Some(count @ ..0) if !self.unit[length].ty.is_unsigned() => {
                Err(self.error(span, format!("an array cannot have a length of {count}")))
            }
            Some(count) if element.size().is_some() => {
                self.fixed_array(element, count as u64, span)
            }
            _ => {
                let count = self.convert(length, &Type::INT);
                let stride = self.size_in_bytes(element, span)?;
                let bytes = self.apply(BinaryOp::Mul, count, stride);
                let size = self.new_local("".into(), Type::INT, span);
                let target = self.local(size, span);
                let computation = self.assign(target, bytes)?;
                self.pending_sizes.push(computation);
                Ok(element.array(Length::Variable(size)))
            }
        }
    }

    /// The `*` of `[*]` in a prototype: not a constant, and never computed.
    pub fn unknown_length(&mut self, span: Span) -> ExprId {
        let local = self.new_local("".into(), Type::INT, span);
        self.local(local, span)
    }

    fn require_element(&mut self, element: &Type, span: Span) -> Checked<()> {
        if element.is_open_array() {
            let message = "only the first length of an array can be left out";
            return Err(self.error_with_help(
                span,
                message,
                "write, say, `int a[][10]` or `int a[n][n]`",
            ));
        }
        if element.size().is_none() && element.variable_size().is_none() {
            return Err(self.incomplete(element, span));
        }
        Ok(())
    }

    pub fn fixed_array(&mut self, element: &Type, count: u64, span: Span) -> Checked<Type> {
        if count.saturating_mul(element.size().unwrap_or(0).max(1).into()) > SIZE_LIMIT {
            return Err(self.error(span, "this array is larger than 2 GiB, which is the limit"));
        }
        Ok(element.array(Length::Fixed(count as u32)))
    }

    pub fn function_type(&mut self, signature: Signature, span: Span) -> Checked<Type> {
        if matches!(signature.result.kind, Kind::Array(..) | Kind::Function(_)) {
            let message = format!("a function cannot return `{}`", signature.result);
            return Err(self.error_with_help(
                span,
                message,
                "return a pointer, or a struct that holds it",
            ));
        }
        Ok(Type::new(Kind::Function(Rc::new(signature))))
    }

    pub fn complete_record(
        &mut self,
        record: &Record,
        fields: &[Field],
        align: u32,
        span: Span,
    ) -> Checked<()> {
        let mut names = FxHashSet::default();
        for (position, field) in fields.iter().enumerate() {
            self.check_field(field, position + 1 == fields.len())?;
            if let Some(name) = field.names().into_iter().find(|name| !names.insert(name.clone())) {
                return Err(
                    self.error(field.span, format!("there is already a member named `{name}`"))
                );
            }
        }
        if record.layout().is_some() {
            return Err(self.error(span, "a struct or a union cannot be defined inside itself"));
        }
        let Some(layout) = Layout::new(fields, record.is_union, align) else {
            let message = "this is larger than 2 GiB, or has a packed bit-field across 9 bytes";
            return Err(self.error(span, message));
        };
        if layout.depth > NESTING_LIMIT {
            return Err(self.too_deep(span));
        }
        record.set_layout(Some(layout));
        Ok(())
    }

    fn check_field(&mut self, field: &Field, is_last: bool) -> Checked<()> {
        let mut inner = &field.ty;
        while let Some(next) = inner.pointee().or(inner.element()) {
            if inner.variable_size().is_some() {
                let message = "the length of an array in a struct must be a constant";
                return Err(self.error_with_help(
                    field.span,
                    message,
                    "use a pointer and `malloc`",
                ));
            }
            inner = next;
        }
        if field.ty.signature().is_some() {
            let help = "use a pointer to a function, as in `int (*f)(int)`";
            return Err(self.error_with_help(
                field.span,
                "a member cannot be a function in C",
                help,
            ));
        }
        if field.ty.size().is_none() && !(is_last && field.ty.is_open_array()) {
            return Err(self.incomplete(&field.ty, field.span));
        }
        Ok(())
    }
}
