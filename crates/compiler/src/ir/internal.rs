//! Operations that exist only inside the back end.

use super::{Scalar, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Internal {
    /// () -> value
    Get(State),
    /// (value)
    Set(State),
    /// A call of an import, with its arguments.
    Import(Import),
    /// (condition, function, arguments...): a rare call that does not split its block. The function
    /// has no frame and no result.
    CallIf,
    /// The same, of a function that never returns. An engine need keep no value alive across it.
    LeaveIf,
    /// Opens a block that is seldom reached.
    Unlikely,
    /// (base) -> a vector with the number at that offset from it in every lane.
    LoadSplat(Scalar, u32),
    /// Copies the static data into memory.
    WriteData,
}

/// What each worker keeps in WebAssembly globals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    StackLimit,
    Worker,
    Views,
    /// The running strand's; null in `main`'s own frame.
    Pedigree,
    /// The address of this worker's flags.
    Flags,
    /// Where the next entry of the private deque goes.
    Tail,
    /// The oldest entry that thieves cannot see yet.
    Split,
    /// Where the next event goes.
    Cursor,
    /// The packed location of the last line that ran.
    Line,
    Operations,
    Flops,
    Bytes,
    /// The count of operations at which the host next gets a say.
    NextTick,
}

/// The imports that [`crate::abi`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Import {
    Call,
    Math,
    WantsMore,
    Publish,
    Pop,
    Event,
}

impl State {
    pub const ALL: [State; 13] = [
        State::StackLimit,
        State::Worker,
        State::Views,
        State::Pedigree,
        State::Flags,
        State::Tail,
        State::Split,
        State::Cursor,
        State::Line,
        State::Operations,
        State::Flops,
        State::Bytes,
        State::NextTick,
    ];

    pub fn ty(self) -> Type {
        match self {
            State::Operations | State::Flops | State::Bytes | State::NextTick => Type::I64,
            _ => Type::I32,
        }
    }
}

impl Import {
    /// In the order of their function indices. Each flavour imports a prefix.
    pub const ALL: [Import; 6] = [
        Import::Call,
        Import::Math,
        Import::WantsMore,
        Import::Publish,
        Import::Pop,
        Import::Event,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Import::Call => "call",
            Import::Math => "math",
            Import::WantsMore => "wants_more",
            Import::Publish => "publish",
            Import::Pop => "pop",
            Import::Event => "event",
        }
    }

    pub fn signature(self) -> (&'static [Type], Option<Type>) {
        use Type::{F64, I32, I64};
        match self {
            Import::Call => (&[I32, I64, I64, I64, I64], Some(I64)),
            Import::Math => (&[I32, F64, F64], Some(F64)),
            Import::WantsMore => (&[], Some(I32)),
            Import::Publish => (&[I32], None),
            Import::Pop => (&[I32], Some(I32)),
            Import::Event => (&[I32, I32, I64], None),
        }
    }
}
