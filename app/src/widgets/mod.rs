//! Controls that know nothing about programs or schedules.

mod code;
mod drops;
mod heading;
mod icon;
mod keys;
mod metric;
pub mod notice;
mod picker;
mod popover;
mod sight;
mod slider;
mod tabs;
mod turns;

pub use code::with_code;
pub use drops::accept_drops;
pub use heading::heading;
pub use icon::{Glyph, Icon};
pub use keys::is_modified;
pub use metric::metric;
pub use picker::FilePicker;
pub use popover::Popover;
pub use sight::{on_resize, track_nearness, unhurried_out_of_sight};
pub use slider::Slider;
pub use tabs::{Tab, TabPanel, Tabs};
pub use turns::{in_batches, in_turn, next_turn, on_turn, take_turn};
