//! How the embedder follows a run, and ends it.

use compiler::abi::Event;

/// Each worker passes its own observer to [`crate::Host::call`]. `()` observes nothing.
pub trait Observer {
    /// The next events of an instrumented run.
    fn events(&mut self, _events: &[Event]) {}

    /// Asked after every service, flushes included, and while the program sleeps.
    fn should_halt(&mut self) -> bool {
        false
    }

    /// Answers `wsp_getworkspan`. In an instrumented run, its `MARK` has already been delivered.
    fn work_span(&mut self) -> WorkSpan {
        WorkSpan::default()
    }

    /// The program called `wsp_dump`.
    fn dump(&mut self, _tag: &str, _measure: WorkSpan) {}

    /// A service read or wrote the program's memory, on behalf of the running strand.
    fn access(&mut self, _access: Access) {}
}

impl Observer for () {}

/// Cilkscale's `wsp_t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WorkSpan {
    pub work: i64,
    pub span: i64,
    pub burdened_span: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u32,
    pub size: u32,
    pub is_write: bool,
}
