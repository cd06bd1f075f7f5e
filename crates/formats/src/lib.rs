//! Reads and writes outside formats. It does no I/O: text goes in and out.

pub mod cilkscale;
pub mod lackey;
pub mod table;
pub mod timings;
