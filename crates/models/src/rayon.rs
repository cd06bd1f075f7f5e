//! The settings of the lab that races Spanlab's runtime against Rayon. It measures, so it has no model.

use crate::knobs::{Kind, Knob};
use crate::topics::Topic;

/// The names of the files in `bench/kernels`, each with a title.
pub const KERNELS: &[(&str, &str)] = &[
    ("fib", "Fibonacci"),
    ("nqueens", "N queens"),
    ("tree_sum", "Tree sum"),
    ("tree_search", "Unbalanced tree search"),
    ("fine_loop", "Loop at grain 1"),
    ("quicksort", "Quicksort"),
    ("merge_sort", "Merge sort"),
    ("matmul", "Blocked matrix multiply"),
    ("heat", "Heat stencil"),
    ("skewed_loop", "Skewed loop"),
];
/// This many of the first kernels have no cut-off.
pub const FINE_GRAINED: usize = 5;

const WORKERS: &[(&str, &str)] =
    &[("cores", "One for each core"), ("1", "1"), ("2", "2"), ("4", "4"), ("8", "8"), ("16", "16")];

pub const TOPIC: Topic = Topic {
    id: "rayon",
    title: "Against Rayon",
    summary: "Race Spanlab’s runtime against Rayon, Rust’s work-stealing library, on your own device.",
    chapter: "",
    knobs: &[
        Knob::new("workers", "Workers", "cores", Kind::Choice(WORKERS)),
        Knob::new("repeats", "Runs of each", "3", Kind::Whole(1, 9))
            .help("Two more rounds come first, to warm up."),
        Knob::new("kernel", "Kernel", "fib", Kind::Choice(KERNELS)),
    ],
    views: &["race"],
};
