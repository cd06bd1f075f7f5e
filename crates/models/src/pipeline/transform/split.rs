//! Loop fission: the first statements of a body in one loop, and the rest in another.

use super::loops::{self, CountedLoop, NO_LOOP};
use crate::pipeline::interpreter::Reference;
use crate::pipeline::{Address, Instruction, Line, Operand, Program, Register};

/// Cuts the longest counted loop after a store, as near to its middle as keeps the values.
pub fn split(program: &Program, reference: &Reference) -> Result<Program, String> {
    /// Each try runs the program several times.
    const MOST_TRIES: usize = 4;
    let counted = CountedLoop::all(program).into_iter().max_by_key(|it| it.body.len());
    let counted = counted.ok_or(NO_LOOP)?;
    let length = counted.body.len();
    let mut cuts: Vec<usize> =
        (1..length).filter(|&cut| counted.body[cut - 1].instruction.is_store()).collect();
    cuts.sort_by_key(|cut| (2 * cut).abs_diff(length));
    let mut refusal = None;
    for cut in cuts.into_iter().take(MOST_TRIES) {
        let halves = split_at(program, &counted, cut);
        loops::check_length(&halves)?;
        let Some(difference) = reference.difference(&halves) else { return Ok(halves) };
        refusal.get_or_insert(format!("as two loops, {difference}"));
    }
    Err(refusal
        .unwrap_or("the loop is one statement. It is cut after a store that more follows".into()))
}

fn split_at(program: &Program, counted: &CountedLoop, cut: usize) -> Program {
    let (first, second) = counted.body.split_at(cut);
    let (mut lines, mut reloads) = (first.to_vec(), Vec::new());
    let source = first[cut - 1].source;
    // A value that crosses the cut has to go through memory, an element for each iteration.
    let written = loops::written_by(first);
    for register in loops::inputs_of(second).iter().filter(|&it| written.contains(it)) {
        let address = home_of(register, first, counted).unwrap_or_else(|| {
            let array = program.unused_name(&format!("saved_{register}_"));
            let address = Address { array, index: Some(counted.counter), offset: 0 };
            lines.push(Line {
                instruction: Instruction::Store { from: register, to: address.clone() },
                source,
            });
            address
        });
        reloads
            .push(Line { instruction: Instruction::Load { to: register, from: address }, source });
    }
    let ending = |label| [counted.advance(1), counted.repeat(counted.trips, label)];
    lines.extend(ending(counted.label.clone()));
    let restart = Instruction::Move { to: counted.counter, from: Operand::Number(counted.start) };
    lines.push(Line { instruction: restart, source });

    let (label, second_start) =
        (program.unused_name(&counted.label), counted.place.start + lines.len());
    lines.extend([&reloads, second, &ending(label.clone())].concat());
    let mut halves = program.clone();
    halves.replace(counted.place.clone(), lines);
    halves.labels.push((label, second_start));
    halves
}

/// Where the first half already stores the register's last value, if nothing else stores there.
fn home_of(register: Register, first: &[Line], counted: &CountedLoop) -> Option<Address> {
    let instructions = first.iter().rev().map(|line| &line.instruction);
    let mut since_written = instructions.take_while(|it| it.written() != Some(register));
    let home = since_written.find_map(|instruction| match instruction {
        Instruction::Store { from, to } if *from == register => Some(to),
        _ => None,
    })?;
    let stores = counted.body.iter().map(|line| &line.instruction).filter(|it| it.is_store());
    let to_array = stores.filter(|store| store.address().is_some_and(|it| it.array == home.array));
    (home.index == Some(counted.counter) && to_array.count() == 1).then(|| home.clone())
}
