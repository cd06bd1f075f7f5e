//! What a compiled program and whatever runs it agree on.
//!
//! Imports, all from `env`:
//! - `memory`: shared, with a maximum, if [`Flavour::has_shared_memory`].
//! - `call(service: i32, a, b, c, d: i64) -> i64`. An answer of [`HALT`] makes the program trap.
//! - `math(function: i32, x, y: f64) -> f64`
//!
//! Exports:
//! - `init()` writes the static data into zeroed memory.
//! - `start(stack_top, stack_limit, argc, argv: i32) -> i32` runs `main`. The stack grows down.
//! - `flush()`, when instrumented, delivers the events that a trap left in the buffer.
//!
//! The parallel and traced flavours have more of each, for the scheduler: see [`parallel`].

pub mod event;
pub mod parallel;
pub mod support;

use serde::{Deserialize, Serialize};

use crate::source::Location;

pub use event::Event;

/// Nothing lives below this address, so an access there went through a null pointer.
pub const NULL_GUARD: u32 = 4096;
/// Where an instrumented program collects events between flushes.
pub const EVENT_BUFFER: u32 = 64 * 1024;
pub const EVENT_BUFFER_SIZE: u32 = 64 * 1024;
/// Globals lie from here to [`Image::static_end`]. The rest is the host's, for stacks and heap.
pub const STATIC_START: u32 = EVENT_BUFFER + EVENT_BUFFER_SIZE;
/// The sizes that a program's memory can be given.
pub const MEMORY_MEBIBYTES: std::ops::RangeInclusive<u32> = 16..=2048;
/// The answer to a `call` that ends the program.
pub const HALT: i64 = i64::MIN;

/// The services that generated code asks for by itself. libc's own start at `FIRST_LIBRARY`.
pub mod service {
    /// `a` bytes of events are in the buffer. Sent when it is full, before any other `call`, at
    /// the end, and every few million operations, so that an endless loop can be halted.
    pub const FLUSH: i32 = 0;
    /// `a` is a [`super::FaultKind`] and `b` a packed location. The program traps next.
    pub const FAULT: i32 = 1;
    /// Answers the number of workers, for the default grain.
    pub const WORKERS: i32 = 2;
    pub const FIRST_LIBRARY: i32 = 16;
}

/// How the parallel flavour shares out a `cilk_for`. Without stealing, one loop at a time has all
/// the workers, and a loop that starts meanwhile runs serially.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LoopSchedule {
    #[default]
    Stealing,
    /// One block for each worker.
    Static,
    /// Chunks of the grain's size, dealt in turn.
    Cyclic,
    /// The same chunks, each taken from a shared counter.
    Chunked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Flavour {
    /// The keywords elided.
    Serial,
    /// The same, for the shared memory of real workers, so that both are timed alike.
    SharedSerial,
    /// The keywords elided, and a null pointer or a division by zero caught with its line.
    Guarded,
    /// For the work-stealing runtime.
    Parallel,
    /// Runs serially, and writes events into the buffer.
    Instrumented,
    /// Instrumented, with a `TICK` after each line.
    Profiled,
    /// Instrumented, and reports variables and accesses too. Every loop has grain 1, objects have
    /// room between them, and reducers act as if every continuation were stolen.
    Checked,
    /// Parallel, and hands each event to the runtime.
    Traced,
    /// Instrumented, and reports variables and accesses too, with the grain and the layout of a real
    /// run. An access's site numbers the load or store in the code.
    Accesses,
}

/// A compiled program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Image {
    pub wasm: Vec<u8>,
    pub flavour: Flavour,
    pub static_end: u32,
    /// The bytes of memory that the program asks for, if it does.
    pub memory_limit: Option<u32>,
    /// What [`Event::site`] indexes.
    pub sites: Vec<Site>,
    /// If the flavour reports accesses: the globals in order of address, and then the locals.
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    /// Empty for a literal, a temporary, a VLA or an `alloca`.
    pub name: String,
    /// Unknown for one of libc's.
    pub location: Location,
    /// For a global, its address and size.
    pub place: Option<(u32, u32)>,
    pub shape: Shape,
}

/// The sizes in bytes of `a[0][0]` and `a[0]` for a matrix. A plain array has only an element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub element: u32,
    pub row: u32,
}

/// A place in the source where a strand ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// The function that is spawned or called, or a description such as `cilk_for`.
    pub name: String,
    pub location: Location,
    /// Where the child or callee begins.
    pub entry: Location,
    /// A sync waits for the running frame's spawns that have the same scope.
    pub scope: u32,
    /// The call is a whole `cilk_for`, or the spawn is half of a range. Its two arguments are the
    /// range of iterations.
    pub is_loop: bool,
}

/// Faults that generated code finds by itself. All but the first are checked only when instrumented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    StackOverflow = 0,
    DivisionByZero = 1,
    /// An access below [`STATIC_START`].
    NullPointer = 2,
}

impl Flavour {
    pub fn is_serial(self) -> bool {
        matches!(self, Flavour::Serial | Flavour::SharedSerial | Flavour::Guarded)
    }

    pub fn has_shared_memory(self) -> bool {
        self == Flavour::SharedSerial || self.is_parallel()
    }

    pub fn is_parallel(self) -> bool {
        matches!(self, Flavour::Parallel | Flavour::Traced)
    }

    pub fn has_events(self) -> bool {
        self == Flavour::Traced || self.is_instrumented()
    }

    /// Whether it writes its events into the buffer.
    pub fn is_instrumented(self) -> bool {
        matches!(self, Flavour::Instrumented | Flavour::Profiled) || self.reports_accesses()
    }

    pub fn reports_accesses(self) -> bool {
        matches!(self, Flavour::Checked | Flavour::Accesses)
    }
}
