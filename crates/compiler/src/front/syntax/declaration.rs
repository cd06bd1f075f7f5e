//! Declarations, and the definitions of functions.

use super::declarator::{Declarator, Parameters};
use super::specifier::Specifiers;
use super::{Parser, keyword};
use crate::front::check::{Checked, Declaration, Storage, Symbol};
use crate::front::types::{Kind, Type};
use crate::token::TokenKind;

impl Parser<'_> {
    pub(super) fn top_level_declaration(&mut self) -> Checked<()> {
        match self.text() {
            ";" | "__extension__" => {
                self.advance();
                Ok(())
            }
            "}" => Err(self.fatal(
                self.peek().span,
                "this `}` closes nothing",
                "remove it, or look for a missing `{` above",
            )),
            "{" => {
                let help = "if it is a function's body, remove the `;` before it";
                Err(self.check.error_with_help(
                    self.peek().span,
                    "this block is outside any function",
                    help,
                ))
            }
            word if keyword::is_assembly(word) => Err(self.no_assembly()),
            _ => self.declaration(),
        }
    }

    /// An unknown name that is followed by another is taken for a type, to be reported as one.
    pub(super) fn at_declaration(&self) -> bool {
        let is_unknown_type = || {
            super::is_name(self.peek())
                && self.next_is_name()
                && self.check.lookup(self.text()).is_none()
        };
        let is_bare_tag = || {
            self.next_is("*")
                && self.check.lookup(self.text()).is_none()
                && self.check.lookup_tag(self.text(), false).is_some()
        };
        self.at("_Static_assert")
            || is_bare_tag()
            || (self.at_type() && !self.next_is(":"))
            || is_unknown_type()
    }

    /// declaration = specifiers (init-declarator ("," init-declarator)*)? ";"
    ///             | specifiers declarator block | static-assertion
    pub(super) fn declaration(&mut self) -> Checked<()> {
        if self.at("_Static_assert") {
            return self.static_assertion();
        }
        let specifiers = self.specifiers()?;
        if self.at(";") || keyword::specifier(self.text()).is_some() {
            return self.expect_semicolon();
        }
        loop {
            let mut declarator = self.declarator(&specifiers)?;
            let definition = declarator.parameters.take().filter(|_| self.at("{"));
            let declaration = self.describe(&specifiers, declarator)?;
            if let Some(parameters) = definition {
                return self.function_definition(declaration, *parameters);
            }
            self.init_declarator(&declaration)?;
            if !self.eat(",") {
                return self.expect_semicolon();
            }
            if matches!(&*self.peek_at(1).text, "<" | "<=" | ">" | ">=" | "!=") {
                let message = "the parts of a `for` are separated by `;`, not `,`";
                return Err(self.check.error(self.previous_span(), message));
            }
        }
    }

    /// static-assertion = "_Static_assert" "(" constant ("," string)? ")" ";"
    pub(super) fn static_assertion(&mut self) -> Checked<()> {
        let start = self.advance();
        self.expect("(")?;
        let holds = self.constant("the condition of a static assertion")? != 0;
        let mut message = "this static assertion is false".to_string();
        if self.eat(",") {
            message.push(':');
            while self.peek().kind == TokenKind::String {
                message = message + " " + self.text();
                self.advance();
            }
        }
        self.expect(")")?;
        if !holds {
            self.check.error(self.span_from(start), message);
        }
        self.expect_semicolon()
    }

    fn describe(
        &mut self,
        specifiers: &Specifiers,
        declarator: Declarator,
    ) -> Checked<Declaration> {
        let Declarator { name, mut ty, attributes, .. } = declarator;
        if let Kind::Vector { align, .. } = &mut ty.kind
            && specifiers.storage == Storage::Typedef
            && attributes.align > 0
        {
            *align = attributes.align;
        }
        Ok(Declaration {
            name: name.ok_or_else(|| self.unexpected("a name"))?,
            ty,
            storage: specifiers.storage,
            align: attributes.align,
            is_inline: specifiers.is_inline,
            never_returns: attributes.never_returns,
            hook: attributes.hook,
            has_initialiser: self.at("="),
        })
    }

    /// init-declarator = declarator ("=" initialiser)?
    fn init_declarator(&mut self, declaration: &Declaration) -> Checked<()> {
        let symbol = self.check.declare(declaration)?;
        if self.eat("=") {
            let ty = match symbol {
                Symbol::Global(id) => self.check.unit[id].ty.clone(),
                Symbol::Local(id) => self.check.unit[id].ty.clone(),
                _ => {
                    return Err(self
                        .check
                        .error(self.previous_span(), "only a variable can have an initialiser"));
                }
            };
            let is_static = matches!(symbol, Symbol::Global(_));
            let outer = std::mem::replace(&mut self.check.in_static_initialiser, is_static);
            let (ty, pieces) = self.initialiser(&ty, Some(&declaration.name))?;
            self.check.in_static_initialiser = outer;
            self.check.initialise(&symbol, ty, pieces)?;
        }
        self.check.begin_if_reducer(&symbol)
    }

    fn function_definition(
        &mut self,
        mut declaration: Declaration,
        parameters: Parameters,
    ) -> Checked<()> {
        if self.check.is_in_function() {
            let message =
                format!("a function cannot be defined inside `{}`", self.check.function_name());
            return Err(self.fatal(
                declaration.name.span,
                &message,
                "look for a missing `}` above, or move it out",
            ));
        }
        // In a definition, `f()` does say that there are no parameters.
        if let Some(signature) = declaration.ty.signature().filter(|it| !it.is_prototype) {
            declaration.ty = Type::function(signature.result.clone(), Vec::new());
        }
        if declaration.storage == Storage::Typedef {
            return Err(self.check.error(declaration.name.span, "a typedef cannot have a body"));
        }
        let Symbol::Function(id) = self.check.declare(&declaration)? else { return Ok(()) };
        self.check.begin_function(id, &declaration.name, parameters.locals)?;
        self.check.push_scope(parameters.scope);
        self.check.pending_sizes = parameters.sizes;
        let body = self
            .check
            .compute_pending_sizes(declaration.name.span)
            .and_then(|()| self.braced_items());
        self.check.end_function(self.previous_span());
        self.check.pop_scope();
        body
    }
}
