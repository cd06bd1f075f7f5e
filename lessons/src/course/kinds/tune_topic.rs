//! Reach a target with the controls of a topic lab.

use protocol::course::{Assessment, Attempt, Input, TopicFigure};

use super::goals::{self, Goals};
use super::{Key, Posed, Posing, wrong};
use crate::course::{Flaw, Scope};

struct Target {
    figure: TopicFigure,
    goals: Goals,
}

pub(super) fn pose<'a>(posing: &mut Posing, figure: TopicFigure) -> Result<Posed<'a>, Flaw> {
    let mut solved = figure.state.clone();
    for (name, value) in &posing.exercise.settings {
        if !figure.controls.contains(name) {
            return Err(value.flaw(format!("`{name}` is none of the figure's controls")));
        }
        posing.scope.turn_knob(&mut solved, name, value)?;
    }
    let answer = Attempt::TuneTopic(solved.settings.clone());
    posing.scope.name_topic("solved.", solved);
    let goals = Goals::read(posing)?;
    Ok((Input::Tune { goals: goals.texts() }, answer, Box::new(Target { figure, goals })))
}

impl Key for Target {
    fn assess(&self, attempt: &Attempt, scope: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let Attempt::TuneTopic(wanted) = attempt else { return Ok(None) };
        let mut state = self.figure.state.clone();
        let is_control =
            |(name, _): &(&str, &str)| self.figure.controls.iter().any(|it| it == name);
        for (name, value) in wanted.iter().filter(is_control) {
            let knob = state.topic().knob(name)?;
            state.settings.set(knob, value)?;
        }
        scope.name_topic("", state);
        // The goals held for the worked answer, so a failure now comes from what the reader set.
        Ok(Some(match self.goals.check(scope) {
            Ok(conditions) => goals::assess(conditions, &self.goals.readings(scope)?),
            Err(flaw) => wrong(&flaw.message),
        }))
    }
}
