//! Charts as plain data, and one renderer that draws them on any plotters back end.
//!
//! [`gallery`] turns the engine's replies into a [`Chart`]; a [`Plot`] fits that to a box; and
//! [`render`] draws it. Nothing here knows the DOM, so all of it is tested natively.

mod chart;
pub mod gallery;
pub mod number;
mod plot;
mod render;
mod ruler;
mod table;
mod time_unit;

pub use chart::{Axis, Chart, Marker, Point, Scale, Series, Shape, Weight};
pub use models::Provenance;
pub use plot::Plot;
pub use render::{Colour, Drawn, Sheet, Theme, render};
pub use ruler::Ruler;
pub use time_unit::TimeUnit;
