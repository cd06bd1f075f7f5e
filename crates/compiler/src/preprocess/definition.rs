//! Macro definitions.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lexer::{Lexeme, spell};
use super::{Preprocessor, Result};
use crate::source::Diagnostic;

#[derive(Default)]
pub struct Macro {
    /// `None` if it takes no parentheses.
    pub parameter_count: Option<usize>,
    /// The last parameter takes all the remaining arguments.
    pub is_variadic: bool,
    pub body: Vec<Piece>,
    /// The preprocessor works out its value at each use.
    pub is_computed: bool,
    pub is_expanding: Cell<bool>,
    /// All that follows the name, for telling whether another definition is the same.
    source: Vec<Lexeme>,
}

pub enum Piece {
    Lexeme(Lexeme),
    Parameter {
        index: usize,
        follows_space: bool,
    },
    /// `#parameter`
    Stringify {
        index: usize,
        follows_space: bool,
    },
    /// `##`
    Paste,
    /// `__VA_OPT__(...)`
    IfVariadic(Vec<Piece>),
}

pub fn built_in_macros() -> FxHashMap<Rc<str>, Rc<Macro>> {
    let names = ["__LINE__", "__FILE__", "__COUNTER__", "__SPANLAB_LOCATION__", "__has_include"];
    let computed = || Rc::new(Macro { is_computed: true, ..Macro::default() });
    names.into_iter().map(|name| (name.into(), computed())).collect()
}

impl Preprocessor<'_> {
    /// `line` is what follows `#define`.
    pub(super) fn define_macro(&mut self, line: &[Lexeme]) -> Result<()> {
        let Some((name, rest)) = line.split_first() else { return Ok(()) };
        if !name.is_word() || name.is("defined") {
            let message = format!("`{}` cannot be the name of a macro", name.text);
            return Err(Diagnostic::error(name.span, message));
        }
        let definition = Rc::new(parse_macro(rest)?);
        if let Some(earlier) = self.macros.insert(name.text.clone(), definition)
            && spell(&earlier.source) != spell(rest)
            && name.span.location().is_known()
        {
            let message = format!("the macro `{}` is redefined with another value", name.text);
            self.report(Diagnostic::warning(name.span, message));
        }
        Ok(())
    }
}

#[derive(Default)]
struct Parameters {
    indices: FxHashMap<Rc<str>, usize>,
    is_variadic: bool,
}

fn parse_macro(source: &[Lexeme]) -> Result<Macro> {
    let (parameters, body) = match source {
        [open, rest @ ..] if open.is("(") && !open.follows_space => {
            let close = rest.iter().position(|lexeme| lexeme.is(")"));
            let close = close.ok_or_else(|| bad_parameters(open))?;
            (Some(parse_parameters(open, &rest[..close])?), &rest[close + 1..])
        }
        _ => (None, source),
    };
    Ok(Macro {
        parameter_count: parameters.as_ref().map(|parameters| parameters.indices.len()),
        is_variadic: parameters.as_ref().is_some_and(|parameters| parameters.is_variadic),
        body: parse_body(body, parameters.as_ref())?,
        source: source.to_vec(),
        ..Macro::default()
    })
}

fn parse_parameters(open: &Lexeme, list: &[Lexeme]) -> Result<Parameters> {
    let mut parameters = Parameters::default();
    if list.is_empty() {
        return Ok(parameters);
    }
    for (index, parameter) in list.split(|lexeme| lexeme.is(",")).enumerate() {
        let name = match parameter {
            _ if parameters.is_variadic => return Err(bad_parameters(open)),
            [dots] if dots.is("...") => "__VA_ARGS__".into(),
            [name] if name.is_word() => name.text.clone(),
            [name, dots] if name.is_word() && dots.is("...") => name.text.clone(),
            _ => return Err(bad_parameters(open)),
        };
        parameters.is_variadic = parameter.last().is_some_and(|last| last.is("..."));
        if parameters.indices.insert(name, index).is_some() {
            return Err(bad_parameters(open));
        }
    }
    Ok(parameters)
}

fn bad_parameters(open: &Lexeme) -> Diagnostic {
    Diagnostic::error(open.span, "a macro's parameters must be distinct names, between commas")
        .with_help("if the parenthesis belongs to the macro's value, put a space before it")
}

fn parse_body(body: &[Lexeme], parameters: Option<&Parameters>) -> Result<Vec<Piece>> {
    if let Some(paste) = [body.first(), body.last()].into_iter().flatten().find(|end| end.is("##"))
    {
        return Err(Diagnostic::error(paste.span, "`##` needs something on both sides"));
    }
    let index_of = |lexeme: &Lexeme| parameters?.indices.get(&lexeme.text).copied();
    let is_variadic = parameters.is_some_and(|parameters| parameters.is_variadic);
    let mut pieces = Vec::new();
    let mut rest = body;
    while let Some(lexeme) = rest.split_off_first() {
        let follows_space = lexeme.follows_space;
        pieces.push(match (&*lexeme.text, index_of(lexeme)) {
            (_, Some(index)) => Piece::Parameter { index, follows_space },
            ("##", _) => Piece::Paste,
            ("#", _) if parameters.is_some() => {
                let message = "`#` in a macro must be followed by one of its parameters";
                let index = rest.split_off_first().and_then(index_of);
                let index = index.ok_or_else(|| Diagnostic::error(lexeme.span, message))?;
                Piece::Stringify { index, follows_space }
            }
            ("__VA_OPT__", _) if is_variadic => {
                let message = "`__VA_OPT__` needs parentheses, and cannot be nested";
                let inner = take_optional_part(&mut rest);
                let inner = inner.ok_or_else(|| Diagnostic::error(lexeme.span, message))?;
                Piece::IfVariadic(parse_body(inner, parameters)?)
            }
            _ => Piece::Lexeme(lexeme.clone()),
        });
    }
    Ok(pieces)
}

fn take_optional_part<'body>(rest: &mut &'body [Lexeme]) -> Option<&'body [Lexeme]> {
    rest.split_off_first().filter(|open| open.is("("))?;
    let mut depth = 1;
    let close = rest.iter().position(|lexeme| {
        depth += i32::from(lexeme.is("(")) - i32::from(lexeme.is(")"));
        depth == 0
    })?;
    let inner = &rest[..close];
    *rest = &rest[close + 1..];
    inner.iter().all(|lexeme| !lexeme.is("__VA_OPT__")).then_some(inner)
}
