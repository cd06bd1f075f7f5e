//! Runs a program one instruction at a time, with no idea of time. It is the judge of what a program computes.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Address, Instruction, MAX_EXECUTED, Operand, Problem, Program, Register, Registers};

/// How many sets of inputs two programs must agree on.
pub const INPUTS: u64 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Execution {
    pub steps: Vec<Step>,
    /// The registers that were written and not read again: answers that were never stored.
    pub outputs: Registers,
    state: State,
}

/// One executed instruction.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Indexes the program's lines.
    pub index: usize,
    pub cell: Option<Cell>,
    pub is_taken: bool,
}

/// A word of memory.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub array: Arc<str>,
    pub element: i64,
}

/// What a program computes on each set of inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    executions: Vec<Execution>,
    arrays: Vec<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    input: u64,
    registers: Vec<f64>,
    stored: BTreeMap<Cell, f64>,
}

/// `input` chooses what registers and memory hold at first. Input 0 is small whole numbers.
pub fn execute(program: &Program, input: u64) -> Result<Execution, Problem> {
    let registers = (0..Registers::MOST).map(|number| first_value(input, "", number.into()));
    let mut state = State { input, registers: registers.collect(), stored: BTreeMap::new() };
    let (mut steps, mut outputs) = (Vec::new(), Registers::default());
    let (mut index, mut last_taken) = (0, 0);
    while let Some(line) = program.lines.get(index) {
        if steps.len() == MAX_EXECUTED {
            let message = format!(
                "this loop is still going after {MAX_EXECUTED} instructions, the most that the \
                 lab runs. Check that it ends, or give it fewer iterations"
            );
            return Err(Problem { line: last_taken, message });
        }
        let instruction = &line.instruction;
        let cell = instruction.address().map(|address| state.cell(address));
        let is_taken = state.perform(instruction);
        outputs = outputs.without(instruction.read());
        outputs = outputs.union(instruction.written().into_iter().collect());
        steps.push(Step { index, cell, is_taken });
        let next = if is_taken { program.target_of(index) } else { None }.unwrap_or(index + 1);
        if next <= index {
            last_taken = line.source;
        }
        index = next;
    }
    Ok(Execution { steps, outputs, state })
}

impl Execution {
    /// Each cell that was stored to and each output register, with its last value.
    pub fn results(&self) -> Vec<(String, f64)> {
        let cells = self.state.stored.iter().map(|(cell, &value)| (self.name_of(cell), value));
        let registers = self.outputs.iter().map(|it| (it.to_string(), self.state.register(it)));
        cells.chain(registers).collect()
    }

    /// As a listing would write it: a plain variable has no index.
    fn name_of(&self, cell: &Cell) -> String {
        let mut touched = self.steps.iter().filter_map(|step| step.cell.as_ref()).chain([cell]);
        let is_array = touched.any(|it| it.array == cell.array && it.element != 0);
        if is_array { cell.to_string() } else { cell.array.to_string() }
    }
}

impl Reference {
    /// Fails if the program does not end on input 0. Other inputs on which it runs on are left out.
    pub fn new(program: &Program) -> Result<Reference, Problem> {
        let mut executions = vec![execute(program, 0)?];
        executions.extend((1..INPUTS).filter_map(|input| execute(program, input).ok()));
        let addresses = program.lines.iter().filter_map(|line| line.instruction.address());
        let mut arrays: Vec<_> = addresses.map(|address| address.array.clone()).collect();
        arrays.sort();
        Ok(Reference { executions, arrays })
    }

    pub fn outputs(&self) -> Registers {
        self.executions.iter().flat_map(|execution| execution.outputs.iter()).collect()
    }

    /// The first way in which the other program's results differ, bit for bit. It may use arrays of its own.
    pub fn difference(&self, other: &Program) -> Option<String> {
        self.executions.iter().find_map(|expected| match execute(other, expected.state.input) {
            Ok(found) => self.compare(expected, &found.state),
            Err(_) => Some(format!("it runs for more than {MAX_EXECUTED} instructions")),
        })
    }

    fn compare(&self, execution: &Execution, found: &State) -> Option<String> {
        let expected = &execution.state;
        let change = |before: f64, after: f64| {
            let is_same = before.to_bits() == after.to_bits() || before.is_nan() && after.is_nan();
            (!is_same).then(|| format!("ends as {after}, not {before}"))
        };
        let of_cell = |cell: &Cell| {
            let change = change(expected.load(cell), found.load(cell))?;
            Some(format!("{} {change}", execution.name_of(cell)))
        };
        let of_register = |it: Register| {
            Some(format!("{it} {}", change(expected.register(it), found.register(it))?))
        };
        let cells = expected.stored.keys().chain(found.stored.keys());
        let mut cells = cells.filter(|cell| self.arrays.binary_search(&cell.array).is_ok());
        cells.find_map(of_cell).or_else(|| execution.outputs.iter().find_map(of_register))
    }
}

impl State {
    /// Says whether it branches.
    fn perform(&mut self, instruction: &Instruction) -> bool {
        let (to, value) = match instruction {
            Instruction::Load { to, from } => (to, self.load(&self.cell(from))),
            Instruction::Move { to, from } => (to, self.value(*from)),
            Instruction::Compute { operator, to, left, right } => {
                (to, operator.apply(self.value(*left), self.value(*right)))
            }
            Instruction::Store { from, to } => {
                self.stored.insert(self.cell(to), self.register(*from));
                return false;
            }
            Instruction::Branch { condition, left, right, .. } => {
                return condition.holds(self.value(*left), self.value(*right));
            }
            Instruction::Jump { .. } => return true,
        };
        self.registers[usize::from(to.0)] = value;
        false
    }

    fn register(&self, register: Register) -> f64 {
        self.registers[usize::from(register.0)]
    }

    fn value(&self, operand: Operand) -> f64 {
        match operand {
            Operand::Register(register) => self.register(register),
            Operand::Number(number) => number,
        }
    }

    /// An index is rounded down.
    fn cell(&self, address: &Address) -> Cell {
        let index = address.index.map_or(0, |index| self.register(index).floor() as i64);
        Cell { array: address.array.clone(), element: index.saturating_add(address.offset) }
    }

    fn load(&self, cell: &Cell) -> f64 {
        let stored = self.stored.get(cell).copied();
        stored.unwrap_or_else(|| first_value(self.input, &cell.array, cell.element))
    }
}

/// From 1 to 10. Inputs after the first have fractions, so that few results agree by chance.
fn first_value(input: u64, array: &str, element: i64) -> f64 {
    let name = array.bytes().fold(input, |hash, byte| hash.wrapping_mul(257) ^ u64::from(byte));
    let mut random = Pcg32::new(name, element as u64);
    random.next_u32();
    let value = 1.0 + 9.0 * f64::from(random.next_u32()) / 2f64.powi(32);
    if input == 0 { value.floor() } else { value }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}[{}]", self.array, self.element)
    }
}
