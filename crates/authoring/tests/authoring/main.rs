//! The real course, and small chapters written to show one thing each.

mod banks_and_pipelines;
mod caches;
mod communication;
mod course;
mod drafts;
mod editing;
mod exercises;
mod mistakes;
mod rendering;
mod tools;
mod worked_numbers;
