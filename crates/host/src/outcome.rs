//! How a run ends.

use compiler::abi::FaultKind;
use compiler::source::Location;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// `main` returned this status, or `exit` was called with it.
    Exited(i32),
    /// A check failed, or the engine trapped.
    Fault(Fault),
    /// The observer or [`crate::Host::halt`] ended the run.
    Halted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In plain words, starting in lower case.
    pub message: String,
    /// [`Location::NONE`] if it is not known, as after most traps.
    pub location: Location,
}

/// Why the engine abandoned a call into the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trap {
    CallStackExhausted,
    OutOfBounds,
    UnalignedAtomic,
    DivisionByZero,
    DivisionOverflow,
    BadFunctionPointer,
    Unreachable,
    /// The engine's own words.
    Other(String),
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), location: Location::NONE }
    }

    pub(crate) fn null_pointer() -> Fault {
        Fault::new("null pointer: the program read or wrote through a pointer that is NULL")
    }

    /// `kind` is a [`FaultKind`].
    pub(crate) fn from_kind(kind: i64) -> Fault {
        match kind {
            _ if kind == FaultKind::StackOverflow as i64 => Fault::new(
                "stack overflow: runaway recursion, or local arrays too large for the stack",
            ),
            _ if kind == FaultKind::DivisionByZero as i64 => Trap::DivisionByZero.into(),
            _ if kind == FaultKind::NullPointer as i64 => Fault::null_pointer(),
            _ => Trap::Unreachable.into(),
        }
    }
}

impl From<Fault> for Outcome {
    fn from(fault: Fault) -> Outcome {
        Outcome::Fault(fault)
    }
}

impl From<Trap> for Fault {
    fn from(trap: Trap) -> Fault {
        Fault::new(match trap {
            Trap::CallStackExhausted => {
                "runaway recursion: calls are nested too deeply; is a base case missing?"
            }
            Trap::OutOfBounds => "wild pointer: the program reached outside its memory",
            Trap::UnalignedAtomic => "an atomic operation used a misaligned address",
            Trap::DivisionByZero => "division by zero",
            Trap::DivisionOverflow => "overflow: the most negative integer was divided by -1",
            Trap::BadFunctionPointer => {
                "bad function pointer: it is NULL, or points to a function of another type"
            }
            Trap::Unreachable => "the program reached code that should never run",
            Trap::Other(message) => return Fault::new(format!("the program failed: {message}")),
        })
    }
}
