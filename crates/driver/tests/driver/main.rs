//! Requests answered by a driver on the interpreter, as the page would send them.

mod caches;
mod descriptions;
mod examples;
mod graph_files;
mod ir;
mod lab;
mod limits;
mod measured;
mod other_order;
mod pasted;
mod pictures;
mod races;
mod random_programs;
mod random_races;
mod roofline;
mod scalability;
mod self_tests;
mod sweeps;
