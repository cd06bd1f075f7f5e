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

use serde::{Deserialize, Serialize};

use crate::source::Location;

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
    Stealing = 0,
    /// One block for each worker.
    Static = 1,
    /// Chunks of the grain's size, dealt in turn.
    Cyclic = 2,
    /// The same chunks, each taken from a shared counter.
    Chunked = 3,
}

/// libc functions that the back end may call, so the linker always keeps them.
pub mod support {
    /// `void *(void *chain, int size)`: a new heap block at the head of the chain. Its data starts
    /// 16 bytes in. An `alloca` that a thief may run cannot use the thief's stack.
    pub const ALLOCA_PUSH: &str = "__spanlab_alloca_push";
    /// `void (void *chain, void *mark)`: frees the blocks from the head up to `mark`.
    pub const ALLOCA_POP: &str = "__spanlab_alloca_pop";
    /// `void *(void)`: an empty set of reducer views, for a stolen segment.
    pub const VIEWS_NEW: &str = "__spanlab_views_new";
    /// `void (void *right)`: reduces those views into the running segment's, and frees them.
    pub const VIEWS_MERGE: &str = "__spanlab_views_merge";
    /// `void *(void *chain)`: sets the running views aside on the chain, and starts new ones.
    pub const VIEWS_FORK: &str = "__spanlab_views_fork";
    /// `void (void *chain)`: merges the running views with all those on the chain.
    pub const VIEWS_JOIN: &str = "__spanlab_views_join";
    /// These deal out a loop under a [`super::LoopSchedule`]. `libc/src/team.c` describes them.
    pub const TEAM_BEGIN: &str = "__spanlab_team_begin";
    pub const TEAM_LANE: &str = "__spanlab_team_lane";
    pub const TEAM_NEXT: &str = "__spanlab_team_next";
    pub const TEAM_END: &str = "__spanlab_team_end";
    pub const ALL: [&str; 10] = [
        ALLOCA_PUSH,
        ALLOCA_POP,
        VIEWS_NEW,
        VIEWS_MERGE,
        VIEWS_FORK,
        VIEWS_JOIN,
        TEAM_BEGIN,
        TEAM_LANE,
        TEAM_NEXT,
        TEAM_END,
    ];

    /// `void *(void *key, int size, ...)`: the running segment's view of a reducer.
    pub const VIEW: &str = "__spanlab_view";
    /// `int (void)`: answers 0, which the back end changes to 1 in the checked flavour.
    pub const IS_CHECKED: &str = "__spanlab_is_checked";
    /// `__cilkrts_pedigree *(void)`: answers that of `main`. If the program can reach it, the back
    /// end keeps pedigrees, and makes it answer the running strand's.
    pub const PEDIGREE: &str = "__spanlab_pedigree";
    /// The global behind `errno`. Each worker has its own part, so it takes part in no race.
    pub const ERRNO: &str = "__spanlab_errno";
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

/// Sixteen little-endian bytes: `kind | site << 8`, `small`, `large`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub tag: u32,
    pub small: u32,
    pub large: u64,
}

/// The kinds of [`Event`]. In those up to `TICK`, `large` is the count of operations so far on this
/// worker, and `small` the packed location of the last line that ran.
pub mod event {
    /// A child begins. Spawning a function makes no `CALL`.
    pub const SPAWN: u8 = 0;
    /// The child is over, and its continuation is next in serial order.
    pub const CHILD_END: u8 = 1;
    /// A plain call of a function that can spawn, or a `cilk_for`.
    pub const CALL: u8 = 2;
    pub const RETURN: u8 = 3;
    /// May come when the scope has no child to wait for.
    pub const SYNC: u8 = 4;
    /// `wsp_getworkspan` was called.
    pub const MARK: u8 = 5;
    /// `main` returned.
    pub const END: u8 = 6;
    /// Only brings the count up to date; comes before a `call` and a periodic flush.
    pub const TICK: u8 = 7;
    /// `large` is an integer argument of the `SPAWN` or `CALL` just before. At most three.
    pub const ARGUMENT: u8 = 8;
    /// The running strand starts on a `cilk_for` chunk: `small` iterations from number `large`.
    pub const CHUNK: u8 = 9;
    /// `large` is the count of floating-point operations so far. Precedes `MARK`, `END`, flushes.
    pub const FLOPS: u8 = 10;
    /// Likewise, for bytes loaded and stored.
    pub const BYTES: u8 = 11;
    /// The program is about to touch memory at `small`. `large` is the size, with the packed location
    /// in its high half. A site of `n + 1` says that the address was computed from variable `n`'s.
    pub const READ: u8 = 12;
    pub const WRITE: u8 = 13;
    pub const ATOMIC_READ: u8 = 14;
    pub const ATOMIC_WRITE: u8 = 15;
    /// A function that has variables in memory begins.
    pub const ENTER: u8 = 16;
    pub const LEAVE: u8 = 17;
    /// The variable that the site indexes now has `large` bytes at `small`, below all that live.
    pub const VARIABLE: u8 = 18;
    /// The `large` bytes at `small` are about to hold the arguments or result of a new call.
    pub const FRESH: u8 = 19;
    /// In the accesses flavour: the `large` bytes at `small` are a reducer, about to be used.
    pub const VIEW: u8 = 20;
    /// Kinds from here on are libc's notes.
    pub const FIRST_NOTE: u8 = 32;
    /// The heap handed out `small` bytes at address `large`.
    pub const ALLOCATE: u8 = FIRST_NOTE;
    /// The `small` bytes at address `large` were freed.
    pub const FREE: u8 = FIRST_NOTE + 1;
    /// The running strand took the lock at address `large`.
    pub const LOCK: u8 = FIRST_NOTE + 2;
    /// The running strand is about to release the lock at address `large`.
    pub const UNLOCK: u8 = FIRST_NOTE + 3;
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

impl Event {
    pub const SIZE: usize = 16;

    pub fn kind(self) -> u8 {
        self.tag as u8
    }

    pub fn site(self) -> usize {
        (self.tag >> 8) as usize
    }

    pub fn from_bytes(bytes: &[u8; Event::SIZE]) -> Event {
        let bits = u128::from_le_bytes(*bytes);
        Event { tag: bits as u32, small: (bits >> 32) as u32, large: (bits >> 64) as u64 }
    }
}

/// What the parallel and traced flavours add. Each worker has its own instance of the module.
///
/// Imports:
/// - `wants_more() -> i32`: whether this worker's deque shows thieves too few continuations.
/// - `publish(record)`: puts the oldest private continuation at the tail of that deque.
/// - `pop(stack) -> i32`: takes back the newest published one; answers [`parallel::Popped`].
/// - `event(tag, small: i32, large: i64)`, in the traced flavour only.
///
/// Exports:
/// - `attach(worker, stack_limit: i32)` makes the instance that worker. It comes before `start`.
/// - `resume(record, victim, stack) -> views` runs a stolen continuation as far as its sync.
/// - `merge(views, stack)` reduces a finished segment's views into the running segment's.
pub mod parallel {
    /// Each worker has a word of flags, on a cache line of its own.
    pub const fn flags_address(worker: u32) -> u32 {
        FIRST_FLAGS + worker * FLAGS_SPACING
    }

    pub const FIRST_FLAGS: u32 = super::NULL_GUARD;
    pub const FLAGS_SPACING: u32 = 128;
    /// The byte that the worker itself sets, so that its next spawn publishes.
    pub const EAGER_BYTE: u32 = 0;
    /// The byte that a thief sets, so that the victim publishes more. Loops poll it too.
    pub const ASKED_BYTE: u32 = 2;
    /// The byte that makes the worker trap. Loops poll it too.
    pub const STOP_BYTE: u32 = 3;

    /// Room for the private deque, at the low end of the worker's stack. Each entry belongs to a
    /// different live call, and an engine's own stack ends long before 65,536 of them.
    pub const PRIVATE_DEQUE_SIZE: u32 = 65_536 * 4;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Popped {
        /// The worker goes on with the continuation.
        Kept = 0,
        /// If the worker owns the frame, the join is over by now.
        Stolen = 1,
        /// The run was stopped meanwhile.
        Stopped = 2,
    }
}
