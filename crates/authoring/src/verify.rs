//! Tries a chapter as a reader would: draws its figures, and answers its exercises.

use lessons::course::source::Definition;
use lessons::course::{Flaw, Variant};
use protocol::course::{
    Assessment, Block, Exercise, ExerciseKind, Figure, FigureKind, Input, Mark, Problem,
};
use protocol::{PictureRequest, Reply, Request, View};

use crate::chapter::gather;
use crate::transcript::{describe_assessment, describe_attempt};
use crate::wrong_attempts::wrong_attempts;
use crate::{Driver, Mistake, Rendered};

const FEWEST_EXERCISES: usize = 7;
/// A seeded exercise must show this many variants, once it has had this many seeds to do so.
const FEWEST_VARIANTS: usize = 3;
const SEEDS_TO_VARY: u64 = 16;
/// Each attempt at an edit compiles several programs.
const MOST_EDITS_TRIED: usize = 3;

impl Rendered {
    /// With an id, tries only that figure or exercise.
    pub fn verify(
        &self,
        seeds: u64,
        only: Option<&str>,
        driver: &mut Driver,
    ) -> Result<(), Vec<Mistake>> {
        let is_wanted = |id: &str| only.is_none_or(|only| only == id);
        let blocks = self.starts.iter().copied().zip(&self.chapter.blocks);
        let verified = gather(&self.document, blocks, |block| match block {
            Block::Figure(figure) if is_wanted(&figure.id) => draw(figure, driver),
            Block::Exercise(exercise) if is_wanted(&exercise.id) => answer(exercise, seeds, driver),
            _ => Ok(()),
        });
        verified.map(drop)
    }

    /// What a finished chapter needs, and a draft may lack.
    pub fn verify_complete(&self) -> Result<(), Vec<Mistake>> {
        let count = self.chapter.exercises().count();
        let seeded = self.chapter.exercises().filter(|exercise| exercise.is_seeded).count();
        if count >= FEWEST_EXERCISES && 2 * seeded >= count {
            return Ok(());
        }
        let message = format!(
            "a chapter needs {FEWEST_EXERCISES} exercises, half of them seeded; \
             this has {count}, with {seeded} seeded"
        );
        Err(vec![self.document.mistake(0, message)])
    }
}

fn draw(figure: &Figure, driver: &mut Driver) -> Result<(), Flaw> {
    let FigureKind::Run(run) = &figure.kind else { return Ok(()) };
    for pane in &run.panes {
        let request = PictureRequest { setup: pane.setup.clone(), view: View::default() };
        match driver.answer(Request::Picture(request), &mut ()) {
            Reply::Picture(picture) if picture.drawing.is_some() => {}
            Reply::Failed(failure) => return Err(failure.to_string().into()),
            _ => return Err("this figure cannot be drawn".into()),
        }
    }
    Ok(())
}

fn answer(exercise: &Exercise, seeds: u64, driver: &mut Driver) -> Result<(), Flaw> {
    let definition: Definition =
        postcard::from_bytes(&exercise.definition).map_err(|error| error.to_string())?;
    let mut seen: Vec<Problem> = Vec::new();
    for seed in 0..if exercise.is_seeded { seeds } else { 1 } {
        let with_seed = |flaw: Flaw| match exercise.is_seeded {
            true => Flaw { message: format!("{} (seed {seed})", flaw.message), ..flaw },
            false => flaw,
        };
        let mut watcher = ();
        let mut examiner = driver.examiner(&mut watcher);
        let variant = Variant::new(&definition, seed, &mut examiner).map_err(with_seed)?;
        let problem = variant.problem.clone();
        if seen.iter().any(|other| look_alike(other, &problem)) {
            continue;
        }
        try_attempts(variant).map_err(with_seed)?;
        problem.figure.iter().chain(&problem.reveal).try_for_each(|it| draw(it, driver))?;
        seen.push(problem);
        if exercise.kind == ExerciseKind::Edit && seen.len() == MOST_EDITS_TRIED {
            break;
        }
    }
    if exercise.is_seeded && seeds >= SEEDS_TO_VARY && seen.len() < FEWEST_VARIANTS {
        let count = seen.len();
        return Err(format!("{seeds} seeds give only {count} different questions").into());
    }
    Ok(())
}

fn try_attempts(mut variant: Variant) -> Result<(), Flaw> {
    let problem = variant.problem.clone();
    let assessment = variant.assess(&problem.answer)?;
    let is_best = assessment.score.is_none_or(|score| score.time == score.best_time);
    if assessment.mark != Mark::Right || !is_best {
        let reason = describe_assessment(&assessment);
        return Err(format!("the worked answer is not accepted: {reason}").into());
    }
    for attempt in wrong_attempts(&problem) {
        let Assessment { mark, reply, .. } = variant.assess(&attempt)?;
        if mark != Mark::Wrong || reply.0.is_empty() {
            let attempt = describe_attempt(&attempt, &problem);
            return Err(format!("this should be wrong, and is not: {attempt}").into());
        }
    }
    Ok(())
}

/// Shuffling its options does not make a new question.
fn look_alike(one: &Problem, other: &Problem) -> bool {
    let same_input = match (&one.input, &other.input) {
        (Input::Choice { options }, Input::Choice { options: others }) => {
            options.iter().all(|option| others.contains(option))
        }
        (input, other) => input == other,
    };
    same_input && one.prompt == other.prompt && one.figure == other.figure
}
