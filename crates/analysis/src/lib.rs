//! Turns an instrumented run's events into a graph and its totals.
