//! The checked program. Nodes live in arenas, so dropping a long chain does not recurse.

mod expression;
mod statement;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

pub use expression::*;
pub use statement::*;

use super::types::Type;
use crate::ir::{Hook, TaskId};
use crate::source::Span;

macro_rules! arenas {
    ($($owner:ident.$field:ident: $id:ident => $item:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $id(pub u32);

        impl Index<$id> for $owner {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    )*};
}

arenas! {
    Unit.expressions: ExprId => Expr,
    Unit.locals: LocalId => Local,
    Unit.globals: GlobalId => Global,
    Unit.functions: FunctionId => Function,
    Unit.reducers: ReducerId => Reducer,
    Body.labels: LabelId => Label,
    Body.regions: RegionId => Region,
}

/// Adds to an arena, and gives the number for the item's id.
pub fn push<T>(arena: &mut Vec<T>, item: T) -> u32 {
    arena.push(item);
    arena.len() as u32 - 1
}

#[derive(Default)]
pub struct Unit {
    pub expressions: Vec<Expr>,
    pub locals: Vec<Local>,
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
    pub reducers: Vec<Reducer>,
}

/// A variable in a function's frame.
pub struct Local {
    /// Empty if the compiler made it.
    pub name: Rc<str>,
    pub span: Span,
    pub ty: Type,
    pub align: u32,
    pub task: TaskId,
    /// The value of a `const` variable, where it is known.
    pub constant: Option<ExprId>,
}

/// A variable that lasts as long as the program, or a literal.
pub struct Global {
    /// Empty for a literal.
    pub name: Rc<str>,
    pub span: Span,
    pub ty: Type,
    pub align: u32,
    pub is_private: bool,
    pub is_defined: bool,
    pub is_string: bool,
    /// `None` without an initialiser.
    pub data: Option<Data>,
    /// The value of a `const` variable, where it is known.
    pub constant: Option<ExprId>,
}

/// The initial value of a global.
#[derive(Clone, Default)]
pub struct Data {
    /// The rest are zero.
    pub bytes: Vec<u8>,
    /// By offset: what is pointed into, and how far.
    pub pointers: BTreeMap<u32, (Linked, i32)>,
}

/// Something whose address the linker decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linked {
    Global(GlobalId),
    Function(FunctionId),
}

pub struct Function {
    pub name: Rc<str>,
    /// The name in the definition or, until there is one, in the first declaration.
    pub span: Span,
    pub ty: Type,
    pub is_static: bool,
    /// Every declaration so far is `inline` and not `extern`.
    pub is_inline: bool,
    pub never_returns: bool,
    pub hook: Option<Hook>,
    pub body: Option<Body>,
}

/// The two callbacks of a `cilk_reducer`.
pub struct Reducer {
    pub identity: ExprId,
    pub reduce: ExprId,
}

impl Function {
    pub fn is_private(&self) -> bool {
        (self.is_static || self.is_inline) && !self.is_main()
    }

    pub fn is_main(&self) -> bool {
        &*self.name == "main"
    }
}
