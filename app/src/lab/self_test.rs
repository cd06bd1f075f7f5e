//! Questions about the example, which the engine grades from the setup on screen.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::{
    Answer, AnswerKind, Channel, GradeRequest, Question, QuestionsRequest, Reply, Request, Verdict,
};

use super::session::Session;
use crate::engine::Asker;
use crate::experiment::{Query, ask_for};

/// It asks for questions only while `is_shown`, and keeps the answers given meanwhile.
#[component]
pub fn SelfTest(session: Session, is_shown: Signal<bool>) -> impl IntoView {
    let request = move || {
        lessons::example(session.entry.id)?;
        let setup = session.simulation.settled.get().filter(|_| is_shown.get())?;
        Some(Request::Questions(QuestionsRequest { example: session.entry.id.into(), setup }))
    };
    let query = Query::new(Channel::Questions, request, |reply| match reply {
        Reply::Questions(questions) => Some(questions),
        _ => None,
    });
    let questions =
        Memo::new(move |_| query.latest().map(|questions| questions.to_vec()).unwrap_or_default());
    let instead = move || match query.failure() {
        Some(failure) => failure.reason(),
        None if query.is_pending() => "Working out the questions…".to_string(),
        None => {
            "There are no questions for this program. Each built-in example has a few.".to_string()
        }
    };
    // A question whose answer has changed is a new question, and loses its verdict.
    let key = |question: &Question| format!("{question:?}");
    view! {
        <div class="self-test" hidden=move || !is_shown.get()>
            <p class="placeholder" hidden=move || !questions.read().is_empty()>{instead}</p>
            <For each=move || questions.get() key children=move |question| question_form(question, query) />
        </div>
    }
    .into_any()
}

fn question_form(question: Question, query: Query<Vec<Question>>) -> AnyView {
    let Question { id, prompt, kind, hint, solution, .. } = question;
    let asker = Asker::new();
    let answer = RwSignal::new(None::<Answer>);
    let verdict = RwSignal::new(None::<Verdict>);
    let give = Callback::new(move |given| {
        answer.set(Some(given));
        verdict.set(None);
    });
    let fields = match kind {
        AnswerKind::Number { unit } => number_field(unit, give),
        AnswerKind::Choice { options } => choices(&id, options, give),
    };
    let check = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(Request::Questions(asked)) = untrack(|| query.latest_request()) else { return };
        let Some(given) = answer.get_untracked() else {
            return verdict.set(Some(Verdict::Unclear("Give an answer first.".into())));
        };
        let request = GradeRequest { asked, question: id.clone(), answer: given.clone() };
        spawn_local(async move {
            let graded = grade(asker, request).await;
            if answer.try_get_untracked() == Some(Some(given)) {
                verdict.set(Some(graded));
            }
        });
    };
    view! {
        <form class="question" on:submit=check>
            <fieldset>
                <legend>{prompt}</legend>
                <div class="question-answer">
                    {fields}
                    <button class="button">"Check"</button>
                </div>
            </fieldset>
            <div role="status">{move || verdict.get().map(verdict_notice)}</div>
            <details><summary>"Hint"</summary><p>{hint}</p></details>
            <details><summary>"Solution"</summary><p>{solution}</p></details>
        </form>
    }
    .into_any()
}

async fn grade(asker: Asker, request: GradeRequest) -> Verdict {
    let verdict = ask_for(asker, Request::Grade(request), |reply| match reply {
        Reply::Grade(verdict) => Some(verdict),
        _ => None,
    });
    verdict.await.unwrap_or_else(|failure| Verdict::Unclear(failure.reason()))
}

fn number_field(unit: String, give: Callback<Answer>) -> AnyView {
    view! {
        <input
            type="text"
            aria-label="Your answer"
            autocomplete="off"
            on:input=move |event| give.run(Answer::Number(event_target_value(&event)))
        />
        <span class="hint" hidden=unit.is_empty()>{unit.clone()}</span>
    }
    .into_any()
}

fn choices(group: &str, options: Vec<String>, give: Callback<Answer>) -> AnyView {
    let choice = |(index, option): (u32, String)| {
        view! {
            <label class="check">
                <input type="radio" name=group.to_string() on:change=move |_| give.run(Answer::Choice(index)) />
                {option}
            </label>
        }
    };
    view! { <div class="choices">{(0..).zip(options).map(choice).collect_view()}</div> }.into_any()
}

fn verdict_notice(verdict: Verdict) -> AnyView {
    let (class, heading, reply) = match verdict {
        Verdict::Right(reply) => ("notice success", "Right. ", reply),
        Verdict::Wrong(reply) => ("notice danger", "Not yet. ", reply),
        Verdict::Unclear(reply) => ("notice warning", "", reply),
    };
    view! { <div class=class><p><b>{heading}</b>{reply}</p></div> }.into_any()
}
