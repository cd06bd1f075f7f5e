//! Assignment, plain and compound, and `++` and `--`.

use std::rc::Rc;

use super::{Checked, Checker};
use crate::front::tree::{ExprId, ExprKind, Update};
use crate::front::types::Type;
use crate::ir::BinaryOp;
use crate::source::Span;

impl Checker {
    pub fn assign(&mut self, target: ExprId, value: ExprId) -> Checked<ExprId> {
        self.require_writable(target)?;
        let (ty, span) = (self.ty(target), self.span(target).through(self.span(value)));
        let value = self.coerce(value, &ty, &|| "the left side".to_string())?;
        Ok(self.add(ExprKind::Assign { target, value }, ty.unqualified(), span))
    }

    /// `target op= operand`. With no operator, an exchange. `at` is the operator.
    pub fn update(
        &mut self,
        target: ExprId,
        operator: Option<BinaryOp>,
        operand: ExprId,
        gives_old: bool,
        at: Span,
    ) -> Checked<ExprId> {
        self.require_writable(target)?;
        let ty = self.unit[target].ty.unqualified();
        let span = self.span(target).through(self.span(operand));
        let purpose = || "the left side".to_string();
        let operand = match operator {
            Some(_) => self.value(operand)?,
            None => self.coerce(operand, &ty, &purpose)?,
        };
        let (operand_name, old_name) = (self.new_temporary(), self.new_temporary());
        let mut value = operand;
        if !self.unit[operand].is_constant() {
            value = self.add(ExprKind::Temporary(operand_name), self.ty(operand), span);
        }
        if let Some(op) = operator {
            let old = self.add(ExprKind::Temporary(old_name), ty.clone(), span);
            let old = self.promote_bit_field(old, target);
            let combined = self.binary(op, old, value, at)?;
            value = self.coerce(combined, &ty, &purpose)?;
        }
        let update = Update { target, operator, operand, operand_name, old_name, value, gives_old };
        Ok(self.add(ExprKind::Update(update), ty, span))
    }

    /// `++` or `--`.
    pub fn increment(
        &mut self,
        target: ExprId,
        op: BinaryOp,
        is_postfix: bool,
        at: Span,
    ) -> Checked<ExprId> {
        let one = self.integer(1, Type::INT, at);
        self.update(target, Some(op), one, is_postfix, at)
    }

    pub(super) fn require_writable(&mut self, target: ExprId) -> Checked<()> {
        let (ty, span) = (self.ty(target), self.span(target));
        let subject = self.variable_name(target).map_or("this".to_string(), |it| format!("`{it}`"));
        if !self.is_lvalue(target) || ty.signature().is_some() || ty.is_void() {
            let help = "only a variable, an element, a member or `*pointer` can be changed; \
                        to compare, write `==`";
            return Err(self.error_with_help(span, "this cannot be assigned to", help));
        }
        if ty.element().is_some() {
            let message = format!("{subject} is an array, and cannot be assigned as a whole");
            let help = "copy the elements with a loop, `memcpy` or `strcpy`";
            return Err(self.error_with_help(span, message, help));
        }
        if ty.qualifiers.is_const {
            return Err(self.error(span, format!("{subject} is `const`, and cannot be changed")));
        }
        if ty.size().is_none() {
            return Err(self.incomplete(&ty, span));
        }
        self.warn_if_loop_variable(target);
        Ok(())
    }

    fn variable_name(&self, id: ExprId) -> Option<Rc<str>> {
        let name = match self.unit[id].kind {
            ExprKind::Local(id) => &self.unit[id].name,
            ExprKind::Global(id) => &self.unit[id].name,
            _ => return None,
        };
        (!name.is_empty()).then(|| name.clone())
    }
}
