//! Be the scheduler. Any valid schedule is accepted, and scored against the best.

use std::sync::Arc;

use models::WorkerId;
use models::game::{Game, Rules};
use models::graph::Graph;
use protocol::course::{Assessment, Attempt, Input, Score};

use super::{Key, Posed, Posing, board, right, wrong};
use crate::course::source::{ExerciseSource, Kind};
use crate::course::{Flaw, Scope};

const MOST_WORKERS: u32 = 8;

struct Referee {
    graph: Arc<Graph>,
    workers: u32,
    rules: Rules,
    best_time: u64,
}

pub(in crate::course) fn rules(exercise: &ExerciseSource) -> Result<Rules, Flaw> {
    let Some(rules) = &exercise.rules else { return Ok(Rules::Assign) };
    match rules.text.as_str() {
        _ if exercise.kind != Kind::Schedule => Err(rules.flaw("only a schedule has `rules`")),
        "assign" => Ok(Rules::Assign),
        "steal" => Ok(Rules::Steal),
        _ => Err(rules.flaw("the rules are `assign` or `steal`")),
    }
}

pub(super) fn pose<'a>(Posing { scope, .. }: &mut Posing) -> Result<Posed<'a>, Flaw> {
    let examination = scope.examine(&scope.own_setup()?)?;
    let graph = examination.graph.clone();
    let (workers, rules) = (examination.facts.settings.workers, scope.rules);
    if !(2..=MOST_WORKERS).contains(&workers) {
        return Err(format!("a schedule by hand needs 2 to {MOST_WORKERS} workers").into());
    }
    let moves = examination.best_moves(rules)?;
    let best = Game::replay(&graph, workers, rules, &moves)?;
    let best_time = best.time();
    let rows = (0..workers as WorkerId).filter_map(|worker| describe_row(&best, &graph, worker));
    scope.words.insert("schedule", rows.collect::<Vec<_>>().join(" "));
    scope.define("best_time", best_time as f64);
    let input = Input::Schedule { board: board(&graph), workers, rules };
    Ok((input, Attempt::Schedule(moves), Box::new(Referee { graph, workers, rules, best_time })))
}

impl Key for Referee {
    fn assess(&self, attempt: &Attempt, _: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let Attempt::Schedule(moves) = attempt else { return Ok(None) };
        let Referee { ref graph, workers, rules, best_time } = *self;
        let time = match Game::replay(graph, workers, rules, moves) {
            Err(reason) => return Ok(Some(wrong(&reason))),
            Ok(game) if !game.is_over() => return Ok(Some(wrong("Some work is not finished."))),
            Ok(game) => game.time(),
        };
        let reply = if time == best_time {
            format!("Your schedule ends at time {time}, and none ends sooner.")
        } else {
            format!(
                "Your schedule is valid, and ends at time {time}. The best ends at {best_time}."
            )
        };
        Ok(Some(Assessment { score: Some(Score { time, best_time }), ..right(&reply) }))
    }
}

fn describe_row(game: &Game, graph: &Graph, worker: WorkerId) -> Option<String> {
    let own = game.placements().iter().filter(|placement| placement.worker == worker);
    let bars = own.map(|bar| {
        let stolen = bar.victim.map(|victim| format!(", stolen from worker {victim}"));
        let name = graph.name(bar.strand);
        // The no-break space and the word joiner keep a name and its times on one line.
        format!("{name}\u{a0}({}–\u{2060}{}{})", bar.start, bar.end, stolen.unwrap_or_default())
    });
    let bars: Vec<_> = bars.collect();
    (!bars.is_empty()).then(|| format!("Worker {worker} runs {}.", bars.join(", ")))
}
