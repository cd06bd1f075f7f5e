//! Expressions, from the comma down to the postfix operators.

use super::Parser;
use crate::front::check::Checked;
use crate::front::tree::ExprId;
use crate::front::types::Type;
use crate::ir::BinaryOp;
use crate::source::Span;

#[derive(Clone, Copy)]
enum Infix {
    Logical { is_and: bool },
    Binary(BinaryOp),
}

impl Parser<'_> {
    /// expression = assignment ("," assignment)*
    pub(super) fn expression(&mut self) -> Checked<ExprId> {
        let first = self.assignment()?;
        if self.at(",") { self.comma_list(first) } else { Ok(first) }
    }

    /// assignment = conditional (assignment-operator assignment)?
    pub(super) fn assignment(&mut self) -> Checked<ExprId> {
        let left = self.conditional()?;
        match assignment_operator(self.text()) {
            Some(operator) => self.assignment_to(left, operator),
            None => Ok(left),
        }
    }

    pub(super) fn constant(&mut self, what: &str) -> Checked<i64> {
        let value = self.conditional()?;
        self.check.constant(value, what)
    }

    /// arguments = "(" (assignment ("," assignment)*)? ")"
    pub(super) fn arguments(&mut self) -> Checked<Vec<ExprId>> {
        self.parenthesised(|parser| {
            let mut arguments = Vec::new();
            while !(arguments.is_empty() && parser.at(")")) {
                arguments.push(parser.assignment()?);
                if !parser.eat(",") {
                    break;
                }
            }
            Ok(arguments)
        })
    }

    fn comma_list(&mut self, first: ExprId) -> Checked<ExprId> {
        let (mut effects, mut last) = (Vec::new(), self.check.value(first)?);
        while self.eat(",") {
            effects.push(last);
            let next = self.assignment()?;
            last = self.check.value(next)?;
        }
        Ok(self.check.sequence(effects, last, self.span_from(self.check.span(first))))
    }

    fn assignment_to(&mut self, target: ExprId, operator: Option<BinaryOp>) -> Checked<ExprId> {
        let at = self.advance();
        let value = self.nested(Self::assignment)?;
        match operator {
            Some(_) => self.check.update(target, operator, value, false, at),
            None => self.check.assign(target, value),
        }
    }

    /// conditional = binary ("?" expression? ":" binary)*, grouped from the right
    fn conditional(&mut self) -> Checked<ExprId> {
        let first = self.binary()?;
        if self.at("?") { self.choices(first) } else { Ok(first) }
    }

    fn choices(&mut self, mut last: ExprId) -> Checked<ExprId> {
        let mut arms = Vec::new();
        while self.eat("?") {
            let then = if self.at(":") { None } else { Some(self.nested(Self::expression)?) };
            self.expect(":")?;
            arms.push((last, then));
            last = self.binary()?;
        }
        arms.into_iter()
            .rev()
            .try_fold(last, |rest, (test, then)| self.check.conditional(test, then, rest))
    }

    /// binary = unary (infix unary)*
    fn binary(&mut self) -> Checked<ExprId> {
        let first = self.unary()?;
        if infix(self.text()).is_some() { self.operations(first) } else { Ok(first) }
    }

    /// Keeps the operators that wait for their right side in a list, and not on the call stack.
    fn operations(&mut self, mut right: ExprId) -> Checked<ExprId> {
        let mut waiting: Vec<(ExprId, Infix, u8, Span)> = Vec::new();
        loop {
            let next = infix(self.text());
            let binds = next.map_or(0, |(_, precedence)| precedence);
            while let Some((left, operator, _, at)) = waiting.pop_if(|it| it.2 >= binds) {
                right = match operator {
                    Infix::Logical { is_and } => self.check.logical(is_and, left, right)?,
                    Infix::Binary(op) => self.check.binary(op, left, right, at)?,
                };
            }
            let Some((operator, precedence)) = next else { return Ok(right) };
            waiting.push((right, operator, precedence, self.advance()));
            right = self.unary()?;
        }
    }

    /// unary = prefix-operator unary | sizeof | cast | primary postfix*
    pub(super) fn unary(&mut self) -> Checked<ExprId> {
        match self.text() {
            "-" | "+" | "!" | "~" | "*" | "&" | "++" | "--" | "_Cilk_spawn" | "__extension__" => {
                self.prefixed()
            }
            "sizeof" | "_Alignof" | "__alignof" | "__alignof__" => self.nested(Self::size_query),
            "(" if self.is_type_at(1) => self.cast(),
            _ => {
                let primary = self.primary()?;
                self.postfixes(primary)
            }
        }
    }

    fn prefixed(&mut self) -> Checked<ExprId> {
        let (operator, at) = (self.text(), self.advance());
        let operand = self.nested(Self::unary)?;
        let span = self.span_from(at);
        match operator {
            "-" => self.check.negate(operand, span),
            "+" => self.check.unary_plus(operand, span),
            "!" => self.check.not(operand, span),
            "~" => self.check.complement(operand, span),
            "*" => self.check.dereference(operand, span),
            "&" => self.check.address_of(operand, span),
            "++" => self.check.increment(operand, BinaryOp::Add, false, at),
            "--" => self.check.increment(operand, BinaryOp::Sub, false, at),
            "_Cilk_spawn" => self.check.spawn(operand, span),
            _ => Ok(operand),
        }
    }

    /// sizeof = ("sizeof" | "_Alignof") ("(" type-name ")" | unary)
    fn size_query(&mut self) -> Checked<ExprId> {
        let (is_size, start) = (self.at("sizeof"), self.advance());
        let (ty, sizes) = if self.at("(") && self.is_type_at(1) {
            let (ty, sizes) = self.type_in_parentheses()?;
            let literal =
                if self.at("{") { Some(self.compound_literal(&ty, start)?) } else { None };
            (literal.map_or(ty, |literal| self.check.ty(literal)), sizes)
        } else {
            let operand = self.unary()?;
            (self.check.ty(operand), Vec::new())
        };
        let span = self.span_from(start);
        if !is_size {
            return Ok(self.check.integer(ty.align().into(), Type::SIZE, span));
        }
        let size = self.check.size_of(&ty, span)?;
        Ok(self.check.sequence(sizes, size, span))
    }

    /// cast = "(" type-name ")" (unary | braced-list postfix*)
    fn cast(&mut self) -> Checked<ExprId> {
        let start = self.peek().span;
        let (ty, sizes) = self.type_in_parentheses()?;
        if self.at("{") {
            return self.compound_literal(&ty, start);
        }
        let operand = self.nested(Self::unary)?;
        let span = self.span_from(start);
        let value = self.check.cast(operand, &ty, span)?;
        Ok(self.check.sequence(sizes, value, span))
    }

    /// Also gives the computations of the array sizes in it.
    fn type_in_parentheses(&mut self) -> Checked<(Type, Vec<ExprId>)> {
        let outer = std::mem::take(&mut self.check.pending_sizes);
        let ty = self.parenthesised(Self::type_name)?;
        Ok((ty, std::mem::replace(&mut self.check.pending_sizes, outer)))
    }

    fn compound_literal(&mut self, ty: &Type, start: Span) -> Checked<ExprId> {
        if ty.size().is_none()
            && !(ty.is_open_array() && ty.element().and_then(Type::size).is_some())
        {
            return Err(self.check.incomplete(ty, self.span_from(start)));
        }
        let (ty, pieces) = self.initialiser(ty, None)?;
        let literal = self.check.compound_literal(ty, pieces, self.span_from(start))?;
        self.postfixes(literal)
    }

    /// postfix = "[" expression "]" | arguments | ("." | "->") name | "++" | "--"
    fn postfixes(&mut self, mut operand: ExprId) -> Checked<ExprId> {
        while matches!(self.text(), "[" | "(" | "." | "->" | "++" | "--") {
            operand = self.postfix(operand)?;
        }
        Ok(operand)
    }

    fn postfix(&mut self, operand: ExprId) -> Checked<ExprId> {
        let start = self.check.span(operand);
        if self.at("(") {
            let arguments = self.arguments()?;
            return self.check.call(operand, arguments, self.span_from(start));
        }
        let (operator, at) = (self.text(), self.advance());
        match operator {
            "[" => {
                let index = if self.at(":") { None } else { Some(self.nested(Self::expression)?) };
                let Some(index) = index.filter(|_| !self.at(":")) else {
                    let message = "Cilk Plus array notation is not supported";
                    return Err(self.check.error_with_help(
                        self.peek().span,
                        message,
                        "write a `for` or a `cilk_for` loop",
                    ));
                };
                let end = self.expect("]")?;
                self.check.index(operand, index, start.through(end))
            }
            "++" => self.check.increment(operand, BinaryOp::Add, true, at),
            "--" => self.check.increment(operand, BinaryOp::Sub, true, at),
            _ => {
                let name = self.expect_name("the name of a member")?;
                self.check.member(operand, operator == "->", &name, at)
            }
        }
    }
}

/// An operator and how tightly it binds.
fn infix(text: &str) -> Option<(Infix, u8)> {
    use BinaryOp::*;
    let (op, precedence) = match text {
        "||" => return Some((Infix::Logical { is_and: false }, 1)),
        "&&" => return Some((Infix::Logical { is_and: true }, 2)),
        "|" => (Or, 3),
        "^" => (Xor, 4),
        "&" => (And, 5),
        "==" => (Equal, 6),
        "!=" => (NotEqual, 6),
        "<" => (Less, 7),
        "<=" => (LessEqual, 7),
        ">" => (Greater, 7),
        ">=" => (GreaterEqual, 7),
        "<<" => (ShiftLeft, 8),
        ">>" => (ShiftRight, 8),
        "+" => (Add, 9),
        "-" => (Sub, 9),
        "*" => (Mul, 10),
        "/" => (Div, 10),
        "%" => (Rem, 10),
        _ => return None,
    };
    Some((Infix::Binary(op), precedence))
}

/// `Some(None)` for a plain `=`. Comparisons never get here, since they bind more tightly.
fn assignment_operator(text: &str) -> Option<Option<BinaryOp>> {
    match text.strip_suffix('=')? {
        "" => Some(None),
        operator => match infix(operator)?.0 {
            Infix::Binary(op) => Some(Some(op)),
            Infix::Logical { .. } => None,
        },
    }
}
