//! What each executed instruction must wait for, and the task graph that this makes.

use std::collections::BTreeMap;

use super::interpreter::{Cell, Step};
use super::{Instruction, Machine, Program, Register, Registers};
use crate::StrandId;
use crate::graph::{Graph, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependence {
    /// An earlier step.
    pub on: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    ReadAfterWrite(Register),
    WriteAfterRead(Register),
    WriteAfterWrite(Register),
    /// It loads the word that the other stores.
    LoadAfterStore,
    /// It stores to a word that the other loads or stores.
    StoreAfterAccess,
}

/// For each step, its dependences. Those that follow from the others are left out.
pub fn find(program: &Program, steps: &[Step]) -> Vec<Vec<Dependence>> {
    let mut registers = vec![History::default(); Registers::MOST.into()];
    let mut cells: BTreeMap<&Cell, History> = BTreeMap::new();
    let mut all = Vec::with_capacity(steps.len());
    for (now, step) in steps.iter().enumerate() {
        let instruction = &program.lines[step.index].instruction;
        let mut found = Vec::new();
        let mut depend = |on: Option<usize>, kind| {
            found.extend(on.filter(|&on| on != now).map(|on| Dependence { on, kind }));
        };
        for register in instruction.read().iter() {
            depend(registers[usize::from(register.0)].read(now), Kind::ReadAfterWrite(register));
        }
        if let Some(register) = instruction.written() {
            let before = registers[usize::from(register.0)].write(now);
            depend(before.writer, Kind::WriteAfterWrite(register));
            for reader in before.readers {
                depend(Some(reader), Kind::WriteAfterRead(register));
            }
        }
        match step.cell.as_ref().map(|cell| cells.entry(cell).or_default()) {
            Some(history) if instruction.is_store() => {
                let before = history.write(now);
                for access in before.readers.into_iter().chain(before.writer) {
                    depend(Some(access), Kind::StoreAfterAccess);
                }
            }
            Some(history) => depend(history.read(now), Kind::LoadAfterStore),
            None => {}
        }
        all.push(found);
    }
    all
}

/// A task for each step, which costs its latency, and an edge for each value that is passed on.
/// No core runs the steps in fewer cycles than its span.
pub fn graph(program: &Program, steps: &[Step], machine: &Machine) -> Graph {
    let (mut tasks, mut edges) = (Vec::new(), Vec::new());
    for (step, dependences) in steps.iter().zip(find(program, steps)) {
        let instruction = &program.lines[step.index].instruction;
        let values = dependences.iter().filter(|dependence| dependence.kind.passes_value());
        edges.extend(values.map(|it| (it.on as StrandId, tasks.len() as StrandId)));
        // Such a load works out its address while the store is still under way.
        let overlap = dependences.iter().any(|it| it.kind == Kind::LoadAfterStore);
        let cost = (machine.latency(instruction) - u32::from(overlap)).into();
        tasks.push(Task { name: short_name(instruction), cost });
    }
    Graph::from_tasks(tasks, &edges).expect("a run has steps, and each depends on earlier ones")
}

impl Kind {
    /// The others come only from using a name again.
    pub fn passes_value(self) -> bool {
        matches!(self, Kind::ReadAfterWrite(_) | Kind::LoadAfterStore)
    }

    /// The fewest cycles from the issue of the earlier instruction to that of the later.
    pub fn distance(self, machine: &Machine, earlier: &Instruction, later: &Instruction) -> u32 {
        match self {
            Kind::ReadAfterWrite(_) => machine.read_distance(earlier, later),
            Kind::WriteAfterRead(_) => 0,
            Kind::WriteAfterWrite(_) => machine.write_distance(earlier, later),
            Kind::LoadAfterStore | Kind::StoreAfterAccess => 1,
        }
    }
}

/// Of a register or a word of memory: its last writer, and who has read it since.
#[derive(Clone, Default)]
struct History {
    writer: Option<usize>,
    readers: Vec<usize>,
}

impl History {
    fn read(&mut self, step: usize) -> Option<usize> {
        self.readers.push(step);
        self.writer
    }

    fn write(&mut self, step: usize) -> History {
        std::mem::replace(self, History { writer: Some(step), readers: Vec::new() })
    }
}

fn short_name(instruction: &Instruction) -> String {
    let mnemonic = instruction.mnemonic();
    match (instruction.address(), instruction.written()) {
        (Some(address), _) => format!("{mnemonic} {}", address.array),
        (None, Some(register)) => format!("{mnemonic} {register}"),
        (None, None) => mnemonic.to_owned(),
    }
}
