//! When each executed instruction passes each stage of a core, and what holds it up.
//!
//! The stages are fetch, decode, execute, memory and write-back. To *issue* is to enter execute.
//! Instructions on a wrongly predicted path are not shown; only their cost is.

mod narration;
mod simulation;

use std::ops::Range;

use super::dependences::{Dependence, Kind};
use super::interpreter::Step;
use super::{Machine, Program, Unit};

#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    /// In program order. Two threads' instructions alternate.
    pub passages: Vec<Passage>,
    /// One for each cycle.
    pub cycles: Vec<Cycle>,
}

/// One instruction's way through the core. Cycles count from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    pub thread: usize,
    /// Indexes the steps.
    pub step: usize,
    /// Indexes the program's lines.
    pub index: usize,
    pub fetch: u32,
    pub decode: u32,
    pub issue: u32,
    pub memory: u32,
    pub write_back: u32,
    /// When it and all before it have been written back, which frees its place in the window.
    pub retire: u32,
    /// In order of time.
    pub waits: Vec<Wait>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub from: u32,
    pub until: u32,
    pub hazard: Hazard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Data(Dependence),
    /// Every copy of the unit is taken.
    Unit(Unit),
    /// Every issue slot is taken, or the bundle has ended.
    Slot,
    Window,
    /// Fetch waits for the branch at this step.
    Control(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Data,
    Structural,
    Control,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cycle {
    pub issued: u32,
    /// If nothing issues, though the pipeline has filled and more is to come: the oldest passage
    /// that has not issued, and why.
    pub stall: Option<(usize, Hazard)>,
}

/// What an instruction does in one cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Fetch,
    Decode,
    Execute,
    Memory,
    WriteBack,
    Waiting(Hazard),
    /// Behind an earlier instruction, before it issues or before it retires.
    Queued,
}

impl Timing {
    /// With two threads, both execute these steps.
    pub fn new(program: &Program, steps: &[Step], machine: &Machine) -> Timing {
        simulation::simulate(program, steps, machine)
    }

    pub fn stalls(&self) -> usize {
        self.cycles.iter().filter(|cycle| cycle.stall.is_some()).count()
    }

    pub fn stalls_of(&self, family: Family) -> usize {
        let hazards = self.cycles.iter().filter_map(|cycle| cycle.stall);
        hazards.filter(|(_, hazard)| hazard.family() == family).count()
    }

    pub fn instructions_per_cycle(&self) -> f64 {
        self.passages.len() as f64 / self.cycles.len() as f64
    }
}

impl Passage {
    /// Its stages in order, each with its cycles.
    pub fn stages(&self) -> Vec<(Range<u32>, Stage)> {
        let Passage { fetch, decode, issue, memory, write_back, retire, .. } = *self;
        let mut changes = vec![fetch, fetch + 1, decode, decode + 1, issue, memory, write_back];
        changes.extend([write_back + 1, retire + 1]);
        changes.extend(self.waits.iter().flat_map(|wait| [wait.from, wait.until]));
        changes.sort_unstable();
        changes.dedup();
        changes.windows(2).filter_map(|it| Some((it[0]..it[1], self.stage(it[0])?))).collect()
    }

    pub fn stage(&self, cycle: u32) -> Option<Stage> {
        if let Some(wait) = self.waits.iter().find(|it| (it.from..it.until).contains(&cycle)) {
            return Some(Stage::Waiting(wait.hazard));
        }
        Some(match cycle {
            _ if cycle < self.fetch || cycle > self.retire => return None,
            _ if cycle == self.fetch => Stage::Fetch,
            _ if cycle == self.decode => Stage::Decode,
            _ if cycle < self.issue || cycle > self.write_back => Stage::Queued,
            _ if cycle < self.memory => Stage::Execute,
            _ if cycle < self.write_back => Stage::Memory,
            _ => Stage::WriteBack,
        })
    }

    fn wait(&mut self, cycle: u32, hazard: Hazard) {
        match self.waits.last_mut() {
            Some(last) if last.until == cycle && last.hazard == hazard => last.until += 1,
            _ => self.waits.push(Wait { from: cycle, until: cycle + 1, hazard }),
        }
    }
}

impl Hazard {
    pub fn family(self) -> Family {
        match self {
            Hazard::Data(_) => Family::Data,
            Hazard::Unit(_) | Hazard::Slot | Hazard::Window => Family::Structural,
            Hazard::Control(_) => Family::Control,
        }
    }

    /// Fits a cell of the diagram.
    pub fn short_name(self) -> &'static str {
        match self {
            Hazard::Data(Dependence { kind, .. }) => match kind {
                Kind::ReadAfterWrite(_) => "RAW",
                Kind::WriteAfterRead(_) => "WAR",
                Kind::WriteAfterWrite(_) => "WAW",
                Kind::LoadAfterStore | Kind::StoreAfterAccess => "mem",
            },
            Hazard::Unit(_) => "unit",
            Hazard::Slot => "slot",
            Hazard::Window => "full",
            Hazard::Control(_) => "ctrl",
        }
    }
}

impl Family {
    pub const ALL: [Family; 3] = [Family::Data, Family::Structural, Family::Control];

    pub fn name(self) -> &'static str {
        ["data", "structural", "control"][self as usize]
    }
}
