//! Compares an answer with the computed one.

use protocol::{Answer, Verdict};

use super::Posed;
use crate::language::format_number;
use crate::typed_number::{self, Typed};

impl Posed {
    pub fn grade(&self, answer: &Answer) -> Verdict {
        match (&self.key, answer) {
            (Key::Number(key), Answer::Number(text)) => key.grade(text),
            (Key::Number(_), Answer::Choice(_)) => Verdict::Unclear("Type a number.".to_owned()),
            (Key::Choice(replies), &Answer::Choice(index)) if index < replies.len() as u32 => {
                replies[index as usize].clone().map_or_else(right, Verdict::Wrong)
            }
            (Key::Choice(_), _) => Verdict::Unclear("Choose one of the options.".to_owned()),
        }
    }
}

#[derive(Debug)]
pub(super) enum Key {
    Number(NumericKey),
    /// For each option, the reply if it is wrong.
    Choice(Vec<Option<String>>),
}

#[derive(Debug)]
pub(crate) struct NumericKey {
    pub value: f64,
    /// As a share of the value.
    pub tolerance: Option<f64>,
    pub unit: String,
    pub mistakes: Vec<(f64, String)>,
}

/// For an answer that is not a whole number. A whole number must be exact.
const DEFAULT_TOLERANCE: f64 = 0.02;
/// What floating-point arithmetic may have lost.
const ROUNDING: f64 = 1e-9;

impl NumericKey {
    pub fn grade(&self, text: &str) -> Verdict {
        let given = match typed_number::read(text, &self.unit).and_then(|typed| self.in_unit(typed))
        {
            Ok(given) => given,
            Err(question) => return Verdict::Unclear(question),
        };
        if self.matches(given, self.value) {
            return right();
        }
        let mistake = self.mistakes.iter().find(|(value, _)| self.matches(given, *value));
        Verdict::Wrong(match mistake {
            Some((_, reply)) => reply.clone(),
            None if given > self.value => "That is too high.".to_owned(),
            None => "That is too low.".to_owned(),
        })
    }

    fn in_unit(&self, typed: Typed) -> Result<f64, String> {
        Ok(match (typed, self.unit == "%") {
            (Typed::Plain(value), true) if 0.0 < value && value <= 1.0 => {
                let (small, large) = (format_number(value), format_number(value * 100.0));
                return Err(format!("Do you mean {small}% or {large}%? Type it with the % sign."));
            }
            (Typed::Fraction(value), true) => value * 100.0,
            (Typed::Percentage(value), false) => value / 100.0,
            (Typed::Plain(value) | Typed::Fraction(value) | Typed::Percentage(value), _) => value,
        })
    }

    fn matches(&self, given: f64, expected: f64) -> bool {
        let is_whole = (expected - expected.round()).abs() < ROUNDING;
        let tolerance = self.tolerance.unwrap_or(if is_whole { 0.0 } else { DEFAULT_TOLERANCE });
        (given - expected).abs() <= tolerance * expected.abs() + ROUNDING
    }
}

/// The page says "Right", and there is nothing to add.
fn right() -> Verdict {
    Verdict::Right(String::new())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(value: f64, unit: &'static str) -> NumericKey {
        NumericKey {
            value,
            tolerance: None,
            unit: unit.into(),
            mistakes: vec![(8.0, "That is P.".to_owned())],
        }
    }

    #[test]
    fn counts_are_exact_and_ratios_may_be_rounded() {
        assert_eq!(key(170.0, "").grade("170"), right());
        assert!(matches!(key(170.0, "").grade("171"), Verdict::Wrong(_)));
        for text in ["2.1", "2,13", "17/8", "212.5%", "2.125x"] {
            assert_eq!(key(2.125, "").grade(text), right(), "{text}");
        }
        assert_eq!(key(2.125, "").grade("2"), Verdict::Wrong("That is too low.".into()));
        assert_eq!(key(2.125, "").grade("8"), Verdict::Wrong("That is P.".into()));
    }

    #[test]
    fn a_percentage_is_understood_or_asked_about() {
        for text in ["59", "59%", "10/17"] {
            assert_eq!(key(58.8, "%").grade(text), right(), "{text}");
        }
        let asked = "Do you mean 0.59% or 59%? Type it with the % sign.";
        assert_eq!(key(58.8, "%").grade("0.59"), Verdict::Unclear(asked.into()));
    }
}
