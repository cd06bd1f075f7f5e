//! The Roofline of a program, for the Lab and the chapters.
//!
//! A ring is the program at its drawn size, on the roof that limits it. A diamond is a real run at
//! the timed size, with the FLOPs and the bytes of that size.

mod entries;
mod study;
mod table;
mod trials;
mod view;
mod workloads;

pub use self::view::ProgramRoofline;
pub use self::workloads::Workloads;
