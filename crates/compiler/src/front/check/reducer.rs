//! Reducers. Being one is a qualifier of the type, and each use looks up the strand's own view.

use super::{Checked, Checker, Symbol};
use crate::abi::support;
use crate::front::tree::{self, Action, Callee, ExprId, ExprKind, Reducer, ReducerId, RegionKind};
use crate::front::types::{Qualifiers, Type};
use crate::source::Span;

impl Checker {
    /// `view cilk_reducer(identity, reduce)`
    pub fn reducer_type(
        &mut self,
        view: &Type,
        callbacks: [ExprId; 2],
        span: Span,
    ) -> Checked<Type> {
        if view.size().is_none() || view.element().is_some() || view.qualifiers != Qualifiers::NONE
        {
            let message = format!("a reducer cannot hold `{view}`");
            let help = "use a number, a pointer or a struct, with no `const` or `_Atomic`";
            return Err(self.error_with_help(span, message, help));
        }
        let identity = self.callback(callbacks[0], 1, "void identity(void *view)")?;
        let reduce = self.callback(callbacks[1], 2, "void reduce(void *left, void *right)")?;
        let id = ReducerId(tree::push(&mut self.unit.reducers, Reducer { identity, reduce }));
        Ok(view.qualified(Qualifiers { reducer: Some(id), ..Qualifiers::NONE }))
    }

    /// Starts the life of a local variable that has just been initialised, if it is a reducer.
    pub fn begin_if_reducer(&mut self, symbol: &Symbol) -> Checked<()> {
        let (Symbol::Local(local) | Symbol::VariableArray(local)) = *symbol else { return Ok(()) };
        let (ty, span) = (self.unit[local].ty.clone(), self.unit[local].span);
        let array = if let Symbol::Local(_) = symbol { Some(&ty) } else { ty.pointee() };
        if let Some(array) = array.filter(|it| it.element().is_some()) {
            let object = self.local(local, span);
            return self.begin_if_reducers(object, array, span);
        }
        let Some(reducer) = ty.qualifiers.reducer else { return Ok(()) };
        let object = self.local(local, span);
        let [key, size] = self.key_and_size(object);
        let reduce = self.callback_address(self.unit[reducer].reduce, span);
        let begin =
            self.call_runtime("__spanlab_reducer_begin", vec![key, size, reduce], Type::VOID, span);
        self.emit(Action::Evaluate(begin), span);
        let end = self.call_runtime("__spanlab_reducer_end", vec![key], Type::VOID, span);
        self.enter_region(RegionKind::Reducer(end), span)
    }

    /// `object` is the array, or the pointer that stands for one of variable length.
    fn begin_if_reducers(&mut self, object: ExprId, array: &Type, span: Span) -> Checked<()> {
        let element = array.innermost_element();
        let Some(reducer) = element.qualifiers.reducer else { return Ok(()) };
        let first = self.cast(object, &Type::VOID.pointer(), span)?;
        let mut arguments = vec![first];
        for ty in [array, element] {
            let size = self.size_in_bytes(ty, span)?;
            arguments.push(self.convert(size, &Type::INT));
        }
        let end = self.call_runtime("__spanlab_reducers_end", arguments.clone(), Type::VOID, span);
        arguments.push(self.callback_address(self.unit[reducer].reduce, span));
        let begin = self.call_runtime("__spanlab_reducers_begin", arguments, Type::VOID, span);
        self.emit(Action::Evaluate(begin), span);
        self.enter_region(RegionKind::Reducer(end), span)
    }

    pub(super) fn view_if_reducer(&mut self, leftmost: ExprId) -> ExprId {
        let Some(reducer) = self.unit[leftmost].ty.qualifiers.reducer else { return leftmost };
        let (ty, span) = (self.unit[leftmost].ty.unqualified(), self.span(leftmost));
        let Reducer { identity, reduce } = self.unit[reducer];
        let mut arguments = self.key_and_size(leftmost).to_vec();
        arguments.extend([identity, reduce].map(|function| self.callback_address(function, span)));
        let address = self.call_runtime(support::VIEW, arguments, Type::VOID.pointer(), span);
        self.add(ExprKind::View { leftmost, address }, ty, span)
    }

    pub(super) fn leftmost_view(&self, object: ExprId) -> ExprId {
        if let ExprKind::View { leftmost, .. } = self.unit[object].kind { leftmost } else { object }
    }

    fn key_and_size(&mut self, object: ExprId) -> [ExprId; 2] {
        let (size, span) = (self.unit[object].ty.size().unwrap_or(0), self.span(object));
        [
            self.address(object, Type::VOID.pointer(), span),
            self.integer(size.into(), Type::INT, span),
        ]
    }

    /// The function that a callback names.
    fn callback(&mut self, mut operand: ExprId, arity: usize, form: &str) -> Checked<ExprId> {
        while let ExprKind::AddressOf(inner) | ExprKind::Convert(inner) = self.unit[operand].kind {
            operand = inner;
        }
        let fits = self.unit[operand].ty.signature().is_some_and(|signature| {
            signature.result.is_void()
                && signature.parameters.len() == arity
                && signature.parameters.iter().all(Type::is_pointer)
        });
        if !fits || !matches!(self.unit[operand].kind, ExprKind::Function(_)) {
            let message = format!("this must name a function of the form `{form}`");
            let help = "a reducer is written `T cilk_reducer(identity, reduce) x`";
            return Err(self.error_with_help(self.span(operand), message, help));
        }
        Ok(operand)
    }

    fn callback_address(&mut self, function: ExprId, span: Span) -> ExprId {
        self.address(function, Type::VOID.pointer(), span)
    }

    /// Calls a libc function that needs no declaration.
    pub(super) fn call_runtime(
        &mut self,
        name: &str,
        arguments: Vec<ExprId>,
        result: Type,
        span: Span,
    ) -> ExprId {
        let ty = Type::function(result.clone(), arguments.iter().map(|&it| self.ty(it)).collect());
        let id = match self.linked.get(name) {
            Some(&Symbol::Function(id)) => id,
            _ => self.new_function(name.into(), ty.clone(), span),
        };
        let function = self.add(ExprKind::Function(id), ty.clone(), span);
        let callee = Callee::Pointer(self.address(function, ty.pointer(), span));
        self.add(ExprKind::Call { callee, arguments }, result, span)
    }
}
