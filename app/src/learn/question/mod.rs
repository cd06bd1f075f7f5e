//! One question, in a chapter or in the Lab: its input, verdict, hint and worked solution.

mod board;
mod deques;
mod edit;
mod feedback;
mod fields;
mod kit;
mod path;
mod schedule;

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::course::{Assessment, Attempt, Html, Input, Mark, Problem};
use protocol::{Reply, Request};

use super::dom::bring_into_view;
use crate::engine::Asker;
use crate::experiment::{Unanswered, ask_for};
pub use kit::Kit;

/// How to have the engine assess an attempt.
#[derive(Clone, Copy)]
pub struct Grader {
    pub request: Callback<Attempt, Option<Request>>,
    pub pick: fn(Reply) -> Option<Assessment>,
}

pub enum Happening {
    Marked(Mark),
    /// By the worked solution, or by the run that follows a wrong prediction.
    AnswerShown,
    /// `None` when the program is back to the original.
    Edited(Option<String>),
}

/// What an input holds: an attempt, or a sentence on what is still missing.
type Draft = Result<Attempt, &'static str>;

/// An input's hold on its form.
#[derive(Clone, Copy)]
struct Answering {
    draft: RwSignal<Draft>,
    /// Of the draft as it stands.
    assessment: Memo<Option<Assessment>>,
    submit: Callback<()>,
    tell: Callback<Happening>,
}

#[component]
pub fn QuestionForm(
    problem: Arc<Problem>,
    grader: Grader,
    kit: Kit,
    /// The learner's earlier edit of the program, if that is what the question asks for.
    #[prop(optional_no_strip)]
    code: Option<String>,
    #[prop(default = Callback::new(|_| {}))] on_happening: Callback<Happening>,
    /// Offers another variant.
    #[prop(optional_no_strip)]
    another: Option<Callback<()>>,
) -> impl IntoView {
    let asker = Asker::new();
    let draft = RwSignal::<Draft>::new(Err("Give an answer first."));
    let assessed = RwSignal::new(None::<(Draft, Assessment)>);
    let assessment = Memo::new(move |_| {
        let (of, assessment) = assessed.get()?;
        (of == *draft.read()).then_some(assessment)
    });
    let [is_checking, is_revealed, shows_hint, shows_solution] =
        [(); 4].map(|()| RwSignal::new(false));
    let is_prediction = problem.reveal.is_some();
    // A path or a schedule is its own explanation. Any other right answer may have been a guess.
    let explains_itself = matches!(problem.input, Input::Path(_) | Input::Schedule { .. });

    let conclude = move |given: Draft, assessment: Assessment| {
        let mark = assessment.mark;
        assessed.set(Some((given, assessment)));
        is_checking.set(false);
        on_happening.run(Happening::Marked(mark));
        if mark == Mark::Right && !explains_itself {
            shows_hint.set(false);
            shows_solution.set(true);
        }
        if mark != Mark::Unclear && is_prediction && !is_revealed.get_untracked() {
            is_revealed.set(true);
            on_happening.run(Happening::AnswerShown);
        }
    };
    let submit = Callback::new(move |()| {
        let attempt = match draft.get_untracked() {
            Ok(attempt) => attempt,
            Err(missing) => return conclude(Err(missing), unclear(missing)),
        };
        let Some(request) = grader.request.run(attempt.clone()) else { return };
        assessed.set(None);
        is_checking.set(true);
        let answer = ask_for(asker, request, grader.pick);
        spawn_local(async move {
            match answer.await {
                _ if assessed.is_disposed() => {}
                Ok(assessment) => conclude(Ok(attempt), assessment),
                Err(Unanswered::Superseded) => {}
                Err(failure) => conclude(Ok(attempt), unclear(&failure.reason())),
            }
        });
    });
    let verdict_box = NodeRef::<Div>::new();
    let show_verdict =
        move || verdict_box.try_get_untracked().flatten().map(|it| bring_into_view(&it));
    Effect::new(move || {
        if assessed.read().is_some() {
            request_animation_frame(move || _ = show_verdict());
        }
    });
    let toggle_solution = move |_| {
        shows_solution.update(|shows| *shows = !*shows);
        if !is_revealed.get_untracked() {
            is_revealed.set(true);
            on_happening.run(Happening::AnswerShown);
        }
    };

    let answering = Answering { draft, assessment, submit, tell: on_happening };
    let input = (kit.input)(&problem, answering, code);
    let (prompt, hint, reveal) =
        (problem.prompt.0.clone(), problem.hint.0.clone(), problem.reveal.clone());
    let reveal = move || reveal.clone().filter(|_| is_revealed.get()).map(kit.reveal);
    let solution = move || {
        feedback::help("Worked solution", problem.solution.0.clone(), (kit.answer)(&problem))
    };
    let is_right = move || assessment.read().as_ref().is_some_and(|it| it.mark == Mark::Right);
    let has_verdict = Memo::new(move |before| {
        before == Some(&true)
            || assessment.read().as_ref().is_some_and(|it| it.mark != Mark::Unclear)
    });
    let check_label = move || match (has_verdict.get(), is_prediction) {
        (false, true) => "Find out",
        (true, _) if !is_right() => "Check again",
        _ => "Check",
    };

    view! {
        <div class="question">
            <div class="prose question-prompt" inner_html=prompt />
            {input}
            <div class="question-actions">
                <button class="button" class:primary=move || !is_right() data-testid="check" on:click=move |_| submit.run(())>
                    {check_label}
                </button>
                <button
                    class="button quiet"
                    aria-expanded=move || shows_hint.get().to_string()
                    on:click=move |_| shows_hint.update(|shows| *shows = !*shows)
                >
                    "Hint"
                </button>
                <button class="button quiet" aria-expanded=move || shows_solution.get().to_string() on:click=toggle_solution>
                    "Solution"
                </button>
                {another.map(|another| view! {
                    <button class="button another" class:quiet=move || !is_right() on:click=move |_| another.run(())>
                        "Another one"
                    </button>
                })}
            </div>
            <div class="notice checking" hidden=move || !is_checking.get()>
                <span class="spinner" />
                <p>"Checking…"</p>
                <button class="button small" on:click=move |_| asker.stop()>"Stop"</button>
            </div>
            <div role="status" data-testid="verdict" node_ref=verdict_box>{move || assessment.get().map(feedback::verdict)}</div>
            <div aria-live="polite">
                {move || shows_hint.get().then(|| feedback::help("Hint", hint.clone(), None))}
                {move || shows_solution.get().then(&solution)}
            </div>
            {reveal}
        </div>
    }
    .into_any()
}

fn unclear(reason: &str) -> Assessment {
    let reply = Html::from_text(reason);
    Assessment { mark: Mark::Unclear, reply, conditions: Vec::new(), score: None }
}
