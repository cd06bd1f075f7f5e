//! The targets of tuning and editing.

use protocol::Setup;
use protocol::course::{Assessment, Condition, Html, Mark};

use super::Posing;
use crate::course::{Flaw, Scope, Text};

/// Each is an expression, and what the reader is told.
pub(super) struct Goals(Vec<(Text, Html)>);

impl Goals {
    /// Makes `solved.` stand for the worked answer.
    pub fn new(posing: &mut Posing, solved: Setup) -> Result<Goals, Flaw> {
        posing.scope.name_setup("solved.", solved);
        Goals::read(posing)
    }

    pub fn read(Posing { exercise, scope, .. }: &Posing) -> Result<Goals, Flaw> {
        if exercise.goals.is_empty() {
            return Err("this kind of exercise needs `goals`".into());
        }
        let goals = exercise.goals.iter().map(|it| Ok((it.holds.clone(), scope.markup(&it.text)?)));
        goals.collect::<Result<_, _>>().map(Goals)
    }

    pub fn texts(&self) -> Vec<Html> {
        self.0.iter().map(|(_, text)| text.clone()).collect()
    }

    pub fn conditions(&self, attempt: Setup, scope: &mut Scope) -> Result<Vec<Condition>, Flaw> {
        scope.name_setup("", attempt);
        self.check(scope)
    }

    /// By the facts that have no prefix.
    pub fn check(&self, scope: &Scope) -> Result<Vec<Condition>, Flaw> {
        let condition = |(holds, text): &(Text, Html)| {
            Ok(Condition { text: text.clone(), is_met: scope.holds(holds)? })
        };
        self.0.iter().map(condition).collect()
    }
}

pub(super) fn assess(conditions: Vec<Condition>, reply: &str) -> Assessment {
    let is_right = conditions.iter().all(|condition| condition.is_met);
    let mark = if is_right { Mark::Right } else { Mark::Wrong };
    Assessment { mark, reply: Html::from_text(reply), conditions, score: None }
}
