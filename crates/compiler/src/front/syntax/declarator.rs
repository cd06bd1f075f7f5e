//! Declarators: the stars, brackets and parameter lists around a name.

use super::attribute::Attributes;
use super::keyword::{self, Specifier};
use super::specifier::Specifiers;
use super::{Parser, is_name};
use crate::front::check::{Checked, Name, Scope, Symbol};
use crate::front::tree::{ExprId, LocalId};
use crate::front::types::{Qualifiers, Signature, Type};
use crate::source::Span;

pub struct Declarator {
    pub name: Option<Name>,
    pub ty: Type,
    /// With those of the specifiers.
    pub attributes: Attributes,
    /// If it declares a function.
    pub parameters: Option<Box<Parameters>>,
}

#[derive(Default)]
pub struct Parameters {
    pub locals: Vec<LocalId>,
    /// A definition's body goes on in this scope.
    pub scope: Scope,
    /// The computations of array sizes that a definition starts with.
    pub sizes: Vec<ExprId>,
    is_variadic: bool,
    is_prototype: bool,
}

/// One step from the specifiers' type towards the declared one.
enum Derivation {
    Pointer(Qualifiers),
    Reducer([ExprId; 2]),
    Array(Option<ExprId>),
    Function(Box<Parameters>),
}

/// A declarator as it was written.
struct Shape {
    name: Option<Name>,
    steps: Vec<(Derivation, Span)>,
    attributes: Attributes,
}

impl Parser<'_> {
    /// type-name = specifiers declarator, with no name
    pub(super) fn type_name(&mut self) -> Checked<Type> {
        let specifiers = self.specifiers()?;
        let declarator = self.declarator(&specifiers)?;
        match declarator.name {
            Some(name) => {
                Err(self.check.error(name.span, "a type alone is needed here, with no name"))
            }
            None => Ok(declarator.ty),
        }
    }

    pub(super) fn declarator(&mut self, specifiers: &Specifiers) -> Checked<Declarator> {
        let shape = self.shape(specifiers.attributes)?;
        self.derive(&specifiers.ty, shape)
    }

    fn derive(&mut self, base: &Type, shape: Shape) -> Checked<Declarator> {
        let Shape { name, steps, attributes } = shape;
        let (mut ty, mut parameters) = (base.clone(), None);
        if let Some((size, span)) = attributes.vector_size {
            ty = self.check.vector_of(&ty, size, span)?;
        }
        for (step, span) in steps {
            parameters = None;
            ty = match step {
                Derivation::Pointer(qualifiers) => ty.pointer().qualified(qualifiers),
                Derivation::Reducer(callbacks) => self.check.reducer_type(&ty, callbacks, span)?,
                Derivation::Array(length) => self.check.array_of(&ty, length, span)?,
                Derivation::Function(list) => {
                    let signature = Signature {
                        result: ty.unqualified(),
                        parameters: list
                            .locals
                            .iter()
                            .map(|&it| self.check.unit[it].ty.unqualified())
                            .collect(),
                        is_variadic: list.is_variadic,
                        is_prototype: list.is_prototype,
                    };
                    parameters = Some(list);
                    self.check.function_type(signature, span)?
                }
            };
            self.check.limit_complexity(&ty, span)?;
        }
        Ok(Declarator { name, ty, attributes, parameters })
    }

    /// declarator = prefix* (name | "(" declarator ")")? suffix* attributes
    fn shape(&mut self, mut attributes: Attributes) -> Checked<Shape> {
        let mut steps = self.prefixes(&mut attributes)?;
        let mut shape = if self.at_inner_declarator() {
            self.parenthesised(|parser| parser.shape(attributes))?
        } else {
            Shape { name: self.eat_name(), steps: Vec::new(), attributes }
        };
        steps.extend(self.suffixes()?.into_iter().rev());
        steps.append(&mut shape.steps);
        self.attributes(&mut shape.attributes)?;
        Ok(Shape { steps, ..shape })
    }

    fn at_inner_declarator(&self) -> bool {
        let starts_parameter = self.is_type_at(1) && !self.next_is("__attribute__");
        self.at("(") && !self.next_is(")") && !self.next_is("...") && !starts_parameter
    }

    /// prefix = "*" qualifier* | "cilk_reducer" "(" assignment "," assignment ")"
    fn prefixes(&mut self, attributes: &mut Attributes) -> Checked<Vec<(Derivation, Span)>> {
        let mut steps = Vec::new();
        loop {
            self.attributes(attributes)?;
            let span = self.peek().span;
            let step = if self.eat("*") {
                Derivation::Pointer(self.qualifiers())
            } else if self.eat("_Hyperobject") {
                Derivation::Reducer(self.parenthesised(|parser| {
                    let identity = parser.assignment()?;
                    parser.expect(",")?;
                    Ok([identity, parser.assignment()?])
                })?)
            } else if self.at("&") {
                return Err(
                    self.cpp("a reference", "use a pointer: declare it with `*`, and pass `&x`")
                );
            } else {
                return Ok(steps);
            };
            steps.push((step, span));
        }
    }

    fn qualifiers(&mut self) -> Qualifiers {
        let mut all = Qualifiers::NONE;
        while let Some(Specifier::Qualifier(qualifiers)) = keyword::specifier(self.text()) {
            all = all.union(qualifiers);
            self.advance();
        }
        all
    }

    /// suffix = "[" "static"? qualifier* (assignment | "*")? "]" | "(" parameters ")"
    fn suffixes(&mut self) -> Checked<Vec<(Derivation, Span)>> {
        let mut steps = Vec::new();
        loop {
            let start = self.peek().span;
            let step = if self.eat("[") {
                Derivation::Array(self.array_length()?)
            } else if self.at("(") {
                Derivation::Function(self.parenthesised(Self::parameters)?)
            } else {
                return Ok(steps);
            };
            steps.push((step, self.span_from(start)));
        }
    }

    fn array_length(&mut self) -> Checked<Option<ExprId>> {
        self.qualifiers();
        self.eat("static");
        self.qualifiers();
        let length = if self.at("*") && self.next_is("]") {
            let span = self.advance();
            Some(self.check.unknown_length(span))
        } else if self.at("]") {
            None
        } else {
            Some(self.nested(Self::assignment)?)
        };
        self.expect("]")?;
        Ok(length)
    }

    /// parameters = "void"? | parameter ("," parameter)* ("," "...")?
    fn parameters(&mut self) -> Checked<Box<Parameters>> {
        let mut list =
            Box::new(Parameters { is_prototype: !self.at(")"), ..Parameters::default() });
        if self.at(")") || (self.next_is(")") && self.eat("void")) {
            return Ok(list);
        }
        let outer_sizes = std::mem::take(&mut self.check.pending_sizes);
        self.check.push_scope(Scope::default());
        loop {
            list.is_variadic = self.eat("...");
            if !list.is_variadic {
                list.locals.push(self.parameter()?);
            }
            if list.is_variadic || !self.eat(",") {
                break;
            }
        }
        list.scope = self.check.pop_scope();
        list.sizes = std::mem::replace(&mut self.check.pending_sizes, outer_sizes);
        Ok(list)
    }

    /// parameter = specifiers declarator
    fn parameter(&mut self) -> Checked<LocalId> {
        let start = self.peek().span;
        if is_name(self.peek()) && !self.at_type() && (self.next_is(",") || self.next_is(")")) {
            let help = "give each parameter its own type, as in `(int a, int b)`";
            return Err(self.check.error_with_help(start, "this parameter has no type", help));
        }
        let specifiers = self.specifiers()?;
        let mut shape = self.shape(specifiers.attributes)?;
        // The first length of an array parameter means nothing.
        if let Some((Derivation::Array(length), _)) = shape.steps.last_mut() {
            *length = None;
        }
        let Declarator { name, ty, .. } = self.derive(&specifiers.ty, shape)?;
        if ty.is_void() || ty.qualifiers.reducer.is_some() {
            let what = if ty.is_void() { "`void`" } else { "a reducer; pass a pointer to it" };
            return Err(self
                .check
                .error(self.span_from(start), format!("a parameter cannot be {what}")));
        }
        let ty = ty.element().or(ty.signature().and(Some(&ty))).map_or(ty.clone(), Type::pointer);
        let Some(name) = name else { return Ok(self.check.new_local("".into(), ty, start)) };
        let local = self.check.new_local(name.text.clone(), ty, name.span);
        self.check.bind(&name, Symbol::Local(local))?;
        Ok(local)
    }
}
