//! Which inputs and figures a question's form can draw.

use leptos::prelude::*;
use protocol::course::{Attempt, Figure, Input, Problem};

use super::{Answering, deques, edit, feedback, fields, path, schedule};
use crate::learn::figure::{LiveFigure, Role};

/// The form reaches these only through its kit, so the Lab downloads none of the course's figures.
#[derive(Clone, Copy)]
pub struct Kit {
    pub(super) input: fn(&Problem, Answering, Option<String>) -> AnyView,
    /// A picture of the answer, where words are not enough.
    pub(super) answer: fn(&Problem) -> Option<AnyView>,
    /// The run that follows a prediction.
    pub(super) reveal: fn(Figure) -> AnyView,
}

impl Kit {
    /// For numbers and choices, without figures.
    pub fn plain() -> Kit {
        let input = |problem: &Problem, answering, _| plain_input(problem.input.clone(), answering);
        Kit { input, answer: |_| None, reveal: |_| ().into_any() }
    }

    pub fn whole() -> Kit {
        let reveal = |figure| view! { <LiveFigure figure role=Role::Reveal /> }.into_any();
        Kit { input: any_input, answer: answer_picture, reveal }
    }
}

fn plain_input(input: Input, answering: Answering) -> AnyView {
    match input {
        Input::Number { unit } => fields::number(unit, answering),
        Input::Choice { options } => fields::choice(options, answering),
        _ => ().into_any(),
    }
}

/// With the figure that goes with the prompt.
fn any_input(problem: &Problem, answering: Answering, code: Option<String>) -> AnyView {
    let is_tuned = matches!(problem.input, Input::Tune { .. });
    let on_tune = Callback::new(move |attempt| {
        if is_tuned {
            answering.draft.set(Ok(attempt));
        }
    });
    let figure = problem.figure.clone();
    let figure = figure.map(|figure| view! { <LiveFigure figure role=Role::Prompt on_tune /> });
    let (goals, input) = match problem.input.clone() {
        plain @ (Input::Number { .. } | Input::Choice { .. }) => {
            (Vec::new(), plain_input(plain, answering))
        }
        Input::Path(board) => (Vec::new(), path::input(board, answering)),
        Input::Schedule { board, workers, rules } => {
            (Vec::new(), schedule::input(board, workers, rules, answering))
        }
        Input::Deques { before, event, entries } => {
            (Vec::new(), deques::input(*before, event, entries, answering))
        }
        Input::Tune { goals } => (goals, ().into_any()),
        Input::Edit { setup, goals } => (goals, edit::input(setup, code, answering)),
    };
    view! { {feedback::goals(goals)} {figure} {input} }.into_any()
}

fn answer_picture(problem: &Problem) -> Option<AnyView> {
    match (problem.input.clone(), problem.answer.clone()) {
        (Input::Path(board), Attempt::Path(strands)) => Some(path::picture(board, strands)),
        (Input::Schedule { board, workers, rules }, Attempt::Schedule(moves)) => {
            Some(schedule::picture(board, workers, rules, &moves))
        }
        (_, Attempt::Edit(text)) => Some(edit::listing(text)),
        _ => None,
    }
}
