//! Macro expansion.

use std::mem;
use std::rc::Rc;

use super::definition::{Macro, Piece};
use super::lexer::{Lexeme, lex, spell};
use super::{NESTING_LIMIT, Preprocessor, Result, check_size, too_deep};
use crate::GRAIN_MACRO;
use crate::source::{Diagnostic, Span};
use crate::token::TokenKind;

pub enum Pending {
    Lexeme(Lexeme),
    /// Once this is passed, the macro may expand again.
    EndOf(Rc<Macro>),
}

/// One use of a macro.
struct Invocation<'definition> {
    definition: &'definition Macro,
    span: Span,
    arguments: Vec<Vec<Lexeme>>,
    /// Each argument with its macros expanded, once that is needed.
    expanded: Vec<Option<Rc<[Lexeme]>>>,
}

impl Preprocessor<'_> {
    pub(super) fn next_expanded(&mut self) -> Result<Option<Lexeme>> {
        while let Some(mut lexeme) = self.next_unexpanded()? {
            if self.is_in_condition && lexeme.is("defined") {
                return self.defined_operator(&lexeme).map(Some);
            }
            let Some(definition) = self.macro_for(&mut lexeme) else { return Ok(Some(lexeme)) };
            if definition.is_computed {
                return self.computed_value(&lexeme).map(Some);
            }
            if !self.expand(&lexeme, definition)? {
                return Ok(Some(lexeme));
            }
        }
        Ok(None)
    }

    pub(super) fn next_unexpanded(&mut self) -> Result<Option<Lexeme>> {
        loop {
            match self.pending.pop() {
                Some(Pending::Lexeme(lexeme)) => return Ok(Some(lexeme)),
                Some(Pending::EndOf(definition)) => definition.is_expanding.set(false),
                None if self.depth > 0 => return Ok(None),
                None => return self.next_from_files(),
            }
        }
    }

    /// Expands the lexemes as if nothing followed them.
    pub(super) fn expand_alone(&mut self, lexemes: &[Lexeme], span: Span) -> Result<Vec<Lexeme>> {
        if self.depth == NESTING_LIMIT {
            return Err(too_deep("macro arguments", span));
        }
        let outer = mem::take(&mut self.pending);
        self.read_next(lexemes.to_vec());
        self.depth += 1;
        let (mut expanded, mut size) = (Vec::new(), 0);
        while let Some(lexeme) = self.next_expanded()? {
            size += lexeme.text.len() + 1;
            check_size(size, span)?;
            expanded.push(lexeme);
        }
        self.depth -= 1;
        self.pending = outer;
        Ok(expanded)
    }

    pub(super) fn read_next(&mut self, lexemes: Vec<Lexeme>) {
        self.pending.extend(lexemes.into_iter().rev().map(Pending::Lexeme));
    }

    /// Marks the lexeme as inert if it names a macro that is being expanded.
    fn macro_for(&self, lexeme: &mut Lexeme) -> Option<Rc<Macro>> {
        if !lexeme.is_word() || lexeme.is_inert {
            return None;
        }
        let definition = self.macros.get(&lexeme.text)?;
        lexeme.is_inert = definition.is_expanding.get();
        (!lexeme.is_inert).then(|| definition.clone())
    }

    /// Answers `false` if the macro takes arguments and none follow.
    fn expand(&mut self, name: &Lexeme, definition: Rc<Macro>) -> Result<bool> {
        let (mut arguments, mut span) = (Vec::new(), name.span);
        if let Some(count) = definition.parameter_count {
            let next = self.next_unexpanded()?;
            if !next.as_ref().is_some_and(|open| open.is("(")) {
                self.pending.extend(next.map(Pending::Lexeme));
                return Ok(false);
            }
            (arguments, span) = self.read_arguments(name, count, definition.is_variadic)?;
        }
        self.result.uses_grain_macro |= name.is(GRAIN_MACRO);

        let expanded = vec![None; arguments.len()];
        let mut invocation = Invocation { definition: &definition, span, arguments, expanded };
        let mut replacement = self.substitute(&definition.body, &mut invocation)?;
        if let Some(first) = replacement.first_mut() {
            first.follows_space = name.follows_space;
        }
        definition.is_expanding.set(true);
        self.pending.push(Pending::EndOf(definition));
        self.read_next(replacement);
        Ok(true)
    }

    /// Reads up to the closing parenthesis. Also gives the span of the whole use.
    fn read_arguments(
        &mut self,
        name: &Lexeme,
        count: usize,
        is_variadic: bool,
    ) -> Result<(Vec<Vec<Lexeme>>, Span)> {
        let (mut arguments, mut argument) = (Vec::new(), Vec::new());
        let mut depth = 0;
        let span = loop {
            let Some(mut lexeme) = self.next_unexpanded()? else {
                let message = format!("this use of the macro `{}` has no closing `)`", name.text);
                return Err(Diagnostic::error(name.span, message));
            };
            self.spend(std::slice::from_ref(&lexeme), name.span)?;
            self.macro_for(&mut lexeme);
            let takes_the_rest = is_variadic && arguments.len() + 1 == count;
            match &*lexeme.text {
                ")" if depth == 0 => break name.span.through(lexeme.span),
                "," if depth == 0 && !takes_the_rest => arguments.push(mem::take(&mut argument)),
                text => {
                    depth += i32::from(text == "(") - i32::from(text == ")");
                    argument.push(lexeme);
                }
            }
        };
        if count > 0 || !arguments.is_empty() || !argument.is_empty() {
            arguments.push(argument);
        }
        if is_variadic && arguments.len() + 1 == count {
            arguments.push(Vec::new());
        }
        if arguments.len() != count {
            let least = count - usize::from(is_variadic);
            let message = format!(
                "the macro `{}` takes {}{least} argument{}, but is given {}",
                name.text,
                if is_variadic { "at least " } else { "" },
                if least == 1 { "" } else { "s" },
                arguments.len(),
            );
            return Err(Diagnostic::error(span, message));
        }
        Ok((arguments, span))
    }

    fn substitute(&mut self, body: &[Piece], invocation: &mut Invocation) -> Result<Vec<Lexeme>> {
        let span = invocation.span;
        let is_paste = |index: usize| matches!(body.get(index), Some(Piece::Paste));
        let mut result: Vec<Lexeme> = Vec::with_capacity(body.len());
        // Where the left operand of a coming `##` begins; it may be empty.
        let mut operand_start = 0;
        for (position, piece) in body.iter().enumerate() {
            let follows_paste = position > 0 && is_paste(position - 1);
            let start = result.len();
            let is_raw = follows_paste || is_paste(position + 1);
            self.append(piece, is_raw, invocation, &mut result)?;
            self.spend(&result[start..], span)?;

            if matches!(piece, Piece::Paste) {
                continue;
            } else if !follows_paste || start == operand_start {
                operand_start = start;
            } else if result[start - 1].is(",") && invocation.is_variable_part(piece) {
                // GNU's `, ## __VA_ARGS__` drops the comma if nothing follows, and pastes nothing.
                if result.len() == start {
                    result.pop();
                }
            } else if result.len() > start {
                let right = result.remove(start);
                result[start - 1] = paste(&result[start - 1], &right, span)?;
                self.spend(&result[start - 1..start], span)?;
            }
        }
        Ok(result)
    }

    fn append(
        &mut self,
        piece: &Piece,
        is_raw: bool,
        invocation: &mut Invocation,
        result: &mut Vec<Lexeme>,
    ) -> Result<()> {
        let span = invocation.span;
        match *piece {
            Piece::Paste => {}
            Piece::Lexeme(ref lexeme) => result.push(Lexeme { span, ..lexeme.clone() }),
            Piece::Stringify { index, follows_space } => {
                result.push(Lexeme {
                    follows_space,
                    ..stringify(&invocation.arguments[index], span)
                });
            }
            Piece::Parameter { index, follows_space } => {
                let start = result.len();
                if is_raw {
                    result.extend_from_slice(&invocation.arguments[index]);
                } else {
                    result.extend_from_slice(&self.expanded_argument(invocation, index)?);
                }
                if let Some(first) = result.get_mut(start) {
                    first.follows_space = follows_space;
                }
            }
            Piece::IfVariadic(ref pieces) => {
                let last = invocation.arguments.len() - 1;
                if !self.expanded_argument(invocation, last)?.is_empty() {
                    result.extend(self.substitute(pieces, invocation)?);
                }
            }
        }
        Ok(())
    }

    fn expanded_argument(
        &mut self,
        invocation: &mut Invocation,
        index: usize,
    ) -> Result<Rc<[Lexeme]>> {
        if let Some(expanded) = &invocation.expanded[index] {
            return Ok(expanded.clone());
        }
        let expanded = self.expand_alone(&invocation.arguments[index], invocation.span)?;
        Ok(invocation.expanded[index].insert(expanded.into()).clone())
    }

    fn computed_value(&mut self, name: &Lexeme) -> Result<Lexeme> {
        let file = self.open_files.last();
        let number = match &*name.text {
            "__FILE__" => {
                let presumed = file.and_then(|file| file.presumed_name.as_deref());
                let actual = || quoted(file.map_or("", |file| &file.unit.name));
                let text = presumed.map_or_else(actual, str::to_owned);
                return Ok(Lexeme::new(TokenKind::String, &text, name.span));
            }
            "__LINE__" => i64::from(name.span.line) + file.map_or(0, |file| file.line_offset),
            "__SPANLAB_LOCATION__" => name.span.location().pack().into(),
            "__has_include" => self.has_include_operator(name)?.into(),
            _ => {
                self.counter += 1;
                i64::from(self.counter) - 1
            }
        };
        Ok(Lexeme::new(TokenKind::Number, &number.to_string(), name.span))
    }
}

impl Invocation<'_> {
    fn is_variable_part(&self, piece: &Piece) -> bool {
        self.definition.is_variadic
            && matches!(piece, Piece::Parameter { index, .. } if index + 1 == self.arguments.len())
    }
}

fn paste(left: &Lexeme, right: &Lexeme, span: Span) -> Result<Lexeme> {
    match &lex(&format!("{}{}", left.text, right.text), span.file)[..] {
        [pasted] if pasted.kind.is_some() => {
            Ok(Lexeme { span, follows_space: left.follows_space, ..pasted.clone() })
        }
        _ => {
            let message = format!("`##` cannot join `{}` and `{}`", left.text, right.text);
            Err(Diagnostic::error(span, message))
        }
    }
}

fn stringify(argument: &[Lexeme], span: Span) -> Lexeme {
    let escape_literal = |lexeme: &Lexeme| match lexeme.kind {
        Some(TokenKind::String | TokenKind::Character) => {
            Lexeme { text: escaped(&lexeme.text).into(), ..lexeme.clone() }
        }
        _ => lexeme.clone(),
    };
    let lexemes: Vec<Lexeme> = argument.iter().map(escape_literal).collect();
    let text = format!("\"{}\"", spell(&lexemes));
    // A stray backslash or quote in the argument can leave something that is no string.
    let is_string = matches!(&lex(&text, span.file)[..], [only] if only.kind.is_some());
    let string = Lexeme::new(TokenKind::String, &text, span);
    Lexeme { kind: string.kind.filter(|_| is_string), ..string }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}
