//! An author's text, which remembers where it was written.

use serde::{Deserialize, Deserializer, Serialize};
use serde_spanned::Spanned;

/// An expression, a name or prose. In TOML it may also be a bare number or truth value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Text {
    pub text: String,
    /// In bytes, from the start of its TOML.
    pub offset: usize,
}

/// In TOML, a list or one item alone.
#[derive(Clone, Debug, Serialize)]
pub struct Texts(pub Vec<Text>);

/// An author's mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub message: String,
    /// Of the text that has it.
    pub offset: usize,
    /// The part of a long text that has it, or else empty.
    pub quote: String,
}

impl Text {
    pub fn new(text: &str, offset: usize) -> Text {
        Text { text: text.to_owned(), offset }
    }

    pub fn flaw(&self, message: impl Into<String>) -> Flaw {
        Flaw { offset: self.offset, ..Flaw::from(message.into()) }
    }

    /// Some of this text, with the same place.
    pub fn part(&self, text: &str) -> Text {
        Text::new(text.trim(), self.offset)
    }
}

/// A mistake in a figure or exercise as a whole.
impl From<String> for Flaw {
    fn from(message: String) -> Flaw {
        Flaw { message, offset: 0, quote: String::new() }
    }
}

impl From<&str> for Flaw {
    fn from(message: &str) -> Flaw {
        message.to_owned().into()
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, a number, true or false")]
enum Scalar {
    Text(String),
    Number(f64),
    Truth(bool),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of numbers, or a range such as \"2..8\"")]
enum Scalars {
    One(Scalar),
    Many(Vec<Scalar>),
}

impl Scalar {
    fn at(self, offset: usize) -> Text {
        let text = match self {
            Scalar::Text(text) => text,
            Scalar::Number(number) => number.to_string(),
            Scalar::Truth(truth) => truth.to_string(),
        };
        Text { text, offset }
    }
}

/// TOML gives the place itself. The postcard that goes to the engine has it written out.
impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Text, D::Error> {
        if !from.is_human_readable() {
            return Deserialize::deserialize(from).map(|(text, offset)| Text { text, offset });
        }
        let written = Spanned::<Scalar>::deserialize(from)?;
        let offset = written.span().start;
        Ok(written.into_inner().at(offset))
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Texts, D::Error> {
        if !from.is_human_readable() {
            return Deserialize::deserialize(from).map(Texts);
        }
        let written = Spanned::<Scalars>::deserialize(from)?;
        let offset = written.span().start;
        Ok(Texts(match written.into_inner() {
            Scalars::One(item) => vec![item.at(offset)],
            Scalars::Many(items) => items.into_iter().map(|item| item.at(offset)).collect(),
        }))
    }
}
