//! The settings of a topic lab, and the table that describes them.
//!
//! One table gives a lab its controls, and checks what comes from a chapter, a link or a draft.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    /// Links and drafts keep values under it, so it must not change.
    pub name: &'static str,
    pub label: &'static str,
    pub default: &'static str,
    pub kind: Kind,
    /// Follows a number. `B` becomes KiB or MiB where that is shorter.
    pub unit: &'static str,
    /// A sentence on what it does.
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// From the first to the second, inclusive.
    Whole(i64, i64),
    /// The slider stops at these rising values. Anything between the ends is valid.
    Steps(&'static [f64]),
    /// Keys, each with its label.
    Choice(&'static [(&'static str, &'static str)]),
    /// `1` or `0`.
    Flag,
    /// The lab brings its own editor, and its model reads the text.
    Text,
}

/// A valid value for every knob of a table. Cloning copies no text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, Arc<str>>);

impl Knob {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        default: &'static str,
        kind: Kind,
    ) -> Knob {
        Knob { name, label, default, kind, unit: "", help: "" }
    }

    pub const fn unit(self, unit: &'static str) -> Knob {
        Knob { unit, ..self }
    }

    pub const fn help(self, help: &'static str) -> Knob {
        Knob { help, ..self }
    }

    pub fn find(knobs: &'static [Knob], name: &str) -> Result<&'static Knob, String> {
        knobs.iter().find(|knob| knob.name == name).ok_or_else(|| {
            let names: Vec<_> = knobs.iter().map(|knob| knob.name).collect();
            format!("`{name}` is none of the settings {}", names.join(", "))
        })
    }

    /// Whether its values are words, and not numbers.
    pub fn is_worded(&self) -> bool {
        matches!(self.kind, Kind::Choice(_) | Kind::Text)
    }

    /// The value in its one spelling, so that equal settings compare equal.
    fn accept(&self, value: &str) -> Result<Arc<str>, String> {
        let name = self.name;
        let (least, most, is_whole) = match self.kind {
            Kind::Text => return Ok(value.into()),
            Kind::Choice(options) if options.iter().any(|(key, _)| *key == value) => {
                return Ok(value.into());
            }
            Kind::Choice(options) => {
                let keys: Vec<_> = options.iter().map(|(key, _)| *key).collect();
                return Err(format!("`{name}` is one of {}, not `{value}`", keys.join(", ")));
            }
            Kind::Flag => (0.0, 1.0, true),
            Kind::Whole(least, most) => (least as f64, most as f64, true),
            Kind::Steps(steps) => (steps[0], steps[steps.len() - 1], false),
        };
        match value.parse::<f64>() {
            Ok(number) if is_whole && number.fract() != 0.0 => {
                Err(format!("`{name}` is a whole number, not {value}"))
            }
            Ok(number) if (least..=most).contains(&number) => Ok(number.to_string().into()),
            _ => Err(format!("`{name}` goes from {least} to {most}, not {value}")),
        }
    }
}

impl Settings {
    pub fn defaults(knobs: &[Knob]) -> Settings {
        let entry = |knob: &Knob| {
            let value = knob.accept(knob.default).expect("a knob's default is valid");
            (knob.name.to_owned(), value)
        };
        Settings(knobs.iter().map(entry).collect())
    }

    /// The defaults, with these changes.
    pub fn new(knobs: &'static [Knob], changes: &[(&str, &str)]) -> Result<Settings, String> {
        let mut settings = Settings::defaults(knobs);
        for (name, value) in changes {
            settings.set(Knob::find(knobs, name)?, value)?;
        }
        Ok(settings)
    }

    /// A value that the knob does not take changes nothing.
    pub fn set(&mut self, knob: &Knob, value: &str) -> Result<(), String> {
        self.0.insert(knob.name.to_owned(), knob.accept(value)?);
        Ok(())
    }

    /// A text, or the key of a choice. Like the other readers, it panics on a name of no knob.
    pub fn text(&self, name: &str) -> &Arc<str> {
        self.0.get(name).unwrap_or_else(|| panic!("there is no setting `{name}`"))
    }

    pub fn number(&self, name: &str) -> f64 {
        self.text(name).parse().unwrap_or_else(|_| panic!("the setting `{name}` is no number"))
    }

    /// For a knob that cannot be negative.
    pub fn whole(&self, name: &str) -> u64 {
        self.number(name).round() as u64
    }

    pub fn flag(&self, name: &str) -> bool {
        self.number(name) != 0.0
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), &**value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOBS: &[Knob] = &[
        Knob::new("ways", "Ways", "2", Kind::Whole(1, 16)),
        Knob::new("share", "Share", "0.50", Kind::Steps(&[0.0, 0.5, 1.0])),
        Knob::new("order", "Order", "old", Kind::Choice(&[("old", "Oldest"), ("any", "Any")])),
    ];

    #[test]
    fn equal_values_have_one_spelling() {
        let spelt = Settings::new(KNOBS, &[("ways", "2.0"), ("share", ".5")]);
        assert_eq!(spelt, Ok(Settings::defaults(KNOBS)));
    }

    #[test]
    fn a_bad_value_is_named() {
        let refusal = |name, value| Settings::new(KNOBS, &[(name, value)]).unwrap_err();
        assert_eq!(refusal("ways", "17"), "`ways` goes from 1 to 16, not 17");
        assert_eq!(refusal("ways", "1.5"), "`ways` is a whole number, not 1.5");
        assert_eq!(refusal("share", "NaN"), "`share` goes from 0 to 1, not NaN");
        assert_eq!(refusal("order", "new"), "`order` is one of old, any, not `new`");
        assert_eq!(refusal("sets", "1"), "`sets` is none of the settings ways, share, order");
    }
}
