//! The GNU builtins and our own, and the library functions that are single operations.

use super::{Checked, Checker, Name};
use crate::front::tree::{Builtin, Callee, ExprId, ExprKind};
use crate::front::types::{Integer, Qualifiers, Type};
use crate::ir::{BinaryOp, Intrinsic, UnaryOp, VectorOp};
use crate::source::Span;

/// An operation, and the function type under which C sees it.
type Definition = (Builtin, Type);

impl Checker {
    /// A call of a name that begins with two underscores and has no declaration.
    pub fn call_builtin(
        &mut self,
        name: &Name,
        arguments: Vec<ExprId>,
        span: Span,
    ) -> Checked<ExprId> {
        if let Some(definition) = own_operation(&name.text) {
            return self.call_operation(&name.text, definition, arguments, span);
        }
        if let Some(call) = self.call_atomic(&name.text, &arguments, span) {
            return call;
        }
        let Some(short) = name.text.strip_prefix("__builtin_") else {
            return Err(self.undeclared(name, "function"));
        };
        if let Some(definition) = library_operation(short).or_else(|| gnu_operation(short)) {
            return self.call_operation(&name.text, definition, arguments, span);
        }
        if let Some(shuffle) = self.shuffle_builtin(short, &arguments, span) {
            return shuffle;
        }
        if let Some(result) = self.expand_builtin(short, &arguments, span)? {
            return Ok(result);
        }
        if self.lookup(short).is_none() && super::advice::header_of(short).is_none() {
            return Err(self.undeclared(name, "function"));
        }
        let function = self.name(&Name { text: short.into(), span: name.span }, true)?;
        self.call(function, arguments, span)
    }

    pub(super) fn call_library_builtin(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<Checked<ExprId>> {
        Some(self.call_operation(name, library_operation(name)?, arguments.to_vec(), span))
    }

    /// `va_arg`: each argument takes a multiple of 8 bytes.
    pub fn next_argument(&mut self, list: ExprId, ty: &Type, span: Span) -> Checked<ExprId> {
        if !self.unit[list].ty.matches(&Type::CHAR.pointer()) {
            return Err(self.error(self.span(list), "`va_arg` needs a `va_list`"));
        }
        let Some(size) = ty.size() else { return Err(self.incomplete(ty, span)) };
        if ty.matches(&Type::FLOAT) {
            let help = Some("write `double`".to_string());
            self.warn(span, "a `float` is passed to `...` as a `double`", help);
        }
        let room = self.integer(size.next_multiple_of(8).into(), Type::INT, span);
        let address = self.update(list, Some(BinaryOp::Add), room, true, span)?;
        let address = self.convert(address, &ty.pointer());
        let argument = self.pointed_at(address, span);
        self.value(argument)
    }

    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: Vec<ExprId>,
        ty: Type,
        span: Span,
    ) -> ExprId {
        let callee = Callee::Builtin(Builtin::Intrinsic(intrinsic));
        self.add(ExprKind::Call { callee, arguments }, ty, span)
    }

    fn call_operation(
        &mut self,
        name: &str,
        (builtin, ty): Definition,
        arguments: Vec<ExprId>,
        span: Span,
    ) -> Checked<ExprId> {
        let Some(signature) = ty.signature() else { return Ok(self.nothing(span)) };
        let arguments = self.pass(&format!("`{name}`"), signature, arguments, span)?;
        let kind = ExprKind::Call { callee: Callee::Builtin(builtin), arguments };
        Ok(self.add(kind, signature.result.clone(), span))
    }

    /// The builtins that stand for other expressions.
    fn expand_builtin(
        &mut self,
        name: &str,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<Option<ExprId>> {
        let real = || {
            if name.ends_with("ff") || name.ends_with("lf") || name == "nanf" {
                Type::FLOAT
            } else {
                Type::DOUBLE
            }
        };
        Ok(Some(match (name, arguments) {
            ("inf" | "inff" | "huge_val" | "huge_valf", []) => {
                self.real(f64::INFINITY, real(), span)
            }
            ("nan" | "nanf", [_]) => self.real(f64::NAN, real(), span),
            ("expect", &[value, _]) => self.cast(value, &Type::LONG, span)?,
            ("assume_aligned", &[pointer, ..]) => {
                self.cast(pointer, &Type::VOID.pointer(), span)?
            }
            ("va_end" | "prefetch", &[value, ..]) => self.cast(value, &Type::VOID, span)?,
            ("assume", [_]) => self.nothing(span),
            ("va_start", &[list, ..]) => self.start_arguments(list, span)?,
            ("va_copy", &[to, from]) => self.assign(to, from)?,
            ("addressof", &[object]) => self.address_of(self.leftmost_view(object), span)?,
            ("constant_p", &[value]) => {
                self.integer(self.unit[value].is_constant().into(), Type::INT, span)
            }
            ("choose_expr", &[test, first, second]) => {
                if self.constant(test, "the choice")? != 0 {
                    first
                } else {
                    second
                }
            }
            ("bswap16", &[value]) => self.swap_bytes(value, Integer::UnsignedShort, span)?,
            ("bswap32", &[value]) => self.swap_bytes(value, Integer::UnsignedInt, span)?,
            ("bswap64", &[value]) => self.swap_bytes(value, Integer::UnsignedLong, span)?,
            ("parity" | "parityl" | "parityll", &[value]) => {
                let name = Name { text: format!("__builtin_popcount{}", &name[6..]).into(), span };
                let ones = self.call_builtin(&name, vec![value], span)?;
                self.apply_constant(BinaryOp::And, ones, 1)
            }
            ("ffs" | "ffsl" | "ffsll", &[value]) => self.first_set_bit(value, span)?,
            ("isnan" | "isinf" | "isfinite", &[value]) => self.classify(name, value, span)?,
            (_, &[left, right, result]) => {
                return self.overflow_builtin(name, [left, right, result], span);
            }
            _ => return Ok(None),
        }))
    }

    fn start_arguments(&mut self, list: ExprId, span: Span) -> Checked<ExprId> {
        if !self.current_signature().is_some_and(|signature| signature.is_variadic) {
            return Err(
                self.error(span, "`va_start` needs a function whose parameters end in `...`")
            );
        }
        let first = self.add(ExprKind::VariableArguments, Type::CHAR.pointer(), span);
        self.assign(list, first)
    }

    fn swap_bytes(&mut self, operand: ExprId, integer: Integer, span: Span) -> Checked<ExprId> {
        let (ty, mut effects) = (Type::integer(integer), Vec::new());
        let value = self.cast(operand, &ty, span)?;
        let value = self.promoted(value);
        let value = self.share(value, &mut effects);
        let mut result = self.apply_constant(BinaryOp::And, value, 0xff);
        for shift in (8..integer.bits()).step_by(8) {
            let byte = self.apply_constant(BinaryOp::ShiftRight, value, shift.into());
            let byte = self.apply_constant(BinaryOp::And, byte, 0xff);
            let earlier = self.apply_constant(BinaryOp::ShiftLeft, result, 8);
            result = self.apply(BinaryOp::Or, earlier, byte);
        }
        let result = self.convert(result, &ty);
        Ok(self.sequence(effects, result, span))
    }

    fn first_set_bit(&mut self, operand: ExprId, span: Span) -> Checked<ExprId> {
        let mut effects = Vec::new();
        let value = self.integer_value(operand, "the argument")?;
        let value = self.share(value, &mut effects);
        let zeros = self.add(ExprKind::Unary(UnaryOp::TrailingZeros, value), self.ty(value), span);
        let zeros = self.convert(zeros, &Type::INT);
        let position = self.apply_constant(BinaryOp::Add, zeros, 1);
        let none = self.integer(0, Type::INT, span);
        let result = self.conditional(value, Some(position), none)?;
        Ok(self.sequence(effects, result, span))
    }

    fn classify(&mut self, question: &str, operand: ExprId, span: Span) -> Checked<ExprId> {
        let mut effects = Vec::new();
        let value = self.cast(operand, &Type::DOUBLE, span)?;
        let magnitude = self.add(ExprKind::Unary(UnaryOp::Abs, value), Type::DOUBLE, span);
        let magnitude = self.share(magnitude, &mut effects);
        let infinity = self.real(f64::INFINITY, Type::DOUBLE, span);
        let answer = match question {
            "isnan" => self.apply(BinaryOp::NotEqual, magnitude, magnitude),
            "isinf" => self.apply(BinaryOp::Equal, magnitude, infinity),
            _ => self.apply(BinaryOp::Less, magnitude, infinity),
        };
        Ok(self.sequence(effects, answer, span))
    }
}

fn own_operation(name: &str) -> Option<Definition> {
    use Intrinsic::*;
    const LONG: Type = Type::LONG;
    let (intrinsic, result, parameters) = match name.strip_prefix("__spanlab_")? {
        "call" => (HostCall, LONG, vec![Type::INT, LONG, LONG, LONG, LONG]),
        "math" => (HostMath, Type::DOUBLE, vec![Type::INT, Type::DOUBLE, Type::DOUBLE]),
        "note" => (Note, Type::VOID, vec![Type::INT, Type::INT, LONG]),
        "mark" => (Mark, Type::VOID, vec![]),
        "worker" => (WorkerNumber, Type::INT, vec![]),
        "views" => (Views, Type::VOID.pointer(), vec![]),
        "set_views" => (SetViews, Type::VOID, vec![Type::VOID.pointer()]),
        _ => return None,
    };
    Some((Builtin::Intrinsic(intrinsic), Type::function(result, parameters)))
}

/// These are operations under their plain names too.
fn library_operation(name: &str) -> Option<Definition> {
    let memory = |intrinsic, second| {
        let parameters = vec![Type::VOID.pointer(), second, Type::UNSIGNED];
        Some((Builtin::Intrinsic(intrinsic), Type::function(Type::VOID.pointer(), parameters)))
    };
    let (stem, ty) =
        name.strip_suffix('f').map_or((name, Type::DOUBLE), |stem| (stem, Type::FLOAT));
    let op = match stem {
        "memcpy" | "memmove" if stem == name => {
            let source = Type::VOID.qualified(Qualifiers { is_const: true, ..Qualifiers::NONE });
            return memory(Intrinsic::MemoryCopy, source.pointer());
        }
        "memset" if stem == name => return memory(Intrinsic::MemoryFill, Type::INT),
        "sqrt" => UnaryOp::Sqrt,
        "fabs" => UnaryOp::Abs,
        "floor" => UnaryOp::Floor,
        "ceil" => UnaryOp::Ceil,
        "trunc" => UnaryOp::Truncate,
        "rint" | "nearbyint" => UnaryOp::Nearest,
        _ => return None,
    };
    Some((Builtin::Unary(op), Type::function(ty.clone(), vec![ty])))
}

fn gnu_operation(name: &str) -> Option<Definition> {
    let op = match name {
        "unreachable" | "trap" => {
            return Some((Builtin::Unreachable, Type::function(Type::VOID, vec![])));
        }
        "alloca" => {
            let ty = Type::function(Type::VOID.pointer(), vec![Type::UNSIGNED]);
            return Some((Builtin::Intrinsic(Intrinsic::Alloca), ty));
        }
        "wasm_relaxed_madd_f32x4" | "wasm_relaxed_madd_f64x2" => {
            let lane = if name.ends_with("f32x4") { Type::FLOAT } else { Type::DOUBLE };
            let operation = Intrinsic::Vector(VectorOp::MultiplyAdd(lane.scalar()?));
            let ty = Type::function(lane.vector(), vec![lane.vector(); 3]);
            return Some((Builtin::Intrinsic(operation), ty));
        }
        "clz" | "clzl" | "clzll" => UnaryOp::LeadingZeros,
        "ctz" | "ctzl" | "ctzll" => UnaryOp::TrailingZeros,
        "popcount" | "popcountl" | "popcountll" => UnaryOp::CountOnes,
        _ => return None,
    };
    let operand = if name.ends_with('l') { Type::SIZE } else { Type::UNSIGNED };
    Some((Builtin::Unary(op), Type::function(Type::INT, vec![operand])))
}
