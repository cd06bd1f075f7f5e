//! Requests and replies between page and engine.
