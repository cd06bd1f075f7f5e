//! The pictures: task graph, workers, timeline, player and charts.
//!
//! They take signals and callbacks, know no page, and fill the box that they are given, so any
//! number of them can share a page. The figures of one trace share a [`Playback`] and a [`Focus`].

mod canvas;
mod chart;
pub mod cycle_grid;
mod focus;

mod graph;
mod player;
mod timeline;
mod workers;

pub use canvas::{Brush, Palette, Surface, distance, towards, use_palette, worker_class};
pub use chart::{
    AmdahlChart, ChartView, GrainChart, GustafsonChart, KarpFlattChart, ParallelismChart,
    SpeedupChart, choice,
};
pub use charts::gallery::MeasuredTime;
pub use focus::Focus;
pub use graph::{Flag, TaskGraph};
pub use player::{Narration, Playback, Player, PlayerControls, Stepper, StepperBar};
pub use timeline::{PlainRows, PlainTimeline, Timeline};
pub use workers::WorkerPanel;
