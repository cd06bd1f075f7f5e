//! Calls.

use super::{Checked, Checker};
use crate::front::tree::{Callee, ExprId, ExprKind};
use crate::front::types::{Signature, Type};
use crate::source::{FileId, Span};

impl Checker {
    pub fn call(&mut self, callee: ExprId, arguments: Vec<ExprId>, span: Span) -> Checked<ExprId> {
        let mut name = "this function".to_string();
        let mut library_name = None;
        if let ExprKind::Function(id) = self.unit[callee].kind {
            let function = &self.unit[id];
            name = format!("`{}`", function.name);
            library_name = (function.span.file == FileId::LIBRARY).then(|| function.name.clone());
        }
        if let Some(library_name) = &library_name
            && let Some(call) = self.call_library_builtin(library_name, &arguments, span)
        {
            return call;
        }
        let pointer = self.value(callee)?;
        let ty = self.ty(pointer);
        let Some(signature) = ty.pointee().and_then(Type::signature) else {
            let message = format!("only a function can be called, but this is `{ty}`");
            return Err(self.error(self.span(callee), message));
        };
        let arguments = self.pass(&name, signature, arguments, span)?;
        if let Some(library_name) = library_name.filter(|_| signature.is_variadic) {
            self.check_format(&library_name, &arguments, signature.parameters.len());
        }
        if signature.result.is_aggregate() && signature.result.size().is_none() {
            return Err(self.incomplete(&signature.result, span));
        }
        let kind = ExprKind::Call { callee: Callee::Pointer(pointer), arguments };
        Ok(self.add(kind, signature.result.clone(), span))
    }

    /// Converts the arguments of a call.
    pub(super) fn pass(
        &mut self,
        name: &str,
        signature: &Signature,
        mut arguments: Vec<ExprId>,
        span: Span,
    ) -> Checked<Vec<ExprId>> {
        let allows_more = signature.is_variadic || !signature.is_prototype;
        self.count_arguments(name, signature.parameters.len(), allows_more, &arguments, span)?;
        for (position, argument) in arguments.iter_mut().enumerate() {
            let purpose = || format!("argument {} of {name}", position + 1);
            let promoted;
            let ty = match signature.parameters.get(position) {
                Some(parameter) => parameter,
                None => {
                    *argument = self.value(*argument)?;
                    promoted = promote_argument(&self.unit[*argument].ty);
                    &promoted
                }
            };
            if ty.is_void() {
                let message = format!("{} needs a value, but this is `void`", purpose());
                return Err(self.error(self.span(*argument), message));
            }
            *argument = self.coerce(*argument, ty, &purpose)?;
        }
        Ok(arguments)
    }

    pub(super) fn count_arguments(
        &mut self,
        name: &str,
        wanted: usize,
        allows_more: bool,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<()> {
        let given = arguments.len();
        if given == wanted || (given > wanted && allows_more) {
            return Ok(());
        }
        let at_least = if allows_more { "at least " } else { "" };
        let plural = if wanted == 1 { "" } else { "s" };
        let message =
            format!("{name} takes {at_least}{wanted} argument{plural}, but is given {given}");
        Err(self.error(arguments.get(wanted).map_or(span, |&extra| self.span(extra)), message))
    }
}

/// The default argument promotions.
fn promote_argument(ty: &Type) -> Type {
    if ty.matches(&Type::FLOAT) { Type::DOUBLE } else { ty.promoted() }
}
