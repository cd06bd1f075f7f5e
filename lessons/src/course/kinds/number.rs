//! A number, within a tolerance.

use protocol::Verdict;
use protocol::course::{Assessment, Attempt, Html, Input, Mark};

use super::{Key, Posed, Posing, assessment, right, unclear};
use crate::course::{Flaw, Scope};
use crate::exercise::grading::NumericKey;
use crate::language::{ANSWER, format_number};

pub(super) fn pose<'a>(Posing { exercise, scope, .. }: &mut Posing) -> Result<Posed<'a>, Flaw> {
    let value = scope.number(exercise.answer.as_ref().ok_or("a number needs an `answer`")?)?;
    scope.define(ANSWER, value);
    let tolerance = exercise.tolerance.as_ref().map(|text| match scope.number(text)? {
        share @ 0.0..0.5 => Ok(share),
        _ => Err(text.flaw("a tolerance is a share of the answer, such as 0.05")),
    });
    let mut mistakes = Vec::new();
    for mistake in &exercise.mistakes {
        mistakes.push((scope.number(&mistake.value)?, scope.markup(&mistake.reply)?.0));
    }
    let unit = exercise.unit.clone().unwrap_or_default().text;
    let key = NumericKey { value, tolerance: tolerance.transpose()?, unit: unit.clone(), mistakes };

    let sign = if unit == "%" { "%" } else { "" };
    let mut typed = format_number(value) + sign;
    if !matches!(key.grade(&typed), Verdict::Right(_)) {
        typed = format!("{value}{sign}");
    }
    Ok((Input::Number { unit }, Attempt::Number(typed), Box::new(key)))
}

impl Key for NumericKey {
    fn assess(&self, attempt: &Attempt, _: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let Attempt::Number(typed) = attempt else { return Ok(None) };
        Ok(Some(match self.grade(typed) {
            Verdict::Right(_) => right(""),
            // An author's reply, or a fixed sentence: never what was typed.
            Verdict::Wrong(reply) => assessment(Mark::Wrong, Html(reply)),
            Verdict::Unclear(question) => unclear(&question),
        }))
    }
}
