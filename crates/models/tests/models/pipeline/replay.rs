//! An oracle for the cores that shares none of their reasoning about dependences: it compares every
//! pair of instructions, and counts what is in use in every cycle.

use models::pipeline::timing::Passage;
use models::pipeline::{Core, Instruction, Study, Unit};

macro_rules! require {
    ($rule:expr) => {
        let holds: bool = $rule;
        if !holds {
            return Err(stringify!($rule));
        }
    };
}

/// Fails with the first rule that the timing breaks.
pub fn check(study: &Study) -> Result<(), &'static str> {
    for thread in 0..study.machine.threads() {
        let own: Vec<&Passage> =
            study.timing.passages.iter().filter(|passage| passage.thread == thread).collect();
        require!(own.len() == study.execution.steps.len());
        for (step, later) in own.iter().enumerate() {
            require!(later.fetch < later.decode && later.decode < later.issue);
            check_against_earlier(study, &own[..step], later)?;
        }
    }
    (0..study.timing.cycles.len() as u32).try_for_each(|cycle| check_resources(study, cycle))
}

fn instruction<'a>(study: &'a Study, passage: &Passage) -> &'a Instruction {
    &study.program.lines[passage.index].instruction
}

fn check_against_earlier(
    study: &Study,
    before: &[&Passage],
    later: &Passage,
) -> Result<(), &'static str> {
    let (machine, steps) = (study.machine, &study.execution.steps);
    let is_out_of_order = machine.core == Core::OutOfOrder;
    let second = instruction(study, later);
    for register in second.read().iter() {
        let writes = |it: &&&Passage| instruction(study, it).written() == Some(register);
        let Some(writer) = before.iter().rfind(writes) else { continue };
        let is_load = matches!(instruction(study, writer), Instruction::Load { .. });
        let exists_from = if is_load { writer.write_back } else { writer.memory };
        let is_index = second.address().is_some_and(|address| address.index == Some(register));
        let needed_at = if second.is_store() && !is_index { later.memory } else { later.issue };
        require!(exists_from <= needed_at);
        require!(machine.forwarding || writer.write_back < later.issue);
    }
    for earlier in before {
        let first = instruction(study, earlier);
        require!(is_out_of_order || earlier.issue <= later.issue);
        if (first.is_store() || second.is_store())
            && steps[earlier.step].cell == steps[later.step].cell
        {
            require!(earlier.memory < later.memory);
        }
        if let Some(register) = second.written().filter(|_| !(is_out_of_order && machine.renaming))
        {
            require!(first.written() != Some(register) || earlier.write_back < later.write_back);
            require!(!first.read().contains(register) || earlier.issue <= later.issue);
        }
        if first.target().is_some() && !machine.prediction {
            require!(earlier.issue + machine.branch_delay < later.issue);
        }
    }
    Ok(())
}

fn check_resources(study: &Study, cycle: u32) -> Result<(), &'static str> {
    let (machine, passages) = (study.machine, &study.timing.passages);
    let count =
        |holds: &dyn Fn(&Passage) -> bool| passages.iter().filter(|it| holds(it)).count() as u32;
    require!(count(&|it| it.issue == cycle) <= machine.width);
    let uses = |passage: &Passage, unit| Unit::of(instruction(study, passage)) == unit;
    for unit in [Unit::Memory, Unit::Adder, Unit::Multiplier] {
        require!(count(&|it| uses(it, unit) && it.issue == cycle) <= machine.units);
    }
    let dividing = count(&|it| uses(it, Unit::Divider) && (it.issue..it.memory).contains(&cycle));
    require!(dividing <= machine.units);
    if machine.core == Core::OutOfOrder {
        require!(count(&|it| (it.decode..=it.retire).contains(&cycle)) <= machine.window);
    }
    Ok(())
}
