//! A chapter's exercise: its variants, and what the learner's progress holds of it.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use progress::{Desk, Standing};
use protocol::course::{Attempt, CheckRequest, Exercise, ExerciseKind, Mark, PoseRequest, Problem};
use protocol::{Channel, Reply, Request};

use super::dom::focus_first;
use super::logbook::{Logbook, exercise_key, now, use_logbook};
use super::progress_panel::{standing_mark, standing_name};
use super::question::{Grader, Happening, Kit, QuestionForm};
use crate::experiment::Query;

/// Two seeds can give the same variant. "Another one" passes over this many repeats at most.
const MOST_REPEATS: u32 = 8;

pub fn exercise_landmark(id: &str) -> String {
    format!("exercise-{id}")
}

#[component]
pub fn ExerciseCard(chapter: String, number: String, exercise: Exercise) -> impl IntoView {
    let Exercise { id, title, kind, is_seeded, definition } = exercise;
    let entry =
        Entry { logbook: use_logbook(), key: StoredValue::new(exercise_key(&chapter, &id)) };
    let root = NodeRef::<Div>::new();
    let seed = RwSignal::new(entry.desk().seed);
    let request = move || {
        Some(Request::Pose(PoseRequest { definition: definition.clone(), seed: seed.get().into() }))
    };
    let query = Query::new(Channel::Pose, request, |reply| match reply {
        Reply::Pose(problem) => Some(*problem),
        _ => None,
    });
    let variant = track_variant(query, seed, entry);
    let another = Callback::new(move |()| {
        seed.update(|seed| *seed = seed.wrapping_add(1));
        focus_first(root, "h3");
    });
    let form = move || {
        let Variant { asked, problem } = variant.get()?;
        let seed = asked.seed as u32;
        let code = Some(entry.desk()).filter(|desk| desk.seed == seed).and_then(|desk| desk.code);
        let on_happening = Callback::new(move |happening| entry.note(seed, happening));
        let (grader, another) = (grader(asked), is_seeded.then_some(another));
        Some(
            view! { <QuestionForm problem grader kit=Kit::whole() code on_happening another /> }
                .into_any(),
        )
    };
    let failure = move || {
        let reason = query.failure()?.reason();
        Some(view! {
            <div class="notice warning" role="alert">
                <p>{reason}</p>
                <button class="button small" on:click=move |_| query.retry()>"Try again"</button>
            </div>
        })
    };
    let standing = Memo::new(move |_| entry.standing());
    let is_new_variant =
        move || standing.get().0 == Standing::Solved && !entry.has_solved(seed.get());
    let heading = format!("heading-of-{id}");

    view! {
        <div
            class="card exercise"
            class:prediction=matches!(kind, ExerciseKind::Predict)
            id=exercise_landmark(&id)
            data-kind=kind_name(kind)
            role="group"
            aria-labelledby=heading.clone()
            aria-busy=move || query.is_pending().to_string()
            data-seed=move || variant.read().as_ref().map(|variant| variant.asked.seed)
            node_ref=root
        >
            <header>
                <p class="eyebrow">{format!("Exercise {number} · {}", kind_name(kind))}</p>
                <h3 id=heading.clone() tabindex="-1">{title}</h3>
                <p class="exercise-standing" data-testid="standing">
                    {move || standing_mark(standing.get().0)}
                    {move || describe_standing(standing.get())}
                    {move || is_new_variant().then_some("; this one is new")}
                </p>
            </header>
            {failure}
            <div class="exercise-waiting" hidden=move || variant.read().is_some() || query.failure().is_some()>
                <span class="spinner" />"Setting the question…"
            </div>
            {form}
        </div>
    }
    .into_any()
}

#[derive(Clone, PartialEq)]
struct Variant {
    asked: PoseRequest,
    problem: Arc<Problem>,
}

/// The variant on screen, which stays until a different one has come.
fn track_variant(
    query: Query<Problem>,
    seed: RwSignal<u32>,
    entry: Entry,
) -> RwSignal<Option<Variant>> {
    let variant = RwSignal::new(None::<Variant>);
    Effect::new(move |_| {
        let (problem, Request::Pose(asked)) = (query.current()?, query.latest_request()?) else {
            return None;
        };
        let new_seed = asked.seed as u32;
        if let Some(shown) = variant.get_untracked() {
            let distance = new_seed.wrapping_sub(shown.asked.seed as u32);
            if distance == 0 {
                return None;
            }
            if shown.problem == problem && distance <= MOST_REPEATS {
                seed.set(new_seed.wrapping_add(1));
                return None;
            }
            entry.change_desk(new_seed, |_| {});
        }
        variant.set(Some(Variant { asked, problem }));
        Some(())
    });
    variant
}

fn grader(asked: PoseRequest) -> Grader {
    Grader {
        request: Callback::new(move |attempt: Attempt| {
            Some(Request::Check(CheckRequest { asked: asked.clone(), attempt }))
        }),
        pick: |reply| match reply {
            Reply::Check(assessment) => Some(assessment),
            _ => None,
        },
    }
}

/// One exercise's entry in the logbook.
#[derive(Clone, Copy)]
struct Entry {
    logbook: Logbook,
    key: StoredValue<String>,
}

impl Entry {
    /// With the number of variants solved. A tracked read.
    fn standing(self) -> (Standing, usize) {
        self.logbook.with(|progress| {
            let record = progress.record(&self.key.read_value());
            record.map(|record| (record.standing, record.solved.len())).unwrap_or_default()
        })
    }

    /// A tracked read.
    fn has_solved(self, seed: u32) -> bool {
        self.logbook.with(|progress| {
            progress
                .record(&self.key.read_value())
                .is_some_and(|record| record.solved.contains(&seed))
        })
    }

    /// Not tracked: another tab's variant must not replace the one being answered here.
    fn desk(self) -> Desk {
        let desk = || self.logbook.with(|progress| progress.desk(&self.key.read_value()).cloned());
        untrack(desk).unwrap_or_default()
    }

    fn note(self, seed: u32, happening: Happening) {
        match happening {
            Happening::Marked(Mark::Unclear) => {}
            Happening::Marked(mark) => self.logbook.change(|progress| {
                progress.note_answer(&self.key.read_value(), seed, mark == Mark::Right);
            }),
            Happening::AnswerShown => self.change_desk(seed, |desk| desk.saw_solution = true),
            Happening::Edited(code) => self.change_desk(seed, |desk| desk.code = code),
        }
    }

    fn change_desk(self, seed: u32, change: impl FnOnce(&mut Desk)) {
        let change = |desk: &mut Desk| {
            if desk.seed != seed {
                *desk = Desk { at: desk.at, seed, ..Desk::default() };
            }
            change(desk);
        };
        self.logbook.change(|progress| progress.change_desk(&self.key.read_value(), now(), change));
    }
}

fn describe_standing((standing, variants): (Standing, usize)) -> String {
    match standing {
        Standing::Solved if variants > 1 => format!("Solved {variants} times"),
        _ => standing_name(standing).to_string(),
    }
}

fn kind_name(kind: ExerciseKind) -> &'static str {
    match kind {
        ExerciseKind::Number => "Work it out",
        ExerciseKind::Choice => "Choose",
        ExerciseKind::CriticalPath => "Find the critical path",
        ExerciseKind::Schedule => "Be the scheduler",
        ExerciseKind::Predict => "Predict, then run",
        ExerciseKind::Tune => "Tune",
        ExerciseKind::Edit => "Edit the code",
    }
}
