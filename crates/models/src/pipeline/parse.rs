//! Reads a listing: on each line a label, an instruction and a comment, any of which may be missing.

use std::sync::Arc;

use super::{
    Address, Condition, Instruction, Line, MAX_INSTRUCTIONS, MAX_LISTING, Operand, Operator,
    Problem, Program, Register,
};
use crate::words::excerpt;

/// Reads a listing for a machine with this many registers.
pub fn parse(listing: &str, registers: u8) -> Result<Program, Problem> {
    if listing.len() > MAX_LISTING {
        let message = format!("a listing may take up to {} KiB", MAX_LISTING / 1024);
        return Err(Problem { line: 1, message });
    }
    let listing = listing.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('−', "-");
    let mut reader = Reader { program: Program::default(), registers };
    for (line, text) in (1..).zip(listing.split(['\n', '\r'])) {
        reader.line(text, line).map_err(|message| Problem { line, message })?;
    }
    let program = reader.program;
    for Line { instruction, source } in &program.lines {
        if let Some(label) = instruction.target().filter(|label| program.place_of(label).is_none())
        {
            let message = format!("no line has the label `{label}:`");
            return Err(Problem { line: *source, message });
        }
    }
    if program.lines.is_empty() {
        let message = "there is nothing to run. Try `load r1, x`".to_owned();
        return Err(Problem { line: 1, message });
    }
    Ok(program)
}

struct Reader {
    program: Program,
    registers: u8,
}

impl Reader {
    fn line(&mut self, text: &str, source: u32) -> Result<(), String> {
        let text = text.split(['#', ';']).next().unwrap_or_default();
        let mut text = text.split("//").next().unwrap_or_default();
        if let Some((label, rest)) = text.split_once(':') {
            self.label(name(label.trim(), "a label")?)?;
            text = rest;
        }
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        if self.program.lines.len() == MAX_INSTRUCTIONS {
            return Err(format!("a listing may hold up to {MAX_INSTRUCTIONS} instructions"));
        }
        let (mnemonic, operands) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let operands: Vec<&str> = operands.split(',').map(str::trim).collect();
        let instruction = self.instruction(&mnemonic.to_ascii_lowercase(), &operands)?;
        self.program.lines.push(Line { instruction, source });
        Ok(())
    }

    fn label(&mut self, label: Arc<str>) -> Result<(), String> {
        if self.program.place_of(&label).is_some() {
            return Err(format!("the label `{label}` is already in use"));
        }
        if self.program.labels.len() == MAX_INSTRUCTIONS {
            return Err(format!("a listing may hold up to {MAX_INSTRUCTIONS} labels"));
        }
        self.program.labels.push((label, self.program.lines.len()));
        Ok(())
    }

    fn instruction(&self, mnemonic: &str, operands: &[&str]) -> Result<Instruction, String> {
        let usage = |example| format!("`{mnemonic}` is written as in `{mnemonic} {example}`");
        if let Some(&(_, operator)) = Operator::NAMES.iter().find(|(name, _)| *name == mnemonic) {
            let [to, left, right] = operands else { return Err(usage("r1, r2, r3")) };
            let (to, left, right) = (self.register(to)?, self.operand(left)?, self.operand(right)?);
            return Ok(Instruction::Compute { operator, to, left, right });
        }
        if let Some(&(_, condition)) = Condition::NAMES.iter().find(|(name, _)| *name == mnemonic) {
            let [left, right, label] = operands else { return Err(usage("r1, 8, loop")) };
            let (left, right) = (self.operand(left)?, self.operand(right)?);
            return Ok(Instruction::Branch {
                condition,
                left,
                right,
                label: name(label, "a label")?,
            });
        }
        match (mnemonic, operands) {
            ("load", [to, from]) => {
                Ok(Instruction::Load { to: self.register(to)?, from: self.address(from)? })
            }
            ("store", [from, to]) => {
                Ok(Instruction::Store { from: self.register(from)?, to: self.address(to)? })
            }
            ("mov", [to, from]) => {
                Ok(Instruction::Move { to: self.register(to)?, from: self.operand(from)? })
            }
            ("jump", [label]) => Ok(Instruction::Jump { label: name(label, "a label")? }),
            ("load" | "store", _) => Err(usage("r1, x[r2]")),
            ("mov", _) => Err(usage("r1, 0")),
            ("jump", _) => Err(usage("loop")),
            _ => Err(unknown_instruction(mnemonic)),
        }
    }

    fn register(&self, text: &str) -> Result<Register, String> {
        if !looks_like_register(text) {
            return Err(expected("a register such as r1", text));
        }
        let (count, number) = (self.registers, text[1..].parse::<u8>().ok());
        number.filter(|&number| number < count).map(Register).ok_or_else(|| {
            format!(
                "there is no {}: the core has {count} registers, r0 to r{}",
                quoted(text),
                count - 1
            )
        })
    }

    fn operand(&self, text: &str) -> Result<Operand, String> {
        if looks_like_register(text) {
            return self.register(text).map(Operand::Register);
        }
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        number.map(Operand::Number).ok_or_else(|| expected("a register or a number", text))
    }

    /// `x`, `x[3]`, `x[r1]`, `x[r1+3]` or `x[r1-3]`.
    fn address(&self, text: &str) -> Result<Address, String> {
        let malformed = || expected("an address such as x, x[3] or x[r1+3]", text);
        let (array, subscript) = match text.split_once('[') {
            Some((array, rest)) => (array.trim(), rest.strip_suffix(']').ok_or_else(malformed)?),
            None => (text, "0"),
        };
        if looks_like_register(array) {
            return Err(malformed());
        }
        let array = name(array, "").map_err(|_| malformed())?;
        let subscript = subscript.trim();
        let (first, rest) =
            subscript.split_at(subscript.find(['+', '-']).unwrap_or(subscript.len()));
        let (index, offset) = match looks_like_register(first.trim()) {
            true if rest.is_empty() => (Some(self.register(first)?), "0".to_owned()),
            true => {
                (Some(self.register(first.trim())?), format!("{}{}", &rest[..1], rest[1..].trim()))
            }
            false => (None, subscript.to_owned()),
        };
        let offset = offset.parse::<i32>().map_err(|_| malformed())?.into();
        Ok(Address { array, index, offset })
    }
}

fn looks_like_register(text: &str) -> bool {
    let digits = text.strip_prefix(['r', 'R']).unwrap_or_default();
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn name(text: &str, what: &str) -> Result<Arc<str>, String> {
    let is_name = text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(|character| character.is_alphanumeric() || character == '_');
    if is_name { Ok(text.into()) } else { Err(expected(what, text)) }
}

fn unknown_instruction(mnemonic: &str) -> String {
    let operators = Operator::NAMES.iter().map(|(name, _)| *name);
    let branches = Condition::NAMES.iter().map(|(name, _)| *name);
    let known: Vec<&str> =
        ["load", "store", "mov"].into_iter().chain(operators).chain(branches).collect();
    format!("{} is not an instruction. There are {} and jump", quoted(mnemonic), known.join(", "))
}

fn expected(what: &str, found: &str) -> String {
    match found {
        "" => format!("{what} is missing"),
        _ => format!("expected {what}, but found {}", quoted(found)),
    }
}

fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text))
}
