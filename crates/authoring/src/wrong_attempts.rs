//! Attempts that no exercise may accept, made only from what the reader is shown.

use models::StrandId;
use models::graph::Graph;
use protocol::course::{Attempt, FigureKind, Input, Problem};

const MARK: &str = "wsp_getworkspan()";

pub fn wrong_attempts(problem: &Problem) -> Vec<Attempt> {
    match (&problem.input, &problem.answer) {
        (_, Attempt::Number(typed)) => {
            let sign = if typed.ends_with('%') { "%" } else { "" };
            let value: f64 = typed.trim_end_matches('%').parse().unwrap_or(0.0);
            let far = [value.abs() * 2.0 + 2.0, -value.abs() - 2.0];
            far.map(|wrong| Attempt::Number(format!("{wrong}{sign}"))).into()
        }
        (Input::Choice { options }, right) => {
            (0..options.len() as u32).map(Attempt::Choice).filter(|it| it != right).collect()
        }
        (Input::Path(board), Attempt::Path(path)) => {
            let paths =
                [path[1..].to_vec(), board.graph.strands().collect(), cheap_path(&board.graph)];
            let cost = |path: &Vec<_>| path.iter().map(|&it| board.graph.cost(it)).sum::<u64>();
            let wrong = paths.into_iter().filter(|it| ![0, board.graph.span()].contains(&cost(it)));
            wrong.map(Attempt::Path).collect()
        }
        (_, Attempt::Schedule(moves)) => {
            let unfinished = moves[..moves.len() - 1].to_vec();
            vec![Attempt::Schedule(unfinished), Attempt::Schedule(moves.repeat(2))]
        }
        (_, Attempt::Deques(deques)) => {
            let longer = deques.iter().map(|deque| [deque, &[0][..]].concat()).collect();
            let reversed = deques.iter().map(|it| it.iter().rev().copied().collect()).collect();
            let wrong = [longer, reversed].into_iter().filter(|wrong| wrong != deques);
            wrong.map(Attempt::Deques).collect()
        }
        (Input::Tune { .. }, _) => match problem.figure.as_ref().map(|figure| &figure.kind) {
            Some(FigureKind::Run(run)) => vec![Attempt::Tune(run.panes[0].setup.clone())],
            Some(FigureKind::Topic(figure)) => {
                vec![Attempt::TuneTopic(figure.state.settings.clone())]
            }
            _ => Vec::new(),
        },
        (Input::Edit { setup, .. }, Attempt::Edit(reference)) => {
            let original = setup.program().map(|program| program.files[0].text.clone());
            let unmarked = reference.replace(MARK, "(wsp_t){0}");
            original.into_iter().chain([unmarked]).map(Attempt::Edit).collect()
        }
        _ => Vec::new(),
    }
}

/// From a first strand to a last one, always by the cheapest step.
fn cheap_path(graph: &Graph) -> Vec<StrandId> {
    let cheapest =
        |&at: &StrandId| graph.successors(at).iter().copied().min_by_key(|&it| graph.cost(it));
    std::iter::successors(graph.order().first().copied(), cheapest).collect()
}
