//! Unrolling: several copies of a loop's body to each trip, with registers of their own while they last.

use super::loops::{self, CountedLoop, NO_LOOP};
use crate::pipeline::program::registers_of;
use crate::pipeline::{Line, Program, Register, Registers};

#[derive(Clone, Debug, PartialEq)]
pub struct Unrolled {
    pub program: Program,
    /// How many registers the core would need for no two copies to share one.
    pub registers_wanted: usize,
}

/// Unrolls every counted loop. Iterations that are left over follow it, written out.
///
/// `outputs` are the registers whose last values matter.
pub fn unroll(
    program: &Program,
    factor: usize,
    registers: u8,
    outputs: Registers,
) -> Result<Unrolled, String> {
    let found = CountedLoop::all(program);
    if found.is_empty() {
        return Err(NO_LOOP.to_owned());
    }
    let mut unrolled = Unrolled { program: program.clone(), registers_wanted: 0 };
    for counted in found {
        let copies = factor.min(counted.trips);
        let taken = registers_of(&program.lines[counted.place.clone()]).union(loops::live_at(
            program,
            counted.place.end,
            outputs,
        ));
        let free = (0..registers).map(Register).filter(|&register| !taken.contains(register));
        let temporaries = loops::written_by(&counted.body).without(loops::inputs_of(&counted.body));
        let wanted = taken.iter().count() + temporaries.iter().count() * (copies - 1);
        unrolled.registers_wanted = unrolled.registers_wanted.max(wanted);

        let names = Names::share_out(temporaries, free.collect(), copies);
        let left_over = counted.trips % copies;
        let mut lines = repeated(&counted, copies, &names);
        lines.push(counted.repeat(counted.trips - left_over, counted.label.clone()));
        if left_over > 0 {
            lines.extend(repeated(&counted, left_over, &names));
        }
        unrolled.program.replace(counted.place, lines);
    }
    loops::check_length(&unrolled.program)?;
    Ok(unrolled)
}

/// For each temporary, the registers that the copies take in turn. The first is its own.
struct Names(Vec<Vec<Register>>);

impl Names {
    fn share_out(temporaries: Registers, free: Vec<Register>, copies: usize) -> Names {
        let mut names: Vec<Vec<Register>> = temporaries.iter().map(|own| vec![own]).collect();
        let count = names.len();
        for (turn, register) in free.into_iter().take(count * (copies - 1)).enumerate() {
            names[turn % count].push(register);
        }
        Names(names)
    }

    /// The last copy keeps the listing's names, since later code may read them.
    fn in_copy(&self, register: Register, copies_after: usize) -> Register {
        let names = self.0.iter().find(|names| names[0] == register);
        names.map_or(register, |names| names[copies_after % names.len()])
    }
}

/// The body so many times over, and the counter moved on to match.
fn repeated(counted: &CountedLoop, copies: usize, names: &Names) -> Vec<Line> {
    // A counter that is only an index moves once, and the addresses make up the difference.
    let moves_once = !loops::reads_as_value(&counted.body, counted.counter);
    let mut lines = Vec::new();
    for copy in 0..copies {
        let mut body = counted.body.clone();
        for line in &mut body {
            line.instruction.rename(&|register| names.in_copy(register, copies - 1 - copy));
        }
        if moves_once {
            loops::shift(&mut body, counted.counter, counted.step * copy as f64);
        } else {
            body.push(counted.advance(1));
        }
        lines.append(&mut body);
    }
    lines.extend(moves_once.then(|| counted.advance(copies)));
    lines
}
