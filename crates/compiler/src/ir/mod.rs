//! The intermediate representation: a control-flow graph with Tapir's `detach`, `reattach` and
//! `sync`.
//!
//! Registers are typed and may be assigned more than once. The front end gives every C variable a
//! [`Slot`]; the back end turns into registers those that can be.
//!
//! A pointer is an `I32` in a register and 8 bytes in memory. Integers narrower than `int` are
//! `I32`s, always properly extended. A struct or union is handled by its address: as an argument it
//! is copied to a scratch slot, and as a result it goes through a pointer that is passed first. The
//! variable arguments of a call lie in a scratch slot, each rounded up to 8 bytes, whose address is
//! passed last.

mod instruction;
mod internal;
mod print;
mod vector;
mod visit;

pub use instruction::*;
pub use internal::*;
pub use print::PrintedLine;
pub use vector::*;

use crate::abi::Shape;
use crate::source::{Location, Span};

macro_rules! index_types {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

index_types! {
    FunctionId,
    GlobalId,
    BlockId,
    SlotId,
    Reg,
    /// The function's own code (0), a spawned child, or the body of a `cilk_for`.
    TaskId,
    /// A set of spawns that are synced together: a `cilk_scope`, or the implicit scope of a task.
    /// Unique within a function, and never shared between tasks.
    ScopeId,
}

/// A translation unit, or after linking a whole program.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// Linking turns them into calls, and leaves none.
    pub hooks: Vec<(Hook, FunctionId)>,
    /// In bytes, from `#pragma spanlab memory`.
    pub memory_limit: Option<u32>,
}

/// Makes a function a `constructor` or a `destructor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hook {
    pub runs_at_exit: bool,
    /// The lowest runs first before `main`, and last after it.
    pub priority: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Declared here and defined elsewhere. Linking leaves none.
    Imported,
    /// Defined here, for every unit.
    Exported,
    /// `static`, `inline` or unnamed.
    Private,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub linkage: Linkage,
    /// Its definition or, if imported, its first use.
    pub span: Span,
    pub size: u32,
    pub align: u32,
    pub shape: Shape,
    /// No read of it may be moved out of a loop.
    pub is_volatile: bool,
    /// The first bytes; the rest are zero.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

/// An 8-byte pointer in a global's initial value.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u32,
    /// An [`Operand::Global`] or [`Operand::Function`].
    pub target: Operand,
    pub addend: i32,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub linkage: Linkage,
    /// Its name in the definition or, if imported, its first use.
    pub span: Span,
    pub params: Vec<Reg>,
    /// Which of `params` are C integers. They label a call in the picture, as in `fib(3)`.
    pub integer_params: Vec<usize>,
    pub result: Option<Type>,
    /// The type of each register.
    pub regs: Vec<Type>,
    pub slots: Vec<Slot>,
    /// Block 0 is the entry, and nothing jumps to it. Empty if imported.
    pub blocks: Vec<Block>,
}

/// Storage in a function's frame.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The C variable; empty for a temporary.
    pub name: String,
    pub location: Location,
    pub size: u32,
    pub align: u32,
    pub shape: Shape,
    /// The task that declares it. Each run of that task has its own.
    pub task: TaskId,
    /// Holds arguments or the result of one call. It lies on the stack of the worker that makes the
    /// call, so a thief that runs the same spawn again cannot overwrite it.
    pub scratch: bool,
    /// It stays in memory, so that what is computed for it is never dropped.
    pub is_volatile: bool,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub terminator: Terminator,
    /// The line of the terminator.
    pub location: Location,
}

#[derive(Clone, Debug)]
pub enum Terminator {
    Jump(BlockId),
    /// Goes to `then` if the `I32` condition is not zero.
    Branch {
        condition: Operand,
        then: BlockId,
        otherwise: BlockId,
    },
    /// Case values are sign-extended from the type of `value`.
    Switch {
        value: Operand,
        cases: Vec<(i64, BlockId)>,
        default: BlockId,
    },
    Return(Option<Operand>),
    Unreachable,
    /// Runs `child` in parallel with `continuation`.
    ///
    /// The child may read registers that were set before the detach, and hands results back only
    /// through memory. For `x = cilk_spawn f(a)`, `a` and the address of `x` are computed first, and
    /// the child is one block: the call, the store, [`Terminator::Reattach`].
    Detach {
        scope: ScopeId,
        task: TaskId,
        child: BlockId,
        continuation: BlockId,
    },
    /// Runs `body` as a task for each `I64` `index` in `0..count`, waits for them all, and goes to
    /// `next`. `count` is never negative; `grain` is the `I64` value of a grain pragma.
    ParallelFor {
        index: Reg,
        count: Operand,
        grain: Option<Operand>,
        task: TaskId,
        body: BlockId,
        next: BlockId,
    },
    /// Ends the innermost task, and names the `continuation` or `next` of what started it.
    Reattach(BlockId),
    /// Waits for the scope's children. Every path out of a scope that spawns passes through one.
    Sync {
        scope: ScopeId,
        next: BlockId,
    },
}

impl Function {
    pub fn new_reg(&mut self, ty: Type) -> Reg {
        self.regs.push(ty);
        Reg(self.regs.len() as u32 - 1)
    }

    pub fn add_block(&mut self, block: Block) -> BlockId {
        self.blocks.push(block);
        BlockId(self.blocks.len() as u32 - 1)
    }

    pub fn add_slot(&mut self, slot: Slot) -> SlotId {
        self.slots.push(slot);
        SlotId(self.slots.len() as u32 - 1)
    }

    pub fn type_of(&self, operand: Operand) -> Type {
        match operand {
            Operand::Reg(reg) => self.regs[reg.index()],
            Operand::I64(_) => Type::I64,
            Operand::F32(_) => Type::F32,
            Operand::F64(_) => Type::F64,
            Operand::ZeroVector => Type::Vector,
            Operand::I32(_) | Operand::Slot(_) | Operand::Global(_) | Operand::Function(_) => {
                Type::I32
            }
        }
    }
}

impl Module {
    pub fn find_function(&self, name: &str) -> Option<FunctionId> {
        let is_it =
            |function: &Function| function.name == name && function.linkage == Linkage::Exported;
        self.functions.iter().position(is_it).map(|index| FunctionId(index as u32))
    }
}

impl Slot {
    /// A slot of the function's own task that stands for no C variable.
    pub fn unnamed(size: u32, align: u32) -> Slot {
        Slot {
            name: String::new(),
            location: Location::NONE,
            size,
            align,
            shape: Shape::default(),
            task: TaskId::default(),
            scratch: false,
            is_volatile: false,
        }
    }
}
