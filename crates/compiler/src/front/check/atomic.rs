//! The `__atomic_*` and `__sync_*` builtins, as operations on an `_Atomic` object.
//!
//! Every atomic in WebAssembly is sequentially consistent, so memory orders and fences do nothing.

use super::{Checked, Checker};
use crate::front::tree::{CompareExchange, ExprId, ExprKind};
use crate::front::types::{Qualifiers, Type};
use crate::ir::BinaryOp;
use crate::source::Span;

#[derive(Clone, Copy)]
enum Operation {
    Fence,
    Load,
    Clear,
    TestAndSet,
    Store,
    Exchange,
    Update {
        op: BinaryOp,
        gives_old: bool,
    },
    CompareAndSwap {
        gives_old: bool,
    },
    /// Takes the address of the expected value, and on failure leaves there what it found.
    CompareExchange,
}

impl Checker {
    pub(super) fn call_atomic(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<Checked<ExprId>> {
        let prefixes = ["__atomic_", "__sync_"];
        let operation = operation(prefixes.iter().find_map(|prefix| name.strip_prefix(prefix))?)?;
        let counted =
            self.count_arguments(&format!("`{name}`"), operation.arity(), true, arguments, span);
        Some(counted.and_then(|()| self.atomic(operation, arguments, span)))
    }

    fn atomic(
        &mut self,
        operation: Operation,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        if let Operation::Fence = operation {
            return Ok(self.nothing(span));
        }
        let target = self.atomic_object(arguments[0], span)?;
        match operation {
            Operation::Fence | Operation::Load => Ok(self.load(target)),
            Operation::Clear => {
                let zero = self.integer(0, Type::INT, span);
                self.assign(target, zero)
            }
            Operation::TestAndSet => {
                let one = self.integer(1, Type::INT, span);
                let old = self.update(target, None, one, true, span)?;
                Ok(self.convert(old, &Type::BOOL))
            }
            Operation::Store => self.assign(target, arguments[1]),
            Operation::Exchange => self.update(target, None, arguments[1], true, span),
            Operation::Update { op, gives_old } => {
                self.update(target, Some(op), arguments[1], gives_old, span)
            }
            Operation::CompareAndSwap { gives_old } => {
                let (swap, old) =
                    self.compare_and_swap(target, arguments[1], arguments[2], span)?;
                Ok(if gives_old { self.sequence(vec![swap], old, span) } else { swap })
            }
            Operation::CompareExchange => {
                self.compare_exchange(target, arguments[1], arguments[2], span)
            }
        }
    }

    fn atomic_object(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        let pointer = self.value(operand)?;
        let ty = self.ty(pointer);
        let Some(object) = ty.pointee().filter(|pointee| pointee.is_scalar()) else {
            let message = format!(
                "an atomic operation needs the address of a number or a pointer, but this is `{ty}`"
            );
            return Err(self.error(self.span(pointer), message));
        };
        Ok(self.add(ExprKind::Deref(pointer), object.qualified(Qualifiers::ATOMIC), span))
    }

    /// The operation, and an expression for the value that it found.
    fn compare_and_swap(
        &mut self,
        target: ExprId,
        expected: ExprId,
        replacement: ExprId,
        span: Span,
    ) -> Checked<(ExprId, ExprId)> {
        self.require_writable(target)?;
        let ty = self.unit[target].ty.unqualified();
        let expected = self.coerce(expected, &ty, &|| "the expected value".to_string())?;
        let replacement = self.coerce(replacement, &ty, &|| "the new value".to_string())?;
        let old_name = self.new_temporary();
        let swap = CompareExchange { target, expected, replacement, old_name };
        let swap = self.add(ExprKind::CompareExchange(swap), Type::BOOL, span);
        Ok((swap, self.add(ExprKind::Temporary(old_name), ty, span)))
    }

    fn compare_exchange(
        &mut self,
        target: ExprId,
        expected_address: ExprId,
        replacement: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let mut effects = Vec::new();
        let address = self.value(expected_address)?;
        let address = self.share(address, &mut effects);
        let expected = self.dereference(address, span)?;
        let (swap, old) = self.compare_and_swap(target, expected, replacement, span)?;
        let [no, yes] = [0, 1].map(|value| self.integer(value, Type::BOOL, span));
        let write_back = self.assign(expected, old)?;
        let failure = self.sequence(vec![write_back], no, span);
        let outcome = self.choose(swap, yes, failure, span);
        Ok(self.sequence(effects, outcome, span))
    }
}

impl Operation {
    /// How many arguments come before the memory orders.
    fn arity(self) -> usize {
        match self {
            Operation::Fence => 0,
            Operation::Load | Operation::Clear | Operation::TestAndSet => 1,
            Operation::Store | Operation::Exchange | Operation::Update { .. } => 2,
            Operation::CompareAndSwap { .. } | Operation::CompareExchange => 3,
        }
    }
}

fn operation(name: &str) -> Option<Operation> {
    Some(match name {
        "thread_fence" | "signal_fence" | "synchronize" => Operation::Fence,
        "load_n" => Operation::Load,
        "clear" | "lock_release" => Operation::Clear,
        "test_and_set" => Operation::TestAndSet,
        "store_n" => Operation::Store,
        "exchange_n" | "lock_test_and_set" => Operation::Exchange,
        "bool_compare_and_swap" => Operation::CompareAndSwap { gives_old: false },
        "val_compare_and_swap" => Operation::CompareAndSwap { gives_old: true },
        "compare_exchange_n" => Operation::CompareExchange,
        _ => {
            let before = name.strip_prefix("fetch_and_").or(name.strip_prefix("fetch_"));
            let after = name.strip_suffix("_and_fetch").or(name.strip_suffix("_fetch"));
            let op = match before.or(after)? {
                "add" => BinaryOp::Add,
                "sub" => BinaryOp::Sub,
                "and" => BinaryOp::And,
                "or" => BinaryOp::Or,
                "xor" => BinaryOp::Xor,
                _ => return None,
            };
            Operation::Update { op, gives_old: before.is_some() }
        }
    })
}
