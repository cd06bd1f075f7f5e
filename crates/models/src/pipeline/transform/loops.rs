//! Finds the loops that can be transformed: one block, with a counter whose values are known.

use std::ops::Range;
use std::sync::Arc;

use crate::pipeline::{
    Condition, Instruction, Line, MAX_EXECUTED, MAX_INSTRUCTIONS, Operand, Operator, Program,
    Register, Registers,
};

pub(super) const NO_LOOP: &str = "there is no counted loop. That is a label, a body without \
    branches that adds a constant to a counter, and a branch back that compares the counter with \
    a constant. A `mov` before the label must set the counter";

pub(super) struct CountedLoop {
    /// From its label to its branch.
    pub place: Range<usize>,
    /// Without the counter's step and the branch, and as if the step came last.
    pub body: Vec<Line>,
    pub counter: Register,
    pub start: f64,
    pub step: f64,
    pub trips: usize,
    pub label: Arc<str>,
    step_source: u32,
    branch_source: u32,
}

impl CountedLoop {
    /// Last first, so that rewriting one leaves the places of the rest as they are.
    pub fn all(program: &Program) -> Vec<CountedLoop> {
        program.blocks().into_iter().rev().filter_map(|block| Self::at(program, block)).collect()
    }

    /// Moves the counter on by this many iterations.
    pub fn advance(&self, iterations: usize) -> Line {
        let (to, left) = (self.counter, Operand::Register(self.counter));
        let right = Operand::Number(self.step * iterations as f64);
        let instruction = Instruction::Compute { operator: Operator::Add, to, left, right };
        Line { instruction, source: self.step_source }
    }

    /// Goes back to the label until this many iterations are done.
    pub fn repeat(&self, iterations: usize, label: Arc<str>) -> Line {
        let condition = if self.step > 0.0 { Condition::Less } else { Condition::Greater };
        let left = Operand::Register(self.counter);
        let right = Operand::Number(self.start + self.step * iterations as f64);
        Line {
            instruction: Instruction::Branch { condition, left, right, label },
            source: self.branch_source,
        }
    }

    fn at(program: &Program, place: Range<usize>) -> Option<CountedLoop> {
        let (branch, body) = program.lines[place.clone()].split_last()?;
        let Instruction::Branch { condition, left, right, ref label } = branch.instruction else {
            return None;
        };
        let counter = left.register()?;
        let entries =
            (0..program.lines.len()).filter(|&it| program.target_of(it) == Some(place.start));
        if !entries.eq([place.end - 1]) {
            return None;
        }
        let mut writes =
            (0..body.len()).filter(|&it| body[it].instruction.written() == Some(counter));
        let (Some(step_at), None) = (writes.next(), writes.next()) else { return None };
        let step = step_of(&body[step_at].instruction, counter)?;
        let start =
            constant_before(program, place.start, counter).filter(|it| it.fract() == 0.0)?;
        let limit = match right {
            Operand::Number(limit) => limit,
            Operand::Register(limit) if written_by(body).contains(limit) => return None,
            Operand::Register(limit) => constant_before(program, place.start, limit)?,
        };
        let trips =
            (1..=MAX_EXECUTED).find(|&it| !condition.holds(start + step * it as f64, limit))?;

        let mut after_step = body[step_at + 1..].to_vec();
        if reads_as_value(&after_step, counter) {
            return None;
        }
        shift(&mut after_step, counter, step);
        Some(CountedLoop {
            body: [&body[..step_at], &after_step].concat(),
            label: label.clone(),
            step_source: body[step_at].source,
            branch_source: branch.source,
            place,
            counter,
            start,
            step,
            trips,
        })
    }
}

/// Makes addresses what they would be if the counter were greater by `distance`.
pub(super) fn shift(lines: &mut [Line], counter: Register, distance: f64) {
    let addresses = lines.iter_mut().filter_map(|line| line.instruction.address_mut());
    for address in addresses.filter(|address| address.index == Some(counter)) {
        address.offset = address.offset.saturating_add(distance as i64);
    }
}

pub(super) fn reads_as_value(lines: &[Line], register: Register) -> bool {
    lines.iter().any(|line| line.instruction.operands().any(|operand| operand == register))
}

pub(super) fn written_by(lines: &[Line]) -> Registers {
    lines.iter().filter_map(|line| line.instruction.written()).collect()
}

/// The registers that the lines read before they write them.
pub(super) fn inputs_of(lines: &[Line]) -> Registers {
    lines.iter().rev().fold(Registers::default(), |later, line| needed_before(line, later))
}

/// The registers whose values may still be needed on reaching the instruction at `place`.
pub(super) fn live_at(program: &Program, place: usize, outputs: Registers) -> Registers {
    let count = program.lines.len();
    let targets: Vec<_> = (0..count).map(|index| program.target_of(index)).collect();
    let mut live = vec![Registers::default(); count];
    live.push(outputs);
    loop {
        let before = live.clone();
        for (index, line) in program.lines.iter().enumerate().rev() {
            let at_target = targets[index].map(|target| live[target]).unwrap_or_default();
            live[index] = needed_before(line, live[index + 1].union(at_target));
        }
        if live == before {
            return live[place];
        }
    }
}

fn needed_before(line: &Line, needed_after: Registers) -> Registers {
    let written = line.instruction.written().into_iter().collect();
    needed_after.without(written).union(line.instruction.read())
}

fn step_of(instruction: &Instruction, counter: Register) -> Option<f64> {
    let &Instruction::Compute { operator, left, right: Operand::Number(amount), .. } = instruction
    else {
        return None;
    };
    let step = match operator {
        Operator::Add => amount,
        Operator::Subtract => -amount,
        _ => return None,
    };
    (left.register() == Some(counter) && step != 0.0 && step.fract() == 0.0).then_some(step)
}

/// The number that a `mov` gives the register, in the block that ends at `place`.
fn constant_before(program: &Program, place: usize, register: Register) -> Option<f64> {
    for index in (0..place).rev() {
        match program.lines[index].instruction {
            Instruction::Move { to, from: Operand::Number(it) } if to == register => {
                return Some(it);
            }
            ref other if other.written() == Some(register) => return None,
            _ if program.labels_at(index).next().is_some() => return None,
            _ => {}
        }
    }
    None
}

pub(super) fn check_length(result: &Program) -> Result<(), String> {
    if result.lines.len() > MAX_INSTRUCTIONS {
        return Err(format!("the result would pass the limit of {MAX_INSTRUCTIONS} instructions"));
    }
    Ok(())
}
