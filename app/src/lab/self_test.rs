//! Questions about the example, which the engine grades from the setup on screen.

use std::sync::Arc;

use leptos::prelude::*;
use protocol::course::{Assessment, Attempt, Html, Input, Mark, Problem};
use protocol::{
    Answer, AnswerKind, Channel, GradeRequest, Question, QuestionsRequest, Reply, Request, Verdict,
};

use super::session::Session;
use crate::experiment::Query;
use crate::learn::{Grader, Kit, QuestionForm};

/// It asks for questions only while `is_shown`, and keeps the answers given meanwhile.
#[component]
pub fn SelfTest(session: Session, is_shown: Signal<bool>) -> impl IntoView {
    let request = move || {
        let example = lessons::example(&session.state.read_untracked().example)?.id;
        let setup = session
            .simulation
            .settled
            .get()
            .filter(|_| is_shown.get() && !session.is_replaced.get())?;
        Some(Request::Questions(QuestionsRequest { example: example.into(), setup }))
    };
    let query = Query::new(Channel::Questions, request, |reply| match reply {
        Reply::Questions(questions) => Some(questions),
        _ => None,
    });
    let questions = Memo::new(move |_| {
        let questions = query.latest().filter(|_| !session.is_replaced.get());
        questions.map(|questions| questions.to_vec()).unwrap_or_default()
    });
    let instead = move || match query.failure() {
        Some(failure) => failure.reason(),
        None if query.is_pending() => "Working out the questions…".to_string(),
        None => {
            "There are no questions for this program. Each built-in example has a few.".to_string()
        }
    };
    // A question whose answer has changed is a new question, and loses its verdict.
    let key = |question: &Question| format!("{question:?}");
    let form = move |question: Question| question_form(question, query);
    view! {
        <div class="self-test" hidden=move || !is_shown.get()>
            <p class="placeholder" hidden=move || !questions.read().is_empty()>{instead}</p>
            <For each=move || questions.get() key children=form />
        </div>
    }
    .into_any()
}

fn question_form(question: Question, query: Query<Vec<Question>>) -> AnyView {
    let Question { id, prompt, kind, hint, solution, answer } = question;
    let paragraph = |text: &str| Html(format!("<p>{}</p>", Html::from_text(text).0));
    let problem = Problem {
        prompt: paragraph(&prompt),
        figure: None,
        input: match kind {
            AnswerKind::Number { unit } => Input::Number { unit },
            AnswerKind::Choice { options } => {
                Input::Choice { options: options.iter().map(|it| Html::from_text(it)).collect() }
            }
        },
        hint: paragraph(&hint),
        solution: paragraph(&solution),
        answer: match answer {
            Answer::Number(text) => Attempt::Number(text),
            Answer::Choice(index) => Attempt::Choice(index),
        },
        reveal: None,
    };
    let request = Callback::new(move |attempt| {
        let Request::Questions(asked) = untrack(|| query.latest_request())? else { return None };
        let answer = match attempt {
            Attempt::Number(text) => Answer::Number(text),
            Attempt::Choice(index) => Answer::Choice(index),
            _ => return None,
        };
        Some(Request::Grade(GradeRequest { asked, question: id.clone(), answer }))
    });
    let grader = Grader { request, pick: assessment_in };
    view! { <QuestionForm problem=Arc::new(problem) grader kit=Kit::plain() /> }.into_any()
}

fn assessment_in(reply: Reply) -> Option<Assessment> {
    let (mark, reply) = match reply {
        Reply::Grade(Verdict::Right(reply)) => (Mark::Right, reply),
        Reply::Grade(Verdict::Wrong(reply)) => (Mark::Wrong, reply),
        Reply::Grade(Verdict::Unclear(reply)) => (Mark::Unclear, reply),
        _ => return None,
    };
    Some(Assessment { mark, reply: Html::from_text(&reply), conditions: Vec::new(), score: None })
}
