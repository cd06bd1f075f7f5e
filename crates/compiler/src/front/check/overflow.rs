//! `__builtin_add_overflow` and its family.

use super::{Checked, Checker};
use crate::front::tree::ExprId;
use crate::front::types::Type;
use crate::ir::BinaryOp;
use crate::source::Span;

impl Checker {
    /// `name` is `add_overflow`, or one with a type, such as `umull_overflow`. `None` for any other.
    pub(super) fn overflow_builtin(
        &mut self,
        name: &str,
        [left, right, result]: [ExprId; 3],
        span: Span,
    ) -> Checked<Option<ExprId>> {
        let Some((stem, op, has_type)) = operation(name) else { return Ok(None) };
        let result = self.value(result)?;
        let Some(ty) =
            self.ty(result).pointee().filter(|it| it.is_integer()).map(Type::unqualified)
        else {
            return Err(self.error(self.span(result), "this must point to an integer"));
        };

        let mut effects = Vec::new();
        let (mut values, mut arguments) = (Vec::new(), Vec::new());
        for operand in [left, right] {
            let value = self.integer_value(operand, "an operand")?;
            let value = if has_type { self.convert(value, &ty) } else { value };
            let is_signed = !self.ty(value).is_unsigned();
            let value = self.convert(value, &Type::SIZE);
            let value = self.share(value, &mut effects);
            values.push(value);
            arguments.extend([value, self.integer(is_signed.into(), Type::INT, span)]);
        }
        let wrapped = self.apply(op, values[0], values[1]);
        let target = self.dereference(result, span)?;
        effects.push(self.assign(target, wrapped)?);

        let bits = ty.size().unwrap_or(0) * 8;
        arguments.push(self.integer(bits.into(), Type::INT, span));
        arguments.push(self.integer((!ty.is_unsigned()).into(), Type::INT, span));
        let test = format!("__spanlab_{stem}_overflows");
        let overflows = self.call_runtime(&test, arguments, Type::INT, span);
        Ok(Some(self.sequence(effects, overflows, span)))
    }
}

/// The operation's name, the operation, and whether the operands take the result's type first.
fn operation(name: &str) -> Option<(&'static str, BinaryOp, bool)> {
    let name = name.strip_suffix("_overflow")?;
    let operations = [("add", BinaryOp::Add), ("sub", BinaryOp::Sub), ("mul", BinaryOp::Mul)];
    operations.into_iter().find_map(|(stem, op)| match name.split_once(stem)? {
        ("", "") => Some((stem, op, false)),
        ("s" | "u", "" | "l" | "ll") => Some((stem, op, true)),
        _ => None,
    })
}
