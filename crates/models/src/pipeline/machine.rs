//! What a core is made of, and how long each instruction takes on it.

use super::{Instruction, Operator, Register};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    pub core: Core,
    /// The instructions that can be fetched, decoded and issued in one cycle.
    pub width: u32,
    /// How many there are of each unit but the ALU, of which every issue slot has one.
    pub units: u32,
    pub registers: u8,
    /// Results go straight to the instructions that wait, and not by way of the registers.
    pub forwarding: bool,
    /// The cycles that a load spends in the memory stage.
    pub load_delay: u32,
    pub add_latency: u32,
    pub multiply_latency: u32,
    pub divide_latency: u32,
    /// The cycles lost at a branch that was not predicted, or was predicted wrongly.
    pub branch_delay: u32,
    /// Guesses that backward branches are taken, and forward ones are not.
    pub prediction: bool,
    /// The decoded instructions that an out-of-order core can hold until they retire.
    pub window: u32,
    pub renaming: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    InOrder,
    /// Runs bundles that the list scheduler has packed, which never cross a label or a branch.
    Static,
    OutOfOrder,
    /// Two in-order threads, each with its own registers and data, share the slots and the units.
    TwoThreads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Alu,
    Memory,
    Adder,
    Multiplier,
    /// The only one that is not pipelined.
    Divider,
}

impl Machine {
    /// The cycles that the instruction spends in the execute stage.
    pub fn execute_cycles(&self, instruction: &Instruction) -> u32 {
        match Unit::of(instruction) {
            Unit::Alu | Unit::Memory => 1,
            Unit::Adder => self.add_latency,
            Unit::Multiplier => self.multiply_latency,
            Unit::Divider => self.divide_latency,
        }
    }

    /// The cycles from its issue until its result exists.
    pub fn latency(&self, instruction: &Instruction) -> u32 {
        match instruction {
            Instruction::Load { .. } => 1 + self.load_delay,
            _ => self.execute_cycles(instruction),
        }
    }

    /// The cycles from its issue to its write-back stage.
    pub fn write_back(&self, instruction: &Instruction) -> u32 {
        self.latency(instruction).max(self.execute_cycles(instruction) + 1)
    }

    /// The fewest cycles from the issue of `writer` to that of `reader`, which needs its register.
    pub fn read_distance(&self, writer: &Instruction, reader: &Instruction) -> u32 {
        if !self.forwarding {
            // Registers are written in the first half of a cycle, and read by decode in the second.
            return self.write_back(writer) + 1;
        }
        let is_index =
            |register: Register| reader.address().is_some_and(|it| it.index == Some(register));
        // A store needs its value only in the memory stage.
        let slack = reader.is_store() && !writer.written().is_some_and(is_index);
        self.latency(writer) - u32::from(slack)
    }

    /// The same for two instructions that write one register, and must do so in order.
    pub fn write_distance(&self, first: &Instruction, second: &Instruction) -> u32 {
        (self.write_back(first) + 1).saturating_sub(self.write_back(second))
    }

    pub fn threads(&self) -> usize {
        if self.core == Core::TwoThreads { 2 } else { 1 }
    }
}

impl Core {
    pub const ALL: [Core; 4] = [Core::InOrder, Core::Static, Core::OutOfOrder, Core::TwoThreads];
    /// Keys and labels, in the order of [`Core::ALL`].
    pub const NAMES: &[(&str, &str)] = &[
        ("in-order", "In order"),
        ("static", "Statically scheduled"),
        ("out-of-order", "Out of order"),
        ("two-threads", "Two threads"),
    ];

    pub fn label(self) -> &'static str {
        Core::NAMES[self as usize].1
    }
}

impl Unit {
    pub fn of(instruction: &Instruction) -> Unit {
        match instruction {
            Instruction::Load { .. } | Instruction::Store { .. } => Unit::Memory,
            Instruction::Compute { operator, .. } => match operator {
                Operator::FloatAdd | Operator::FloatSubtract => Unit::Adder,
                Operator::FloatMultiply => Unit::Multiplier,
                Operator::FloatDivide => Unit::Divider,
                _ => Unit::Alu,
            },
            _ => Unit::Alu,
        }
    }

    pub fn name(self) -> &'static str {
        ["ALU", "memory port", "adder", "multiplier", "divider"][self as usize]
    }
}

/// When each copy of each unit can next take an instruction.
pub(super) struct Units {
    free_from: [Vec<u32>; 5],
    divide_latency: u32,
}

impl Units {
    pub fn new(machine: &Machine) -> Units {
        let mut free_from = std::array::from_fn(|_| vec![0; machine.units as usize]);
        free_from[Unit::Alu as usize] = vec![0; machine.width as usize];
        Units { free_from, divide_latency: machine.divide_latency }
    }

    /// Takes a copy of the unit in this cycle, if one is free.
    pub fn take(&mut self, unit: Unit, cycle: u32) -> bool {
        let held_for = if unit == Unit::Divider { self.divide_latency } else { 1 };
        let free = self.free_from[unit as usize].iter_mut().find(|from| **from <= cycle);
        free.map(|from| *from = cycle + held_for).is_some()
    }
}
