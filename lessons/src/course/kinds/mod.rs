//! A file for each kind of exercise: how it is posed, and how an attempt is assessed.

mod choice;
mod deques;
mod edit;
mod goals;
mod number;
mod path;
mod schedule;
mod tune;
mod tune_topic;

use models::graph::Graph;
use models::layout::layout;
use protocol::course::{Assessment, Attempt, Board, Figure, FigureKind, Html, Input, Mark};

use super::random::Random;
use super::source::{ExerciseSource, Kind};
use super::{Flaw, Scope, Text};
pub(super) use schedule::rules;

/// What a kind has to work with, once the parameters are drawn.
pub(super) struct Posing<'a> {
    pub exercise: &'a ExerciseSource,
    pub scope: Scope<'a>,
    pub random: Random,
    pub figure: Option<Figure>,
    pub reveal: Option<Figure>,
}

pub(super) trait Key {
    /// `None` if the attempt is of another kind.
    fn assess(&self, attempt: &Attempt, scope: &mut Scope) -> Result<Option<Assessment>, Flaw>;
}

/// How the reader answers, the worked answer, and the key.
type Posed<'a> = (Input, Attempt, Box<dyn Key + 'a>);

pub(super) fn pose<'a>(posing: &mut Posing<'a>) -> Result<Posed<'a>, Flaw> {
    refuse_keys_of_other_kinds(posing.exercise)?;
    match posing.exercise.kind {
        Kind::Number => number::pose(posing),
        Kind::Choice => choice::pose(posing),
        Kind::Path => path::pose(posing),
        Kind::Schedule => schedule::pose(posing),
        Kind::Deques => deques::pose(posing),
        Kind::Tune => match posing.figure.as_ref().map(|figure| figure.kind.clone()) {
            Some(FigureKind::Topic(figure)) => tune_topic::pose(posing, *figure),
            _ => tune::pose(posing),
        },
        Kind::Edit => edit::pose(posing),
    }
}

pub(super) fn unclear(reply: &str) -> Assessment {
    assessment(Mark::Unclear, Html::from_text(reply))
}

fn right(reply: &str) -> Assessment {
    assessment(Mark::Right, Html::from_text(reply))
}

fn wrong(reply: &str) -> Assessment {
    assessment(Mark::Wrong, Html::from_text(reply))
}

fn assessment(mark: Mark, reply: Html) -> Assessment {
    Assessment { mark, reply, conditions: Vec::new(), score: None }
}

fn board(graph: &Graph) -> Board {
    let mut scene = layout(graph, &[]);
    scene.nodes.iter_mut().for_each(|node| node.critical = false);
    scene.edges.iter_mut().for_each(|edge| edge.critical = false);
    Board { graph: graph.clone(), scene }
}

fn refuse_keys_of_other_kinds(exercise: &ExerciseSource) -> Result<(), Flaw> {
    let keys: [(&str, Option<&Text>, &[Kind]); 12] = [
        ("answer", exercise.answer.as_ref(), &[Kind::Number]),
        ("tolerance", exercise.tolerance.as_ref(), &[Kind::Number]),
        ("unit", exercise.unit.as_ref(), &[Kind::Number]),
        ("mistakes", exercise.mistakes.first().map(|it| &it.value), &[Kind::Number]),
        ("options", exercise.options.first().map(|it| &it.text), &[Kind::Choice]),
        ("shuffle", exercise.shuffle.as_ref(), &[Kind::Choice]),
        ("event", exercise.event.as_ref(), &[Kind::Deques]),
        ("step", exercise.step.as_ref(), &[Kind::Deques]),
        ("goals", exercise.goals.first().map(|it| &it.holds), &[Kind::Tune, Kind::Edit]),
        ("settings", exercise.settings.values().next(), &[Kind::Tune]),
        ("reference", exercise.reference.as_ref(), &[Kind::Edit]),
        ("hidden", exercise.hidden.first().map(|_| &exercise.id), &[Kind::Edit]),
    ];
    for (name, text, kinds) in keys {
        if let Some(text) = text.filter(|_| !kinds.contains(&exercise.kind)) {
            return Err(text.flaw(format!("this kind of exercise takes no `{name}`")));
        }
    }
    Ok(())
}
