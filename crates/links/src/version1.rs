//! Version 1 of the contents, in JSON. People keep links for years, so a field here keeps its name
//! and meaning. A new one needs a default; any other change needs a new version.

use std::collections::BTreeMap;

use models::MAX_WORKERS;
use models::graph::{CostModel, Task};
use models::layout::FoldId;
use models::simulate::Policy;
use protocol::{Program, Schedule, Setup, Size, SourceFile, Subject, TaskGraph};
use serde::{Deserialize, Serialize};

use crate::{Link, Side};

pub fn write(link: &Link) -> Vec<u8> {
    let sides = link.sides.iter().cloned().map(write_side).collect();
    serde_json::to_vec(&Contents { sides }).expect("a link is plain data")
}

pub fn read(json: &[u8]) -> Result<Link, String> {
    let Contents { sides } = serde_json::from_slice(json).map_err(|error| error.to_string())?;
    if !(1..=2).contains(&sides.len()) {
        return Err(format!("it has {} sides, and not one or two", sides.len()));
    }
    Ok(Link { sides: sides.into_iter().map(read_side).collect::<Result<_, _>>()? })
}

#[derive(Serialize, Deserialize)]
struct Contents {
    sides: Vec<WrittenSide>,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct WrittenSide {
    #[serde(skip_serializing_if = "is_default")]
    example: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    files: Vec<File>,
    #[serde(skip_serializing_if = "is_default")]
    graph: Option<Graph>,
    #[serde(skip_serializing_if = "is_default")]
    sliders: BTreeMap<String, i64>,
    #[serde(skip_serializing_if = "is_default")]
    grain: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    arguments: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    timed_arguments: String,
    #[serde(skip_serializing_if = "is_default")]
    stdin: String,
    cost: Cost,
    policy: String,
    workers: u32,
    seed: u64,
    #[serde(skip_serializing_if = "is_default")]
    spawn_cost: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    steal_cost: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    priority: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    full_speed: bool,
    #[serde(skip_serializing_if = "is_default")]
    open_file: usize,
    #[serde(skip_serializing_if = "is_default")]
    chart: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    tool: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    folds: Vec<(u32, u32)>,
    #[serde(skip_serializing_if = "is_default")]
    step: Option<u32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct File {
    name: String,
    text: String,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Graph {
    /// Each task's name and cost.
    tasks: Vec<(String, u64)>,
    edges: Vec<(u32, u32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cost {
    Operations,
    Unit,
}

impl Default for WrittenSide {
    fn default() -> Self {
        WrittenSide {
            example: None,
            files: Vec::new(),
            graph: None,
            sliders: BTreeMap::new(),
            grain: None,
            arguments: Vec::new(),
            timed_arguments: String::new(),
            stdin: String::new(),
            cost: Cost::Operations,
            policy: Policy::StealContinuations.key().into(),
            workers: 4,
            seed: 1,
            spawn_cost: None,
            steal_cost: None,
            priority: Vec::new(),
            full_speed: false,
            open_file: 0,
            chart: None,
            tool: None,
            folds: Vec::new(),
            step: None,
        }
    }
}

pub fn write_side(side: Side) -> WrittenSide {
    let Setup { subject, cost, schedule } = side.setup;
    let (program, graph) = match subject {
        Subject::Program(program) => (program, None),
        // A graph file travels in its lab's settings.
        Subject::File(_) => (Program::default(), None),
        Subject::Graph(TaskGraph { tasks, edges }) => {
            let tasks = tasks.into_iter().map(|task| (task.name, task.cost)).collect();
            (Program::default(), Some(Graph { tasks, edges }))
        }
    };
    WrittenSide {
        example: side.example,
        files: program.files.into_iter().map(|it| File { name: it.name, text: it.text }).collect(),
        graph,
        sliders: program.sliders,
        grain: program.grain,
        arguments: program.arguments,
        timed_arguments: side.timed_arguments,
        stdin: program.stdin,
        cost: match cost {
            CostModel::Operations => Cost::Operations,
            CostModel::Unit => Cost::Unit,
        },
        policy: schedule.policy.key().into(),
        workers: schedule.workers,
        seed: schedule.seed,
        spawn_cost: schedule.spawn_cost,
        steal_cost: schedule.steal_cost,
        priority: schedule.priority,
        full_speed: !side.slow_motion,
        open_file: side.open_file,
        chart: side.chart,
        tool: side.tool,
        folds: side.opened_folds.iter().map(|fold| (fold.first, fold.last)).collect(),
        step: side.step,
    }
}

pub fn read_side(side: WrittenSide) -> Result<Side, String> {
    let WrittenSide { workers, seed, spawn_cost, steal_cost, priority, open_file, .. } = side;
    if !(1..=MAX_WORKERS).contains(&workers) {
        return Err(format!("it asks for {workers} workers, and not 1 to {MAX_WORKERS}"));
    }
    if open_file >= side.files.len().max(1) {
        return Err("it opens a file that it does not hold".into());
    }
    let policy = Policy::from_key(&side.policy)
        .ok_or("it names a policy that this version of Spanlab does not have")?;
    let subject = match (side.graph, side.files.is_empty()) {
        (Some(graph), true) => Subject::Graph(read_graph(graph)?),
        (None, false) => Subject::Program(Program {
            files: side.files.into_iter().map(read_file).collect(),
            sliders: side.sliders,
            grain: side.grain,
            size: Size::Small,
            arguments: side.arguments,
            stdin: side.stdin,
        }),
        _ => return Err("it must hold either files or a task graph".into()),
    };
    let cost = match side.cost {
        Cost::Operations => CostModel::Operations,
        Cost::Unit => CostModel::Unit,
    };
    let schedule = Schedule { policy, workers, seed, spawn_cost, steal_cost, priority };
    Ok(Side {
        setup: Setup { subject, cost, schedule },
        example: side.example,
        timed_arguments: side.timed_arguments,
        slow_motion: !side.full_speed,
        open_file,
        chart: side.chart,
        tool: side.tool,
        opened_folds: side.folds.into_iter().map(|(first, last)| FoldId { first, last }).collect(),
        step: side.step,
    })
}

fn read_file(File { name, text }: File) -> SourceFile {
    SourceFile { name, text }
}

fn read_graph(Graph { tasks, edges }: Graph) -> Result<TaskGraph, String> {
    if edges.iter().any(|&(from, to)| from.max(to) as usize >= tasks.len()) {
        return Err("an edge of its graph names a task that is not there".into());
    }
    let tasks = tasks.into_iter().map(|(name, cost)| Task { name, cost }).collect();
    Ok(TaskGraph { tasks, edges })
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
