//! Edit a program to reach a target, without changing what it computes.

use std::rc::Rc;

use protocol::course::{Assessment, Attempt, Condition, Html, Input};
use protocol::inspection::{Race, RaceReport};
use protocol::{Ending, Setup, Subject};

use super::goals::{self, Goals};
use super::{Key, Posed, Posing, wrong};
use crate::course::setup::{apply, program_text};
use crate::course::{Examination, Flaw, Scope};

/// An edit may run this many times as long as the original, beyond a start, before it is stopped.
const PATIENCE: u64 = 50;
const OPERATIONS_TO_START: u64 = 2_000_000;
/// What an edit may add outside the region: enough to declare or allocate something.
const SPARE_OPERATIONS: u64 = 200;

const WRONG_REDUCER: &str = "When continuations are stolen, it prints something else. Check that \
    the identity changes nothing, and that merging two views gives what one view would hold.";

struct Brief {
    /// The original on the input that the reader is shown, and then on the hidden ones.
    originals: Vec<Setup>,
    reference: Rc<Examination>,
    goals: Goals,
}

/// The original and the edit, on one input.
struct Trial {
    original: Rc<Examination>,
    edited: Rc<Examination>,
    check: RaceReport,
}

pub(super) fn pose<'a>(posing: &mut Posing) -> Result<Posed<'a>, Flaw> {
    let Posing { exercise, scope, .. } = posing;
    let setup = scope.own_setup()?;
    if scope.examine(&setup)?.marks < 2 {
        return Err("editing needs a program that marks its region with wsp_getworkspan".into());
    }
    if exercise.hidden.is_empty() {
        return Err("editing needs `hidden` inputs, so that printing the answer fails".into());
    }
    let mut originals = vec![setup.clone()];
    for input in &exercise.hidden {
        let mut original = setup.clone();
        apply(input, &mut original, scope)?;
        originals.push(original);
    }
    let name = exercise.reference.as_ref().ok_or("editing needs a `reference`")?;
    let text = program_text(name, scope)?;
    let solved = with_text(&setup, text);
    let reference = scope.examine(&solved).map_err(|message| name.flaw(message))?;
    let goals = Goals::new(posing, solved)?;
    let input = Input::Edit { setup, goals: goals.texts() };
    Ok((input, Attempt::Edit(text.to_owned()), Box::new(Brief { originals, reference, goals })))
}

impl Key for Brief {
    fn assess(&self, attempt: &Attempt, scope: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let Attempt::Edit(text) = attempt else { return Ok(None) };
        let mut trials = Vec::new();
        for setup in &self.originals {
            let original = scope.examine(setup)?;
            let operations = original.facts.totals.operations + original.operations_outside_region;
            let budget = PATIENCE * operations + OPERATIONS_TO_START;
            let setup = with_text(setup, text);
            let edited = scope.try_out(&setup, budget);
            match edited.and_then(|it| Ok((it, scope.check_without_fault(&setup)?))) {
                Ok((edited, _)) if !keeps_sliders(&original, &edited) => {
                    let reply = "Leave the slider lines as they were: the checks set them.";
                    return Ok(Some(wrong(reply)));
                }
                Ok((edited, check)) => trials.push(Trial { original, edited, check }),
                Err(reason) if trials.is_empty() => return Ok(Some(wrong(&reason))),
                Err(reason) => {
                    let reply =
                        format!("It goes wrong on an input that you were not shown. {reason}");
                    return Ok(Some(wrong(&reply)));
                }
            }
        }

        let mut conditions = self.goals.conditions(with_text(&self.originals[0], text), scope)?;
        // A safeguard is news only when it is broken.
        conditions.extend(self.safeguards(&trials).filter(|safeguard| !safeguard.is_met));
        let race = trials.iter().find_map(|trial| trial.check.races.first());
        let reply = match race {
            Some(race) => describe_race(race),
            None if !trials.iter().all(Trial::survives_steals) => WRONG_REDUCER.to_owned(),
            None => self.goals.readings(scope)?,
        };
        Ok(Some(goals::assess(conditions, &reply)))
    }
}

impl Brief {
    /// What every edit must keep, whatever its goals.
    fn safeguards(&self, trials: &[Trial]) -> impl Iterator<Item = Condition> {
        let (shown, hidden) = (&trials[0], &trials[1..]);
        let [original, reference, edited] = [&shown.original, &self.reference, &shown.edited]
            .map(|examination| examination.facts.totals.operations);
        let fair_work = original.min(reference) / 3..=original.max(reference) * 2;
        let safeguards = [
            ("It prints what the original prints", shown.has_same_output()),
            (
                "It prints the right result on inputs that you were not shown",
                hidden.iter().all(Trial::has_same_output),
            ),
            ("It has no races", trials.iter().all(|trial| trial.check.races.is_empty())),
            (
                "Any reducers in it give the same result after steals",
                trials.iter().all(Trial::survives_steals),
            ),
            ("The work stays between the two region marks", trials.iter().all(Trial::keeps_region)),
            ("The work is neither dropped nor padded", fair_work.contains(&edited)),
        ];
        safeguards
            .into_iter()
            .map(|(text, is_met)| Condition { text: Html::from_text(text), is_met })
    }
}

impl Trial {
    fn has_same_output(&self) -> bool {
        result(&self.original) == result(&self.edited)
    }

    /// A serial run has one view of each reducer, so it never calls the identity or the reduce.
    fn survives_steals(&self) -> bool {
        self.check.output == self.edited.output()
    }

    fn keeps_region(&self) -> bool {
        let outside = self.original.operations_outside_region;
        self.edited.marks == self.original.marks
            && self.edited.operations_outside_region <= outside + outside / 50 + SPARE_OPERATIONS
    }
}

fn describe_race(Race { first, second, variable, .. }: &Race) -> String {
    let (first, second) = (first.place.line, second.place.line);
    let lines = match first == second {
        true => format!("Line {first} races with itself"),
        false => format!("Lines {first} and {second} race"),
    };
    format!("{lines} on {}, so the result depends on the schedule.", variable.replace('`', ""))
}

fn result(examination: &Examination) -> Option<(&str, &Ending)> {
    examination.report.execution.as_ref().map(|run| (run.output.as_str(), &run.ending))
}

/// The grain is the reader's to choose. The other sliders are the input.
fn keeps_sliders(original: &Examination, edited: &Examination) -> bool {
    original.facts.sliders.iter().all(|slider| {
        let value = edited.slider(&slider.name).map(|kept| kept.value);
        value == Some(slider.value) || slider.name == crate::course::setup::GRAIN
    })
}

fn with_text(setup: &Setup, text: &str) -> Setup {
    let mut setup = setup.clone();
    if let Subject::Program(program) = &mut setup.subject {
        text.clone_into(&mut program.files[0].text);
    }
    setup
}
