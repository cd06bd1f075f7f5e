//! What a live figure shows, and what the reader can change in it.

use models::simulate::Policy;
use serde::{Deserialize, Serialize};

use super::Html;
use crate::{Setup, TopicState};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Unique within the chapter. An exercise's figure has the exercise's id.
    pub id: String,
    /// A few plain words. It may be empty in an exercise.
    pub title: String,
    /// Inline markup. It may be empty in an exercise.
    pub caption: Html,
    pub kind: FigureKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FigureKind {
    Run(RunFigure),
    Law(Law),
    Topic(Box<TopicFigure>),
}

/// Some of a topic lab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopicFigure {
    pub state: TopicState,
    /// Of `Topic::views`.
    pub views: Vec<String>,
    /// The names of the knobs that the reader gets.
    pub controls: Vec<String>,
    /// Where its stepper starts. One past the end shows the end.
    pub step: u32,
}

/// A program or a task graph, simulated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunFigure {
    /// One, or two side by side on one clock.
    pub panes: Vec<Pane>,
    /// Each pane shows all of them.
    pub views: Vec<FigureView>,
    /// Each acts on every pane that has such a setting.
    pub controls: Vec<Control>,
    /// The first pane's position at the start. One past the end shows the end.
    pub step: u32,
    /// Whether the graph marks its critical path.
    pub critical_path: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pane {
    /// Empty for a lone pane.
    pub label: String,
    /// The Lab's example, if the program is one.
    pub example: Option<String>,
    pub setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FigureView {
    Source,
    Output,
    Graph,
    /// What each worker runs, and its deque.
    Workers,
    Timeline,
    /// The buttons, the scrubber and the narration.
    Player,
    /// Work, span, parallelism, T_P, speedup and steals.
    Metrics,
    SpeedupChart,
    ParallelismChart,
    GrainChart,
    AmdahlChart,
    RooflineChart,
    /// The race detector's verdict and reports.
    Races,
    /// The graph and the player open on the first race, in the other order.
    OtherOrder,
    /// Work, span and parallelism, plain and burdened, for each region.
    Scalability,
    /// Each line's share of the work and of the span.
    Lines,
    /// The compiler's stages.
    Ir,
    /// What the program prints if every continuation is stolen, and so has its own reducer views.
    StolenOutput,
    /// A button that times the program on this device, or both programs of a pair.
    Timing,
    /// A loop's iterations, grouped by the view of a reducer that each would update.
    ReducerViews,
}

impl FigureView {
    /// Whether it has nothing to show for a task graph.
    pub fn needs_program(self) -> bool {
        use FigureView::*;
        match self {
            Source | Output | GrainChart | RooflineChart | Timing => true,
            Races | OtherOrder | Scalability | Lines | Ir | StolenOutput | ReducerViews => true,
            Graph | Workers | Timeline | Player | Metrics => false,
            SpeedupChart | ParallelismChart | AmdahlChart => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Workers {
        min: u32,
        max: u32,
    },
    /// Without a range it has the program's own.
    Grain {
        range: Option<(u64, u64)>,
    },
    Slider {
        name: String,
        range: Option<(i64, i64)>,
    },
    Policy(Vec<Policy>),
    Seed,
    Cost,
    SpawnCost {
        max: u32,
    },
    StealCost {
        max: u32,
    },
}

/// A formula with sliders of its own, which start at these values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Law {
    Amdahl {
        serial_fraction: f64,
        overhead: f64,
        workers: u32,
    },
    /// The scaled speedup, beside Amdahl's for the same fraction.
    Gustafson {
        serial_fraction: f64,
        workers: u32,
    },
    /// The serial fraction that explains each speedup, against P.
    KarpFlatt(Vec<SpeedupSeries>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedupSeries {
    pub label: String,
    /// Pairs of workers and speedup.
    pub points: Vec<(u32, f64)>,
}
