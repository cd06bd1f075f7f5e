//! Scopes, and what a name means in them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Checked, Checker, Reported, advice};
use crate::front::tree::{ExprId, ExprKind, FunctionId, GlobalId, LocalId};
use crate::front::types::{Record, Type};
use crate::source::{FileId, Span};

#[derive(Clone)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
}

#[derive(Clone)]
pub enum Symbol {
    Local(LocalId),
    /// The local is a pointer to the array.
    VariableArray(LocalId),
    Global(GlobalId),
    Function(FunctionId),
    Typedef(Type),
    Enumerator(i64, Type),
}

#[derive(Clone)]
pub enum Tag {
    Record(Rc<Record>),
    Enumeration(Type),
}

#[derive(Default)]
pub struct Scope {
    symbols: FxHashMap<Rc<str>, (Symbol, Span)>,
    tags: FxHashMap<Rc<str>, Tag>,
}

impl Checker {
    pub fn push_scope(&mut self, scope: Scope) {
        self.scopes.push(scope);
    }

    pub fn pop_scope(&mut self) -> Scope {
        self.scopes.pop().unwrap_or_default()
    }

    pub fn lookup(&self, name: &str) -> Option<&Symbol> {
        self.scopes.iter().rev().find_map(|scope| Some(&scope.symbols.get(name)?.0))
    }

    pub fn typedef(&self, name: &str) -> Option<&Type> {
        if let Symbol::Typedef(ty) = self.lookup(name)? { Some(ty) } else { None }
    }

    pub fn lookup_tag(&self, name: &str, only_here: bool) -> Option<Tag> {
        let searched = self.scopes.iter().rev().take(if only_here { 1 } else { usize::MAX });
        searched.filter_map(|scope| scope.tags.get(name)).next().cloned()
    }

    pub fn bind_tag(&mut self, name: Rc<str>, tag: Tag) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.tags.insert(name, tag);
        }
    }

    pub fn new_record(&mut self, is_union: bool, tag: Option<Rc<str>>) -> Rc<Record> {
        let record = Rc::new(Record::new(is_union, tag.clone()));
        self.records.push(record.clone());
        if let Some(tag) = tag {
            self.bind_tag(tag, Tag::Record(record.clone()));
        }
        record
    }

    /// Gives a name its meaning in the innermost scope, in which it must not have another.
    pub fn bind(&mut self, name: &Name, symbol: Symbol) -> Checked<()> {
        let Some(scope) = self.scopes.last_mut() else { return Ok(()) };
        let entry = (symbol.clone(), name.span);
        let Some((earlier, span)) = scope.symbols.insert(name.text.clone(), entry) else {
            return Ok(());
        };
        match (earlier, symbol) {
            (Symbol::Global(earlier), Symbol::Global(now)) if earlier == now => Ok(()),
            (Symbol::Function(_), Symbol::Function(_)) => Ok(()),
            (Symbol::Typedef(earlier), Symbol::Typedef(now)) if earlier.matches(&now) => Ok(()),
            // Our headers declare more than a strict C library's would, and must not get in the way.
            _ if span.file == FileId::LIBRARY => Ok(()),
            _ => {
                let message =
                    format!("`{}` is already declared {}", name.text, place(span, name.span));
                Err(self.error_with_help(name.span, message, "give one of them another name"))
            }
        }
    }

    /// A name used as an expression.
    pub fn name(&mut self, name: &Name, is_called: bool) -> Checked<ExprId> {
        let span = name.span;
        let object = match self.lookup(&name.text).cloned() {
            Some(Symbol::Local(id)) => self.local(id, span),
            Some(Symbol::VariableArray(id)) => {
                let pointer = self.read_local(id, span);
                self.pointed_at(pointer, span)
            }
            Some(Symbol::Global(id)) => self.global(id, span),
            Some(Symbol::Function(id)) => {
                self.add(ExprKind::Function(id), self.unit[id].ty.clone(), span)
            }
            Some(Symbol::Enumerator(value, ty)) => self.integer(value, ty, span),
            Some(Symbol::Typedef(_)) => {
                let message = format!("`{}` is a type, and a value is needed here", name.text);
                return Err(self.error(span, message));
            }
            None if is_called => return Err(self.undeclared(name, "function")),
            None => return Err(self.undeclared(name, "variable")),
        };
        Ok(self.view_if_reducer(object))
    }

    pub(super) fn local(&mut self, id: LocalId, span: Span) -> ExprId {
        self.add(ExprKind::Local(id), self.unit[id].ty.clone(), span)
    }

    pub(super) fn read_local(&mut self, id: LocalId, span: Span) -> ExprId {
        let local = self.local(id, span);
        self.load(local)
    }

    pub(super) fn global(&mut self, id: GlobalId, span: Span) -> ExprId {
        self.add(ExprKind::Global(id), self.unit[id].ty.clone(), span)
    }

    /// Reports a name that means nothing here, once, with the likeliest cause.
    pub fn undeclared(&mut self, name: &Name, what: &str) -> Reported {
        let text = &*name.text;
        if let Some((message, help)) = advice::unsupported(text) {
            self.error_with_help(name.span, message, help);
            self.has_given_up |= advice::is_cpp(text);
            return Reported;
        }
        if !self.suspects.insert(name.text.clone()) {
            return Reported;
        }
        let visible = self.scopes.iter().flat_map(|scope| scope.symbols.keys().map(|it| &**it));
        let help = if let Some(header) = advice::header_of(text) {
            format!("add `#include <{header}>` at the top of the file")
        } else if let Some(tag) = self.lookup_tag(text, false) {
            format!("write `{} {text}`, or declare a typedef for it", tag.keyword())
        } else if let Some(similar) =
            advice::closest(text, visible.chain(advice::common_keywords()))
        {
            format!("did you mean `{similar}`?")
        } else if what == "function" {
            "define it above this line, or put its prototype there".to_string()
        } else {
            "declare it before this line, in this block or one around it".to_string()
        };
        self.error_with_help(name.span, format!("there is no {what} named `{text}` here"), help)
    }
}

impl Tag {
    pub fn keyword(&self) -> &'static str {
        match self {
            Tag::Record(record) if record.is_union => "union",
            Tag::Record(_) => "struct",
            Tag::Enumeration(_) => "enum",
        }
    }
}

/// Where `earlier` is, in words, for a message about `now`.
pub fn place(earlier: Span, now: Span) -> String {
    match earlier.file {
        FileId::LIBRARY => "in a standard header".to_string(),
        file if file == now.file => format!("on line {}", earlier.line),
        _ => format!("on line {} of another file", earlier.line),
    }
}
