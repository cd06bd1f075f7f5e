//! The instructions, and the registers that each reads and writes.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Load { to: Register, from: Address },
    Store { from: Register, to: Address },
    Move { to: Register, from: Operand },
    Compute { operator: Operator, to: Register, left: Operand, right: Operand },
    Branch { condition: Condition, left: Operand, right: Operand, label: Arc<str> },
    Jump { label: Arc<str> },
}

/// Holds a double, be it a counter or data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(pub u8);

/// A set of registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Register(Register),
    Number(f64),
}

/// An element of an array. A variable is element 0, and arrays of different names never overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub array: Arc<str>,
    pub index: Option<Register>,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Instruction {
    pub fn written(&self) -> Option<Register> {
        match *self {
            Self::Load { to, .. } | Self::Move { to, .. } | Self::Compute { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The registers that it reads as values, and not as an index.
    pub fn operands(&self) -> impl Iterator<Item = Register> + use<> {
        let registers = match *self {
            Self::Store { from, .. } => [Some(from), None],
            Self::Move { from, .. } => [from.register(), None],
            Self::Compute { left, right, .. } | Self::Branch { left, right, .. } => {
                [left.register(), right.register()]
            }
            Self::Load { .. } | Self::Jump { .. } => [None, None],
        };
        registers.into_iter().flatten()
    }

    pub fn read(&self) -> Registers {
        self.operands().chain(self.address().and_then(|address| address.index)).collect()
    }

    pub fn mentioned(&self) -> Registers {
        self.read().union(self.written().into_iter().collect())
    }

    pub fn address(&self) -> Option<&Address> {
        match self {
            Self::Load { from: address, .. } | Self::Store { to: address, .. } => Some(address),
            _ => None,
        }
    }

    pub fn address_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::Load { from: address, .. } | Self::Store { to: address, .. } => Some(address),
            _ => None,
        }
    }

    pub fn is_store(&self) -> bool {
        matches!(self, Self::Store { .. })
    }

    /// The label that a branch or a jump may go to.
    pub fn target(&self) -> Option<&Arc<str>> {
        match self {
            Self::Branch { label, .. } | Self::Jump { label } => Some(label),
            _ => None,
        }
    }

    pub fn rename(&mut self, new_name: &dyn Fn(Register) -> Register) {
        let registers = match self {
            Self::Load { to: value, from: address } | Self::Store { from: value, to: address } => {
                [Some(value), address.index.as_mut(), None]
            }
            Self::Move { to, from } => [Some(to), from.register_mut(), None],
            Self::Compute { to, left, right, .. } => {
                [Some(to), left.register_mut(), right.register_mut()]
            }
            Self::Branch { left, right, .. } => [left.register_mut(), right.register_mut(), None],
            Self::Jump { .. } => [None, None, None],
        };
        for register in registers.into_iter().flatten() {
            *register = new_name(*register);
        }
    }

    pub fn mnemonic(&self) -> &'static str {
        match self {
            Self::Load { .. } => "load",
            Self::Store { .. } => "store",
            Self::Move { .. } => "mov",
            Self::Compute { operator, .. } => Operator::NAMES[*operator as usize].0,
            Self::Branch { condition, .. } => Condition::NAMES[*condition as usize].0,
            Self::Jump { .. } => "jump",
        }
    }
}

impl Registers {
    pub const MOST: u8 = 64;

    pub fn contains(self, register: Register) -> bool {
        self.0 >> register.0 & 1 == 1
    }

    pub fn union(self, other: Registers) -> Registers {
        Registers(self.0 | other.0)
    }

    pub fn without(self, other: Registers) -> Registers {
        Registers(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Register> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Register(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<Register> for Registers {
    fn from_iter<I: IntoIterator<Item = Register>>(registers: I) -> Registers {
        Registers(registers.into_iter().fold(0, |bits, register| bits | 1 << register.0))
    }
}

impl Operand {
    pub fn register(self) -> Option<Register> {
        match self {
            Operand::Register(register) => Some(register),
            Operand::Number(_) => None,
        }
    }

    fn register_mut(&mut self) -> Option<&mut Register> {
        match self {
            Operand::Register(register) => Some(register),
            Operand::Number(_) => None,
        }
    }
}

impl Operator {
    /// In the order of the variants.
    pub const NAMES: [(&str, Operator); 9] = [
        ("add", Self::Add),
        ("sub", Self::Subtract),
        ("and", Self::And),
        ("or", Self::Or),
        ("xor", Self::Xor),
        ("fadd", Self::FloatAdd),
        ("fsub", Self::FloatSubtract),
        ("fmul", Self::FloatMultiply),
        ("fdiv", Self::FloatDivide),
    ];

    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add | Self::FloatAdd => left + right,
            Self::Subtract | Self::FloatSubtract => left - right,
            Self::FloatMultiply => left * right,
            Self::FloatDivide => left / right,
            Self::And => (left as i64 & right as i64) as f64,
            Self::Or => (left as i64 | right as i64) as f64,
            Self::Xor => (left as i64 ^ right as i64) as f64,
        }
    }
}

impl Condition {
    /// In the order of the variants.
    pub const NAMES: [(&str, Condition); 6] = [
        ("beq", Self::Equal),
        ("bne", Self::NotEqual),
        ("blt", Self::Less),
        ("ble", Self::LessOrEqual),
        ("bgt", Self::Greater),
        ("bge", Self::GreaterOrEqual),
    ];

    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ", self.mnemonic())?;
        match self {
            Self::Load { to: value, from: address } | Self::Store { from: value, to: address } => {
                write!(out, "{value}, {address}")
            }
            Self::Move { to, from } => write!(out, "{to}, {from}"),
            Self::Compute { to, left, right, .. } => write!(out, "{to}, {left}, {right}"),
            Self::Branch { left, right, label, .. } => write!(out, "{left}, {right}, {label}"),
            Self::Jump { label } => write!(out, "{label}"),
        }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}", self.0)
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Operand::Register(register) => write!(out, "{register}"),
            Operand::Number(number) => write!(out, "{number}"),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let array = &self.array;
        match (self.index, self.offset) {
            (None, 0) => write!(out, "{array}"),
            (None, offset) => write!(out, "{array}[{offset}]"),
            (Some(index), 0) => write!(out, "{array}[{index}]"),
            (Some(index), offset) => write!(out, "{array}[{index}{offset:+}]"),
        }
    }
}
