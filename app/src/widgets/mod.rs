//! Controls that know nothing about programs or schedules.

mod icon;
mod popover;
mod slider;
mod tabs;

pub use icon::{Glyph, Icon};
pub use popover::Popover;
pub use slider::Slider;
pub use tabs::{Tab, TabPanel, Tabs};
