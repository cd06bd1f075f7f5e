//! The machine profile: keeping it, measuring it, and the page that shows it.

mod files;
mod page;
mod probing;
mod store;
mod tables;

pub use self::page::{MachinePage, profile_menu};
pub use self::probing::measure_button;
pub use self::store::{Machine, provide_machine, use_machine};
