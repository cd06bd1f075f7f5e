//! Answers a request by calling the other crates.
