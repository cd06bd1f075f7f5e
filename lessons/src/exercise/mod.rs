//! An exercise as its author wrote it, and as it is put to a reader.

pub(crate) mod grading;

use models::simulate::Policy;
use protocol::{Answer, AnswerKind, Question, Setup, Subject};

use crate::Facts;
use crate::language::{ANSWER, CHANGED, Names, evaluate, fill, format_number};
use grading::{Key, NumericKey};

/// Its texts are templates and its values expressions; the build script has checked both.
#[derive(Debug)]
pub struct Exercise {
    pub id: &'static str,
    pub(crate) when: &'static str,
    pub(crate) changes: &'static [Change],
    pub(crate) prompt: &'static str,
    pub(crate) kind: Kind,
    pub(crate) hint: &'static str,
    pub(crate) solution: &'static str,
}

/// An exercise with the numbers of one setup in it.
#[derive(Debug)]
pub struct Posed {
    pub question: Question,
    key: Key,
}

/// How the setup that the exercise asks about differs from the one on screen.
#[derive(Debug)]
pub(crate) enum Change {
    Workers(&'static str),
    Grain(&'static str),
    Slider(&'static str, &'static str),
    Policy(Policy),
}

#[derive(Debug)]
pub(crate) enum Kind {
    Number {
        answer: &'static str,
        tolerance: Option<f64>,
        unit: &'static str,
        mistakes: &'static [Mistake],
    },
    Choice(&'static [Choice]),
}

/// A wrong number that shows a particular misunderstanding.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub value: &'static str,
    pub reply: &'static str,
}

#[derive(Debug)]
pub(crate) struct Choice {
    pub text: &'static str,
    pub right: &'static str,
    pub reply: &'static str,
}

impl Exercise {
    /// `None` if it makes no sense for this setup, or if there are no facts of the changed one.
    pub fn pose(
        &self,
        setup: &Setup,
        facts: &Facts,
        facts_of: &mut dyn FnMut(&Setup) -> Option<Facts>,
    ) -> Option<Posed> {
        let changed = match self.changes {
            [] => None,
            _ => Some(facts_of(&self.changed_setup(setup, facts)?)?),
        };
        let names = |name: &str| match name.strip_prefix(CHANGED) {
            Some(name) => changed.as_ref()?.value(name),
            None => facts.value(name),
        };
        if value_of(self.when, &names)? == 0.0 {
            return None;
        }
        let (kind, answer, key) = self.kind.pose(&names)?;
        let with_answer = |name: &str| match &key {
            Key::Number(key) if name == ANSWER => Some(key.value),
            _ => names(name),
        };
        let question = Question {
            id: self.id.to_owned(),
            prompt: fill(self.prompt, &names).ok()?,
            kind,
            hint: fill(self.hint, &names).ok()?,
            solution: fill(self.solution, &with_answer).ok()?,
            answer,
        };
        Some(Posed { question, key })
    }

    fn changed_setup(&self, setup: &Setup, facts: &Facts) -> Option<Setup> {
        let whole = |text| value_of(text, &|name| facts.value(name)).map(f64::round);
        let mut setup = setup.clone();
        for change in self.changes {
            match (change, &mut setup.subject) {
                (Change::Workers(workers), _) => setup.schedule.workers = whole(workers)? as u32,
                (Change::Policy(policy), _) => setup.schedule.policy = *policy,
                (Change::Grain(grain), Subject::Program(program)) => {
                    program.grain = Some(whole(grain)? as u64);
                }
                (Change::Slider(name, value), Subject::Program(program)) => {
                    program.sliders.insert((*name).to_owned(), whole(value)? as i64);
                }
                (_, Subject::Graph(_) | Subject::File(_)) => return None,
            }
        }
        Some(setup)
    }
}

impl Kind {
    fn pose(&self, names: Names) -> Option<(AnswerKind, Answer, Key)> {
        match *self {
            Kind::Number { answer, tolerance, unit, mistakes } => {
                let value = value_of(answer, names)?;
                let pose_mistake = |mistake: &Mistake| {
                    Some((value_of(mistake.value, names)?, fill(mistake.reply, names).ok()?))
                };
                let mistakes = mistakes.iter().filter_map(pose_mistake).collect();
                let key = Key::Number(NumericKey { value, tolerance, unit: unit.into(), mistakes });
                let kind = AnswerKind::Number { unit: unit.to_owned() };
                let sign = if unit == "%" { unit } else { "" };
                Some((kind, Answer::Number(format_number(value) + sign), key))
            }
            Kind::Choice(choices) => {
                let (mut options, mut replies) = (Vec::new(), Vec::new());
                for choice in choices {
                    options.push(fill(choice.text, names).ok()?);
                    let is_wrong = value_of(choice.right, names)? == 0.0;
                    replies.push(is_wrong.then_some(fill(choice.reply, names).ok()?));
                }
                let answer = Answer::Choice(replies.iter().position(Option::is_none)? as u32);
                Some((AnswerKind::Choice { options }, answer, Key::Choice(replies)))
            }
        }
    }
}

/// `None` after a division by zero, or if the reader has deleted a slider that it mentions.
fn value_of(expression: &str, names: Names) -> Option<f64> {
    evaluate(expression, names).ok().filter(|value| value.is_finite())
}
