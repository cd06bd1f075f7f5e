//! The engine, which runs in workers only.
