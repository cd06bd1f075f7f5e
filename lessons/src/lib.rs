//! Example programs and their self-tests.
