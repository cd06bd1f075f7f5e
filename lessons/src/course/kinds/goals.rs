//! The targets of tuning and editing.

use protocol::Setup;
use protocol::course::{Assessment, Condition, Html, Mark};

use super::Posing;
use crate::course::placeholder::group_digits;
use crate::course::{Flaw, Scope, Text};
use crate::language::format_number;

/// The facts that a verdict can quote, and what it calls them.
const QUOTED_FACTS: [(&str, &str); 9] = [
    ("work", "the work"),
    ("span", "the span"),
    ("parallelism", "the parallelism"),
    ("spawns", "the number of spawns"),
    ("bytes", "the number of bytes"),
    ("T_P", "the simulated time"),
    ("speedup", "the simulated speedup"),
    ("steals", "the number of steals"),
    ("longest_deque", "the longest deque"),
];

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

    /// Where the attempt stands on what the goals are about, since its figure may not show that.
    pub fn readings(&self, scope: &Scope) -> Result<String, Flaw> {
        let mut readings = Vec::new();
        for (fact, name) in QUOTED_FACTS {
            if self.0.iter().any(|(holds, _)| mentions(&holds.text, fact)) {
                let value = group_digits(format_number(scope.evaluate(fact)?));
                readings.push(format!("{name} is {value}"));
            }
        }
        Ok(match &readings[..] {
            [] => String::new(),
            [only] => format!("As it stands, {only}."),
            [most @ .., last] => format!("As it stands, {} and {last}.", most.join(", ")),
        })
    }
}

pub(super) fn assess(conditions: Vec<Condition>, reply: &str) -> Assessment {
    let is_right = conditions.iter().all(|condition| condition.is_met);
    let mark = if is_right { Mark::Right } else { Mark::Wrong };
    let reply = if reply.is_empty() && !is_right { "A cross marks what is left." } else { reply };
    Assessment { mark, reply: Html::from_text(reply), conditions, score: None }
}

/// The attempt's own fact, and not `start.work` or `T_P[P = 1]`.
fn mentions(expression: &str, fact: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.[".contains(letter);
    expression.split(|letter| !is_in_name(letter)).any(|name| name == fact)
}
