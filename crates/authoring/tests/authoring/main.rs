//! The real course, and small chapters written to show one thing each.

mod course;
mod drafts;
mod editing;
mod exercises;
mod mistakes;
mod rendering;
mod tools;
mod worked_numbers;
