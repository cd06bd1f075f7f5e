//! From an author's keys to a setup.

use models::graph::CostModel;
use models::simulate::Policy;
use protocol::course::Pane;
use protocol::{Program, Setup, Subject};

use super::scope::whole;
use super::source::FigureSource;
use super::{Examination, Flaw, Scope, Text, task_graph};

pub(super) const GRAIN: &str = "GRAIN";
const DEFAULT_WORKERS: u32 = 4;

/// Later layers override earlier ones. `None` if none names a program or a graph.
pub(super) fn pane(layers: &[&FigureSource], scope: &Scope) -> Result<Option<Pane>, Flaw> {
    let Some(with_subject) = layers.iter().rfind(|layer| layer.subject_count() > 0) else {
        return Ok(None);
    };
    let example = with_subject.example.as_ref().map(|id| id.text.clone());
    let mut pane = Pane { label: String::new(), example, setup: subject(with_subject, scope)? };
    for layer in layers {
        apply(layer, &mut pane.setup, scope)?;
        if let Some(label) = &layer.label {
            pane.label = scope.plain(label)?;
        }
    }
    Ok(Some(pane))
}

/// Makes every change that the layer asks for, but not of subject.
pub(super) fn apply(layer: &FigureSource, setup: &mut Setup, scope: &Scope) -> Result<(), Flaw> {
    let settings = [
        ("P", &layer.workers),
        ("cost", &layer.cost),
        ("policy", &layer.policy),
        ("seed", &layer.seed),
        ("spawn_cost", &layer.spawn_cost),
        ("steal_cost", &layer.steal_cost),
    ];
    let settings = settings.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    let sliders = layer.sliders.iter().map(|(name, value)| (name.as_str(), value));
    for (name, value) in settings.chain(sliders) {
        change(setup, name, &value.text, scope).map_err(|message| value.flaw(message))?;
    }
    match (&mut setup.subject, &layer.priority) {
        (Subject::Graph(graph), Some(priority)) => {
            let names = scope.plain(priority)?;
            setup.schedule.priority =
                task_graph::find_tasks(graph, &names).map_err(|message| priority.flaw(message))?;
        }
        (Subject::Graph(_) | Subject::File(_), None) => {}
        (Subject::Program(_) | Subject::File(_), Some(priority)) => {
            return Err(priority.flaw("a priority list needs a task graph"));
        }
        (Subject::Program(program), None) => {
            program.arguments = layer.arguments.clone().unwrap_or(program.arguments.clone());
            program.stdin = layer.stdin.clone().unwrap_or(program.stdin.clone());
        }
    }
    Ok(())
}

/// The value is a word for `policy` and `cost`, and an expression for anything else.
pub(super) fn change(
    setup: &mut Setup,
    name: &str,
    value: &str,
    scope: &Scope,
) -> Result<(), String> {
    let number = || scope.evaluate(value);
    match (name, &mut setup.subject) {
        ("policy", _) => setup.schedule.policy = policy(value)?,
        ("cost", _) => setup.cost = cost_model(value)?,
        ("P", _) => setup.schedule.workers = whole(number()?)?,
        ("seed", _) => setup.schedule.seed = whole(number()?)?,
        ("spawn_cost", _) => setup.schedule.spawn_cost = Some(whole(number()?)?),
        ("steal_cost", _) => setup.schedule.steal_cost = Some(whole(number()?)?),
        (GRAIN, Subject::Program(program)) => program.grain = Some(whole(number()?)?),
        (_, Subject::Program(program)) => {
            program.sliders.insert(name.to_owned(), whole(number()?)?);
        }
        (_, Subject::Graph(_) | Subject::File(_)) => {
            return Err(format!("a task graph has no slider `{name}`"));
        }
    }
    Ok(())
}

/// The engine forgives a reader's setting that cannot take effect. An author's is a mistake.
pub(super) fn check_against(setup: &Setup, examination: &Examination) -> Result<(), String> {
    let policy = setup.schedule.policy;
    if let Some(obstacle) = policy.obstacle(&examination.graph) {
        return Err(format!("the policy `{}` does not apply: {obstacle}", policy.key()));
    }
    let Some(program) = setup.program() else { return Ok(()) };
    if program.grain.is_some() && examination.report.grain.is_none() {
        return Err("the program ignores GRAIN".to_owned());
    }
    let grain = program.grain.filter(|_| examination.slider(GRAIN).is_some());
    let sliders = program.sliders.iter().map(|(name, &value)| (name.as_str(), value));
    for (name, value) in sliders.chain(grain.map(|grain| (GRAIN, grain as i64))) {
        let slider = examination
            .slider(name)
            .ok_or_else(|| format!("the program has no slider `{name}`"))?;
        if slider.value != value {
            return Err(format!("{name} goes from {} to {}, not {value}", slider.min, slider.max));
        }
    }
    Ok(())
}

pub(super) fn policy(key: &str) -> Result<Policy, String> {
    Policy::from_key(key).ok_or_else(|| {
        format!("`{key}` is none of the policies {}", Policy::ALL.map(Policy::key).join(", "))
    })
}

pub(super) fn program_text<'a>(name: &Text, scope: &Scope<'a>) -> Result<&'a str, Flaw> {
    let missing = || name.flaw(format!("there is no `{}` beside the chapter", name.text));
    scope.files.get(&name.text).map(String::as_str).ok_or_else(missing)
}

fn subject(layer: &FigureSource, scope: &Scope) -> Result<Setup, Flaw> {
    let new = |subject| Setup::new(subject, CostModel::Operations, DEFAULT_WORKERS);
    let graph = match (&layer.example, &layer.program, &layer.graph, &layer.random_graph) {
        (Some(id), None, None, None) => {
            let unknown = || id.flaw(format!("there is no example `{}`", id.text));
            return Ok(crate::example(&id.text).ok_or_else(unknown)?.setup());
        }
        (None, Some(name), None, None) => {
            return Ok(new(Subject::Program(Program::new(&name.text, program_text(name, scope)?))));
        }
        (None, None, Some(text), None) => {
            task_graph::parse(&scope.plain(text)?).map_err(|message| text.flaw(message))?
        }
        (None, None, None, Some(shape)) => task_graph::random(shape, scope)?,
        _ => return Err("give one of `example`, `program`, `graph` and `random_graph`".into()),
    };
    let mut setup = new(Subject::Graph(graph));
    setup.schedule.policy = Policy::List;
    Ok(setup)
}

fn cost_model(word: &str) -> Result<CostModel, String> {
    match word {
        "unit" => Ok(CostModel::Unit),
        "operations" => Ok(CostModel::Operations),
        _ => Err(format!("the cost is `unit` or `operations`, not `{word}`")),
    }
}
