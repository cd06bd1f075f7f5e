//! How every engine enters a program.

use compiler::abi::Flavour;

/// The arguments of the export `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub stack_top: u32,
    pub stack_limit: u32,
    pub argc: u32,
    pub argv: u32,
}

impl Start {
    /// Runs `main` on one worker. `call` calls an export by name, and answers its result, or 0 if
    /// it has none.
    pub fn run<Error>(
        self,
        flavour: Flavour,
        mut call: impl FnMut(&str, &[u32]) -> Result<i32, Error>,
    ) -> Result<i32, Error> {
        call("init", &[])?;
        let status = call("start", &[self.stack_top, self.stack_limit, self.argc, self.argv]);
        if status.is_err() && flavour.is_instrumented() {
            // Delivers the events up to the trap. If this traps too, the first cause stands.
            let _ = call("flush", &[]);
        }
        status
    }
}
