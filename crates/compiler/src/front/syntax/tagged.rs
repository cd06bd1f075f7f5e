//! Structs, unions and enumerations.

use std::rc::Rc;

use super::Parser;
use super::attribute::Attributes;
use super::specifier::Specifiers;
use crate::front::check::{Checked, Name, Reported, Symbol, Tag};
use crate::front::types::{Field, Kind, Record, Type};

impl Parser<'_> {
    /// record = attributes (name | name? "{" member-declaration* "}" attributes)
    pub(super) fn record(&mut self, is_union: bool) -> Checked<Type> {
        let start = self.previous_span();
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let record = match self.eat_name() {
            Some(tag) => self.tagged_record(&tag, is_union)?,
            None if self.at("{") => self.check.new_record(is_union, None),
            None => return Err(self.unexpected("a name or `{`")),
        };
        if self.eat("{") {
            let defined = self.members(&mut attributes).and_then(|fields| {
                self.check.complete_record(&record, &fields, attributes.align, start)
            });
            // Every use of a broken struct would be another error.
            self.check.has_given_up |= defined.is_err();
            defined?;
        }
        Ok(Type::new(Kind::Record(record)))
    }

    /// enumeration = name | name? "{" enumerator ("," enumerator)* ","? "}"
    pub(super) fn enumeration(&mut self) -> Checked<Type> {
        self.attributes(&mut Attributes::default())?;
        if self.at("class")
            && !self.next_is("{")
            && self.next_is_name()
            && &*self.peek_at(2).text == "{"
        {
            return Err(self.cpp("`enum class`", "write a plain `enum`"));
        }
        let tag = self.eat_name();
        let earlier = tag.as_ref().and_then(|tag| self.check.lookup_tag(&tag.text, self.at("{")));
        match (&tag, earlier) {
            (Some(_), Some(Tag::Enumeration(ty))) if !self.at("{") => return Ok(ty),
            (Some(tag), Some(earlier)) => return Err(self.tag_is_taken(tag, &earlier)),
            (Some(_), None) if !self.at("{") => return Ok(Type::UNSIGNED),
            _ => self.expect("{")?,
        };
        let ty = self.enumerators().inspect_err(|_| self.check.has_given_up = true)?;
        if let Some(tag) = tag {
            self.check.bind_tag(tag.text, Tag::Enumeration(ty.clone()));
        }
        Ok(ty)
    }

    pub(super) fn next_is_name(&self) -> bool {
        super::is_name(self.peek_at(1))
    }

    /// enumerator = name ("=" constant)?
    fn enumerators(&mut self) -> Checked<Type> {
        let (mut value, mut least, mut greatest) = (0i64, 0, 0);
        loop {
            let name = self.expect_name("a name")?;
            self.attributes(&mut Attributes::default())?;
            if self.eat("=") {
                value = self.constant("the value of an enumerator")?;
            }
            let ty =
                if i32::try_from(value).is_ok() { Type::INT } else { smallest_type(value, value) };
            self.check.bind(&name, Symbol::Enumerator(value, ty))?;
            (least, greatest) = (least.min(value), greatest.max(value));
            value = value.wrapping_add(1);
            if !self.eat(",") || self.at("}") {
                self.expect("}")?;
                return Ok(smallest_type(least, greatest));
            }
        }
    }

    fn tagged_record(&mut self, tag: &Name, is_union: bool) -> Checked<Rc<Record>> {
        match self.check.lookup_tag(&tag.text, self.at("{") || self.at(";")) {
            Some(Tag::Record(record))
                if record.is_union == is_union && !(self.at("{") && record.layout().is_some()) =>
            {
                Ok(record)
            }
            Some(earlier) => Err(self.tag_is_taken(tag, &earlier)),
            None => Ok(self.check.new_record(is_union, Some(tag.text.clone()))),
        }
    }

    fn tag_is_taken(&mut self, tag: &Name, earlier: &Tag) -> Reported {
        self.check
            .error(tag.span, format!("`{} {}` is already defined", earlier.keyword(), tag.text))
    }

    /// member-declaration = specifiers (member ("," member)*)? ";" | static-assertion
    fn members(&mut self, attributes: &mut Attributes) -> Checked<Vec<Field>> {
        let mut fields = Vec::new();
        while !self.eat("}") {
            if self.eat(";") || self.eat("__extension__") {
                continue;
            }
            if self.at("_Static_assert") {
                self.static_assertion()?;
                continue;
            }
            let specifiers = self.specifiers()?;
            let is_anonymous = specifiers.ty.record().is_some_and(|record| record.tag.is_none());
            if !self.at(";") || is_anonymous {
                fields.push(self.member(&specifiers)?);
                while self.eat(",") {
                    fields.push(self.member(&specifiers)?);
                }
            }
            if self.at("=") {
                return Err(
                    self.cpp("a default value for a member", "set it where a variable is declared")
                );
            }
            self.expect_semicolon()?;
        }
        self.attributes(attributes)?;
        fields.iter_mut().for_each(|field| field.is_packed |= attributes.is_packed);
        Ok(fields)
    }

    /// member = declarator? (":" constant)? attributes
    fn member(&mut self, specifiers: &Specifiers) -> Checked<Field> {
        let span = self.peek().span;
        let mut declarator = self.declarator(specifiers)?;
        let width = if self.eat(":") {
            Some(self.bit_width(&declarator.ty, declarator.name.is_some())?)
        } else {
            None
        };
        if declarator.name.is_none() && width.is_none() && declarator.ty.record().is_none() {
            return Err(self.unexpected("a name for the member"));
        }
        self.attributes(&mut declarator.attributes)?;
        let Attributes { align, is_packed, .. } = declarator.attributes;
        let span = declarator.name.as_ref().map_or(span, |name| name.span);
        Ok(Field {
            name: declarator.name.map(|name| name.text),
            span,
            ty: declarator.ty,
            width,
            align,
            is_packed,
        })
    }

    fn bit_width(&mut self, ty: &Type, is_named: bool) -> Checked<u8> {
        let start = self.peek().span;
        let width = self.constant("the width of a bit-field")?;
        let most = ty.as_integer().map_or(-1, |integer| integer.bits().into());
        if !(i64::from(is_named)..=most).contains(&width) {
            let message = format!("a bit-field of type `{ty}` cannot have {width} bits");
            return Err(self.check.error(self.span_from(start), message));
        }
        Ok(width as u8)
    }
}

/// The type that gcc gives an enumeration with this range.
fn smallest_type(least: i64, greatest: i64) -> Type {
    match (least >= 0, i32::try_from(least).is_ok()) {
        (true, _) if u32::try_from(greatest).is_ok() => Type::UNSIGNED,
        (true, _) => Type::SIZE,
        (false, true) if i32::try_from(greatest).is_ok() => Type::INT,
        (false, _) => Type::LONG,
    }
}
