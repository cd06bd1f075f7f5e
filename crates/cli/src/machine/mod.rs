//! The engines that run programs.

mod native;
mod tiered;

pub use native::{Native, with_room_for_calls};
pub use tiered::Tiered;
