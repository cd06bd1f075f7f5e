//! One option among several, each of the others with its own reply.

use protocol::course::{Assessment, Attempt, Html, Input, Mark};

use super::{Key, Posed, Posing, assessment, right};
use crate::course::{Flaw, Scope};

/// For each option, the reply if it is wrong.
struct Replies(Vec<Option<Html>>);

pub(super) fn pose<'a>(posing: &mut Posing) -> Result<Posed<'a>, Flaw> {
    let Posing { exercise, scope, random, .. } = posing;
    let mut options: Vec<(Html, Option<Html>)> = Vec::new();
    for option in &exercise.options {
        let text = scope.markup(&option.text)?;
        if options.iter().any(|(earlier, _)| *earlier == text) {
            return Err(option.text.flaw("this option reads the same as an earlier one"));
        }
        let is_right = option.right.as_ref().map_or(Ok(false), |it| scope.holds(it))?;
        let reply = option.reply.as_ref().map(|reply| scope.markup(reply)).transpose()?;
        if !is_right && reply.is_none() {
            return Err(option.text.flaw("an option that can be wrong needs a `reply`"));
        }
        options.push((text, reply.filter(|_| !is_right)));
    }
    if exercise.shuffle.as_ref().map_or(Ok(true), |it| scope.holds(it))? {
        random.shuffle(&mut options);
    }

    let (options, replies): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let right: Vec<_> = (0..).zip(&replies).filter(|(_, reply)| reply.is_none()).collect();
    let (&[(answer, _)], 2..) = (&right[..], options.len()) else {
        let (count, right) = (options.len(), right.len());
        return Err(
            format!("one option among several must be right, not {right} of {count}").into()
        );
    };
    Ok((Input::Choice { options }, Attempt::Choice(answer), Box::new(Replies(replies))))
}

impl Key for Replies {
    fn assess(&self, attempt: &Attempt, _: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let &Attempt::Choice(index) = attempt else { return Ok(None) };
        Ok(self.0.get(index as usize).map(|reply| match reply {
            None => right(""),
            Some(reply) => assessment(Mark::Wrong, reply.clone()),
        }))
    }
}
