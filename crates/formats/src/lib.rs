//! Reads and writes outside formats. It does no I/O: text goes in and out.

pub mod chrome_trace;
pub mod cilkscale;
pub mod graph;
pub mod lackey;
mod lackey_line;
pub mod machine;
pub mod table;
pub mod timings;
