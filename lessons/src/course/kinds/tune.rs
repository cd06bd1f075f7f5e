//! Reach a target with a figure's controls.

use protocol::Setup;
use protocol::course::{Assessment, Attempt, Control, FigureKind, Input, RunFigure};

use super::goals::{self, Goals};
use super::{Key, Posed, Posing, wrong};
use crate::course::controls::move_towards;
use crate::course::setup::change;
use crate::course::{Flaw, Scope};

struct Target {
    opening: Setup,
    controls: Vec<Control>,
    goals: Goals,
}

pub(super) fn pose<'a>(posing: &mut Posing) -> Result<Posed<'a>, Flaw> {
    let (opening, controls) = match posing.figure.as_ref().map(|figure| &figure.kind) {
        Some(FigureKind::Run(RunFigure { panes, controls, .. })) if panes.len() == 1 => {
            (panes[0].setup.clone(), controls.clone())
        }
        _ => return Err("tuning needs a `[figure]` of one program or graph".into()),
    };
    let mut solved = opening.clone();
    for (name, value) in &posing.exercise.settings {
        change(&mut solved, name, &value.text, &posing.scope).map_err(|it| value.flaw(it))?;
        if move_towards(&opening, &solved, &controls) != solved {
            return Err(value.flaw(format!("the figure's controls cannot set {name} to this")));
        }
    }
    posing.scope.examine(&solved)?;
    let goals = Goals::new(posing, solved.clone())?;
    let input = Input::Tune { goals: goals.texts() };
    Ok((input, Attempt::Tune(solved), Box::new(Target { opening, controls, goals })))
}

impl Key for Target {
    fn assess(&self, attempt: &Attempt, scope: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let Attempt::Tune(wanted) = attempt else { return Ok(None) };
        let setup = move_towards(&self.opening, wanted, &self.controls);
        if let Err(reason) = scope.try_out(&setup, u64::MAX) {
            return Ok(Some(wrong(&reason)));
        }
        let conditions = self.goals.conditions(setup, scope)?;
        Ok(Some(goals::assess(conditions, &self.goals.readings(scope)?)))
    }
}
