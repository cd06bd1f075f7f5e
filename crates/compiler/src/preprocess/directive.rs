//! Reads files, and obeys the lines that start with `#`.

use std::ops::Range;

use super::expansion::Pending;
use super::lexer::{Lexeme, OPEN_COMMENT, lex, spell};
use super::{OpenFile, Preprocessor, Result, advice};
use crate::abi::MEMORY_MEBIBYTES;
use crate::source::{Diagnostic, FileId, Span};
use crate::token::TokenKind;

/// An `#if` whose `#endif` has not come.
pub struct Conditional {
    span: Span,
    has_taken_branch: bool,
    has_else: bool,
}

impl Preprocessor<'_> {
    pub(super) fn next_from_files(&mut self) -> Result<Option<Lexeme>> {
        while let Some(file) = self.open_files.last_mut() {
            let Some(lexeme) = file.unit.lexemes.get(file.position) else {
                if let Some(open) = file.conditionals.last() {
                    return Err(Diagnostic::error(open.span, "this `#if` has no `#endif`"));
                }
                self.open_files.pop();
                continue;
            };
            if !starts_directive(lexeme) {
                file.position += 1;
                return Ok(Some(lexeme.clone()));
            }
            let lexemes = file.unit.lexemes.clone();
            let line = &lexemes[file.take_line()];
            self.directive(line)?;
            // A pragma leaves tokens to be read.
            if let Some(Pending::Lexeme(lexeme)) = self.pending.pop() {
                return Ok(Some(lexeme));
            }
        }
        Ok(None)
    }

    /// `_Pragma("...")`
    pub(super) fn pragma_operator(&mut self, name: &Lexeme) -> Result<()> {
        let operand = [self.next_expanded()?, self.next_expanded()?, self.next_expanded()?];
        match operand {
            [Some(open), Some(string), Some(close)]
                if open.is("(") && string.kind == Some(TokenKind::String) && close.is(")") =>
            {
                let span = name.span.through(close.span);
                let (_, text) = string.text[..string.text.len() - 1].split_once('"').unzip();
                let text = text.unwrap_or_default().replace("\\\"", "\"").replace("\\\\", "\\");
                let mut line = lex(&text, span.file);
                line.iter_mut().for_each(|lexeme| lexeme.span = span);
                self.pragma(&line, span);
                Ok(())
            }
            _ => Err(Diagnostic::error(name.span, "`_Pragma` needs a string in parentheses")),
        }
    }

    fn directive(&mut self, line: &[Lexeme]) -> Result<()> {
        let [hash, name, rest @ ..] = line else { return Ok(()) };
        let last = rest.last().unwrap_or(name);
        let span = hash.span.through(last.span);
        if last.is(OPEN_COMMENT) {
            return Err(advice::stray(&last.text, last.span));
        }
        match &*name.text {
            "define" => {
                let sources = self.sources;
                let define = sources.define_of(&macro_name(rest, span)?.text);
                let define = define.filter(|_| span.file != FileId::LIBRARY);
                self.define_macro(define.map_or(rest, |define| &define.lexemes))?;
            }
            "undef" => drop(self.macros.remove(&macro_name(rest, span)?.text)),
            "include" => self.include(rest, span)?,
            "if" | "ifdef" | "ifndef" => {
                let conditional = Conditional { span, has_taken_branch: false, has_else: false };
                self.branch(conditional, &name.text, rest, span)?;
            }
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                let conditional = self.current_file().conditionals.pop();
                match conditional.filter(|open| !open.has_else || name.is("endif")) {
                    Some(_) if name.is("endif") => {}
                    Some(conditional) => self.branch(conditional, &name.text, rest, span)?,
                    None => {
                        let message = format!("this `#{}` has no matching `#if`", name.text);
                        return Err(Diagnostic::error(span, message));
                    }
                }
            }
            "error" => return Err(Diagnostic::error(span, format!("#error {}", spell(rest)))),
            "warning" => {
                self.report(Diagnostic::warning(span, format!("#warning {}", spell(rest))))
            }
            "pragma" => self.pragma(rest, span),
            "line" => self.renumber(rest, span)?,
            _ if name.kind == Some(TokenKind::Number) => self.renumber(&line[1..], span)?,
            "ident" => {}
            other => return Err(Diagnostic::error(span, format!("unknown directive `#{other}`"))),
        }
        Ok(())
    }

    /// Enters the branch that this directive opens, or skips to the next.
    fn branch(
        &mut self,
        mut conditional: Conditional,
        directive: &str,
        rest: &[Lexeme],
        span: Span,
    ) -> Result<()> {
        let is_taken = match directive {
            _ if conditional.has_taken_branch => false,
            "else" => true,
            "if" | "elif" => self.condition(rest, span)?,
            _ => {
                let is_defined = self.macros.contains_key(&macro_name(rest, span)?.text);
                is_defined != directive.ends_with("ndef")
            }
        };
        conditional.has_taken_branch |= is_taken;
        conditional.has_else = directive == "else";
        let file = self.current_file();
        file.conditionals.push(conditional);
        if !is_taken {
            file.skip_branch();
        }
        Ok(())
    }

    fn memory_pragma(&mut self, line: &[Lexeme], span: Span) {
        let mebibytes = match line {
            [word, number] if word.is("memory") => number.text.parse::<u32>().ok(),
            _ => None,
        };
        if let Some(mebibytes) = mebibytes.filter(|it| MEMORY_MEBIBYTES.contains(it)) {
            self.result.memory_limit = Some(mebibytes << 20);
            return;
        }
        let (least, most) = MEMORY_MEBIBYTES.into_inner();
        let message = format!("a program's memory is a number of MiB from {least} to {most}");
        let help = "write it as in `#pragma spanlab memory 1024`";
        self.report(Diagnostic::error(span, message).with_help(help));
    }

    fn pragma(&mut self, line: &[Lexeme], span: Span) {
        match line {
            [first, ..] if first.is("once") => {
                if let Some(file) = self.open_files.last() {
                    self.included_once.insert((file.unit.file, file.unit.name.clone()));
                }
            }
            [first, ..] if first.is("omp") || first.is("acc") => self.report(advice::openmp(span)),
            [first, _, name, _] if first.is("push_macro") => {
                let name = name.text.trim_matches('"');
                let current = self.macros.get(name).cloned();
                self.pushed_macros.entry(name.to_owned()).or_default().push(current);
            }
            [first, _, name, _] if first.is("pop_macro") => {
                let name = name.text.trim_matches('"');
                match self.pushed_macros.get_mut(name).and_then(Vec::pop) {
                    Some(Some(earlier)) => drop(self.macros.insert(name.into(), earlier)),
                    Some(None) => drop(self.macros.remove(name)),
                    None => {}
                }
            }
            [first, rest @ ..] if first.is("spanlab") => self.memory_pragma(rest, span),
            [first, ..] if first.is("pack") => {
                self.report(Diagnostic::warning(span, "`#pragma pack` is ignored"));
            }
            [first, second, value @ ..] if first.is("cilk") && second.is("grainsize") => {
                let equals = usize::from(value.first().is_some_and(|first| first.is("=")));
                let mut lexemes = vec![Lexeme::new(TokenKind::GrainPragma, "#pragma", span)];
                lexemes.extend_from_slice(&value[equals..]);
                lexemes.push(Lexeme::new(TokenKind::PragmaEnd, "", span));
                self.read_next(lexemes);
            }
            [first, ..] if first.text.starts_with("cilk") => self.report(
                Diagnostic::warning(span, "this Cilk pragma is unknown, and is ignored")
                    .with_help("to set a loop's grain, write `#pragma cilk grainsize 32`"),
            ),
            _ => {}
        }
    }

    /// `#line` changes `__LINE__` and `__FILE__`. Diagnostics keep to the lines in the editor.
    fn renumber(&mut self, rest: &[Lexeme], span: Span) -> Result<()> {
        let operands = self.expand_alone(rest, span)?;
        let number = operands.first().and_then(|number| number.text.parse::<u32>().ok());
        let number = number.ok_or_else(|| Diagnostic::error(span, "`#line` needs a number"))?;
        let file = self.current_file();
        file.line_offset = i64::from(number) - i64::from(span.line) - 1;
        if let Some(name) = operands.get(1).filter(|name| name.kind == Some(TokenKind::String)) {
            file.presumed_name = Some(name.text.clone());
        }
        Ok(())
    }

    fn current_file(&mut self) -> &mut OpenFile {
        self.open_files.last_mut().expect("a directive is read from an open file")
    }
}

impl OpenFile {
    fn take_line(&mut self) -> Range<usize> {
        let start = self.position;
        let rest = self.unit.lexemes[start + 1..].iter();
        self.position += 1 + rest.take_while(|lexeme| !lexeme.starts_line).count();
        start..self.position
    }

    /// Stops before the `#elif`, `#else` or `#endif` that ends the branch.
    fn skip_branch(&mut self) {
        let mut depth = 0;
        while let [hash, name, ..] = &self.unit.lexemes[self.position..] {
            if starts_directive(hash) && !name.starts_line {
                match &*name.text {
                    "if" | "ifdef" | "ifndef" => depth += 1,
                    "elif" | "elifdef" | "elifndef" | "else" | "endif" if depth == 0 => return,
                    "endif" => depth -= 1,
                    _ => {}
                }
            }
            self.position += 1;
        }
        self.position = self.unit.lexemes.len();
    }
}

fn starts_directive(lexeme: &Lexeme) -> bool {
    lexeme.starts_line && lexeme.is("#")
}

fn macro_name(rest: &[Lexeme], span: Span) -> Result<&Lexeme> {
    let name = rest.first().filter(|name| name.is_word());
    name.ok_or_else(|| Diagnostic::error(span, "this directive needs the name of a macro"))
}
