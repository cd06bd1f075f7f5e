//! WfCommons' workflow instances. From version 1.5 the run times are in a list of their own, joined
//! to the tasks by id; before that each task, or job, holds its own.

use std::fmt;

use models::StrandId;
use models::graph::Measure;
use rustc_hash::FxHashMap;
use serde::de::{self, Deserialize, Deserializer};

use super::amount::{Amount, Flaw};
use super::costs::{CostSource, Stated};
use super::draft::Draft;
use super::{Outcome, Problem, quoted};

#[derive(serde::Deserialize)]
struct Instance {
    workflow: Workflow,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Workflow {
    specification: Option<TaskList>,
    execution: Option<TaskList>,
    #[serde(alias = "jobs")]
    tasks: Vec<Task>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct TaskList {
    tasks: Vec<Task>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Task {
    id: Option<String>,
    name: Option<String>,
    parents: Option<Vec<String>>,
    children: Option<Vec<String>>,
    runtime_in_seconds: Option<Runtime>,
    runtime: Option<Runtime>,
}

#[derive(Clone, Copy)]
struct Runtime(Amount);

pub fn read<'text>(text: &'text str, draft: &mut Draft<'text>) -> Outcome<'text> {
    let instance = serde_json::from_str::<Instance>(text).map_err(|error| problem(&error, text))?;
    let Workflow { specification, execution, tasks } = instance.workflow;
    let tasks = specification.map_or(tasks, |list| list.tasks);
    let runs = execution.unwrap_or_default().tasks;

    // Tasks name their neighbours by id, or in older files by name. Names need not be unique.
    let mut numbers: FxHashMap<&str, StrandId> = FxHashMap::default();
    let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
    for (number, task) in (0..).zip(&tasks) {
        if let Some(name) = &task.name {
            numbers.insert(name, number);
            *namesakes.entry(name).or_default() += 1;
        }
    }
    let mut ids = FxHashMap::default();
    for (number, task) in (0..).zip(&tasks) {
        let key = task.key().ok_or_else(|| Problem::anywhere("a task has no id and no name"))?;
        let own_name = task.name.as_deref().filter(|name| namesakes[name] == 1);
        if ids.insert(key, number).is_some() && own_name.is_none() {
            return Err(Problem::anywhere(format!("two tasks have the id {}", quoted(key))));
        }
        draft.mention(number.to_string().into(), NOWHERE)?;
        draft.task(number).set_label(own_name.unwrap_or(key), NOWHERE);
        draft.task(number).cost = task.cost();
    }
    numbers.extend(ids);
    let find = |key: &str| {
        let unknown = || format!("the task {} is mentioned, but is not listed", quoted(key));
        numbers.get(key).copied().ok_or_else(|| Problem::anywhere(unknown()))
    };

    for run in &runs {
        if let Some((key, cost)) = run.key().zip(run.cost()) {
            draft.task(find(key)?).cost = Some(cost);
        }
    }
    for (number, task) in (0..).zip(&tasks) {
        for parent in task.parents.iter().flatten() {
            draft.connect(&[find(parent)?], &[number], NOWHERE)?;
        }
        for child in task.children.iter().flatten() {
            draft.connect(&[number], &[find(child)?], NOWHERE)?;
        }
    }
    Ok(())
}

/// It lies outside the text, and so has no line.
const NOWHERE: &str = "";

impl Task {
    fn key(&self) -> Option<&str> {
        self.id.as_deref().or(self.name.as_deref())
    }

    fn cost(&self) -> Option<Stated<'static>> {
        let Runtime(amount) = self.runtime_in_seconds.or(self.runtime)?;
        Some(Stated { source: CostSource::Runtime, amount: Ok(amount), written: NOWHERE })
    }
}

fn problem<'text>(error: &serde_json::Error, text: &'text str) -> Problem<'text> {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().take(200).collect();
    let message = match cause.starts_with("the cost") {
        true => cause,
        false => format!("this is not WfCommons JSON: {cause}"),
    };
    Problem { place: text.split('\n').nth(error.line().saturating_sub(1)), message }
}

/// A flaw is reported from within the parser, which knows the line.
impl<'de> Deserialize<'de> for Runtime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Runtime, D::Error> {
        deserializer.deserialize_any(RuntimeVisitor)
    }
}

struct RuntimeVisitor;

impl de::Visitor<'_> for RuntimeVisitor {
    type Value = Runtime;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a cost in seconds")
    }

    fn visit_u64<E: de::Error>(self, seconds: u64) -> Result<Runtime, E> {
        self.visit_f64(seconds as f64)
    }

    fn visit_i64<E: de::Error>(self, seconds: i64) -> Result<Runtime, E> {
        self.visit_f64(seconds as f64)
    }

    fn visit_f64<E: de::Error>(self, seconds: f64) -> Result<Runtime, E> {
        runtime(Amount::new(seconds, Measure::Seconds), &seconds)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Runtime, E> {
        let in_seconds = |it: Amount| Amount::new(it.value_in(Measure::Seconds), Measure::Seconds);
        runtime(Amount::parse(text).and_then(in_seconds), &text)
    }
}

fn runtime<E: de::Error>(
    amount: Result<Amount, Flaw>,
    written: &dyn fmt::Display,
) -> Result<Runtime, E> {
    amount.map(Runtime).map_err(|flaw| {
        E::custom(format!("the cost {} {}", quoted(&written.to_string()), flaw.complaint()))
    })
}
