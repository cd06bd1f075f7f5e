//! What to look at, and how to schedule it.

use std::collections::BTreeMap;

use models::StrandId;
use models::graph::{CostModel, Task};
use models::simulate::{Policy, Settings};
use serde::{Deserialize, Serialize};

use crate::Text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub subject: Subject,
    pub cost: CostModel,
    pub schedule: Schedule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Program(Program),
    Graph(TaskGraph),
    /// A graph in any format that `formats::graph` reads. Only the engine reads it.
    File(Text),
}

/// A program and its input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    pub files: Vec<SourceFile>,
    /// Sliders that were moved, by name. A name that the files have no slider for is ignored.
    pub sliders: BTreeMap<String, i64>,
    /// `None` leaves `GRAIN` as the files define it, and `cilk_for` with OpenCilk's default.
    pub grain: Option<u64>,
    pub size: Size,
    /// `argv[1]` and on.
    pub arguments: Vec<String>,
    pub stdin: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Size {
    /// For drawing: the sliders as they stand.
    #[default]
    Small,
    /// For timing: each slider that has a large value takes it, the grain's included.
    Large,
    /// For timing other grains: as `Large`, but the grain is the program's, whatever its range.
    LargeWithGrain,
}

/// Edges index the tasks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskGraph {
    pub tasks: Vec<Task>,
    pub edges: Vec<(StrandId, StrandId)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// One that does not suit the graph gives way to the default; the reply says which was used.
    pub policy: Policy,
    pub workers: u32,
    pub seed: u64,
    /// `None` takes the value of [`Setup::default_overheads`].
    pub spawn_cost: Option<u32>,
    pub steal_cost: Option<u32>,
    /// For [`Policy::List`]: the strands that come first.
    pub priority: Vec<StrandId>,
}

/// What the simulator charges, in the graph's cost units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overheads {
    pub spawn: u32,
    pub steal: u32,
}

impl Setup {
    pub fn new(subject: Subject, cost: CostModel, workers: u32) -> Setup {
        Setup { subject, cost, schedule: Schedule::new(workers) }
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.subject {
            Subject::Program(program) => Some(program),
            Subject::Graph(_) | Subject::File(_) => None,
        }
    }

    pub fn default_overheads(&self) -> Overheads {
        match self.subject {
            Subject::Program(_) => Overheads::default_for(self.cost),
            Subject::Graph(_) | Subject::File(_) => Overheads::FREE,
        }
    }

    /// Overheads that were chosen under unit cost go back to their defaults.
    pub fn switch_to_operations(&mut self) {
        if std::mem::replace(&mut self.cost, CostModel::Operations) == CostModel::Unit {
            (self.schedule.spawn_cost, self.schedule.steal_cost) = (None, None);
        }
    }

    /// The schedule with its defaults filled in.
    pub fn settings(&self) -> Settings {
        let (schedule, defaults) = (&self.schedule, self.default_overheads());
        Settings {
            policy: schedule.policy,
            workers: schedule.workers,
            seed: schedule.seed,
            spawn_cost: schedule.spawn_cost.unwrap_or(defaults.spawn),
            steal_cost: schedule.steal_cost.unwrap_or(defaults.steal),
            priority: schedule.priority.clone(),
        }
    }
}

impl Program {
    /// One file, with its sliders as written and no input.
    pub fn new(name: &str, text: &str) -> Program {
        let file = SourceFile { name: name.to_owned(), text: text.to_owned() };
        Program { files: vec![file], ..Program::default() }
    }
}

impl Schedule {
    pub fn new(workers: u32) -> Schedule {
        Schedule {
            policy: Policy::default(),
            workers,
            seed: 1,
            spawn_cost: None,
            steal_cost: None,
            priority: Vec::new(),
        }
    }
}

impl Overheads {
    pub const FREE: Overheads = Overheads { spawn: 0, steal: 0 };

    /// Unit cost is the textbook's model, where scheduling is free. In operations, a spawn costs
    /// about as much as a call or two. A real steal costs thousands, but at that price nothing
    /// small enough to draw would ever be worth stealing.
    pub fn default_for(cost: CostModel) -> Overheads {
        match cost {
            CostModel::Unit => Overheads::FREE,
            CostModel::Operations => Overheads { spawn: 20, steal: 50 },
        }
    }
}
