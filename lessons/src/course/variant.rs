//! One variant of an exercise: its parameters drawn, its texts filled in and its answer worked out.

use protocol::course::{Assessment, Attempt, Problem};

use super::kinds::{self, Key, Posing};
use super::random::Random;
use super::source::{Definition, ExerciseSource};
use super::{Bench, Flaw, Scope, Text};

/// Requirements that no draw in this many meets are too strict.
const MOST_DRAWS: usize = 2000;

pub struct Variant<'a> {
    pub problem: Problem,
    key: Box<dyn Key + 'a>,
    scope: Scope<'a>,
}

impl<'a> Variant<'a> {
    pub fn new(
        Definition { exercise, files }: &'a Definition,
        seed: u64,
        bench: &'a mut dyn Bench,
    ) -> Result<Variant<'a>, Flaw> {
        let mut scope = Scope::new(bench, files);
        scope.formulas = exercise.formulas.clone();
        scope.rules = kinds::rules(exercise)?;
        let mut random = Random::new(seed);
        draw_until_allowed(exercise, &mut scope, &mut random)?;

        let (id, tables) = (&exercise.id.text, exercise.tables());
        let shown = usize::from(exercise.setup.is_some()) + 1;
        let figure = exercise.figure.as_ref().map(|_| scope.figure(id, &tables[..shown]));
        let reveal = exercise.reveal.as_ref().map(|_| scope.figure(id, &tables));
        let (figure, reveal) = (figure.transpose()?, reveal.transpose()?);
        let mut posing = Posing { exercise, scope, random, figure, reveal };
        let (input, answer, key) = kinds::pose(&mut posing)?;

        let Posing { scope, figure, reveal, .. } = posing;
        // Worked out now, they cannot follow the facts of a reader's attempt.
        for (name, formula) in &exercise.formulas {
            scope.number(&formula.part(name))?;
        }
        let problem = Problem {
            prompt: scope.markup(&exercise.prompt)?,
            hint: scope.markup(&exercise.hint)?,
            solution: scope.markup(&exercise.solution)?,
            figure,
            input,
            answer,
            reveal,
        };
        Ok(Variant { problem, key, scope })
    }

    pub fn assess(&mut self, attempt: &Attempt) -> Result<Assessment, Flaw> {
        let assessment = self.key.assess(attempt, &mut self.scope)?;
        Ok(assessment.unwrap_or_else(|| kinds::unclear("That is no answer to this question.")))
    }
}

fn draw_until_allowed(
    exercise: &ExerciseSource,
    scope: &mut Scope,
    random: &mut Random,
) -> Result<(), Flaw> {
    let draws = if exercise.is_seeded() { MOST_DRAWS } else { 1 };
    for _ in 0..draws {
        draw(exercise, scope, random)?;
        // Those that need no facts come first, as they may be what makes the setup possible.
        if exercise.require.iter().any(|condition| scope.holds(condition) == Ok(false)) {
            continue;
        }
        name_setups(exercise, scope)?;
        let mut unmet =
            exercise.require.iter().map(|it| scope.holds(it)).filter(|it| *it != Ok(true));
        if unmet.next().transpose()?.is_none() {
            return scope
                .own_setup()
                .map_or(Ok(()), |setup| Ok(scope.examine(&setup).map(drop)?));
        }
    }
    Err(exercise.require[0].flaw(format!("none of {draws} draws meets the requirements")))
}

fn draw(exercise: &ExerciseSource, scope: &mut Scope, random: &mut Random) -> Result<(), Flaw> {
    scope.forget();
    scope.graph_seed = random.seed();
    let mut parameters: Vec<_> = exercise.vary.iter().collect();
    parameters.sort_by_key(|(_, choices)| choices.0.first().map(|choice| choice.offset));
    for (name, choices) in parameters {
        let choice = random.pick(&choices.0).ok_or_else(|| format!("`{name}` has no values"))?;
        let value = draw_from(choice, scope, random)?;
        scope.define(name, value);
    }
    Ok(())
}

/// An expression, or a range such as `10..100 by 5`.
fn draw_from(choice: &Text, scope: &Scope, random: &mut Random) -> Result<f64, Flaw> {
    let Some((low, rest)) = choice.text.split_once("..") else { return scope.number(choice) };
    let (high, step) = rest.split_once(" by ").unwrap_or((rest, "1"));
    let number = |text| scope.number(&choice.part(text));
    let (low, high, step) = (number(low)?, number(high)?, number(step)?);
    if high < low || step <= 0.0 {
        return Err(choice.flaw(format!("the range from {low} to {high} by {step} is empty")));
    }
    // Steps such as 0.05 are not exact in binary.
    const PRECISION: f64 = 1e9;
    let count = ((high - low) / step + 1.0 / PRECISION) as u32;
    let value = low + step * random.below(count.saturating_add(1) as usize) as f64;
    Ok((value * PRECISION).round() / PRECISION)
}

/// Facts come from the first table that has them, so that one is named last.
fn name_setups(exercise: &ExerciseSource, scope: &mut Scope) -> Result<(), Flaw> {
    let tables = exercise.tables();
    let with_setups = (1..=tables.len()).rev().filter(|&count| tables[count - 1].law.is_none());
    for count in with_setups {
        scope.name_figure("", &tables[..count])?;
    }
    if let Ok(setup) = scope.own_setup() {
        scope.name_setup("start.", setup);
    }
    if let Some(state) = scope.own_topic() {
        scope.name_topic("start.", state);
    }
    Ok(())
}
