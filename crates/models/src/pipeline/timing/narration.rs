//! Hazards and cycles in words.

use super::{Family, Hazard, Passage, Timing};
use crate::pipeline::dependences::{Dependence, Kind};
use crate::pipeline::{Core, Program};

impl Timing {
    /// Says what happened in the last of the `elapsed` cycles.
    pub fn narrate(&self, program: &Program, core: Core, elapsed: u32) -> String {
        let Some(now) = elapsed.checked_sub(1) else {
            return "The pipeline is empty.".to_owned();
        };
        let Some(cycle) =
            self.cycles.get(now as usize).filter(|_| elapsed < self.cycles.len() as u32)
        else {
            return self.summary();
        };
        let issuing = self.passages.iter().filter(|passage| passage.issue == now);
        let issuing: Vec<String> = issuing.map(|passage| self.name(program, passage)).collect();
        let news = match (cycle.stall, &issuing[..]) {
            (Some((passage, hazard)), _) => {
                let loss = if core == Core::Static { "an empty bundle" } else { "a stall" };
                format!("{loss}. {}", self.explain(program, &self.passages[passage], hazard))
            }
            (None, []) if now < self.passages[0].issue => "the pipeline fills.".to_owned(),
            (None, []) => "the pipeline drains.".to_owned(),
            (None, [one]) => format!("{one} issues."),
            (None, several) => format!("{} issue together.", several.join(" and ")),
        };
        format!("Cycle {elapsed}: {news}")
    }

    /// A sentence that names the hazard and its cause.
    pub fn explain(&self, program: &Program, passage: &Passage, hazard: Hazard) -> String {
        let name_of = |step: usize| {
            let other = &self.passages[step * self.threads() + passage.thread];
            format!("“{}”", program.lines[other.index].instruction)
        };
        let (title, cause) = match hazard {
            Hazard::Data(Dependence { on, kind }) => {
                let other = name_of(on);
                match kind {
                    Kind::ReadAfterWrite(it) => {
                        ("Read after write", format!("needs {it} from {other}"))
                    }
                    Kind::WriteAfterRead(it) => (
                        "Write after read",
                        format!("must leave {it} alone until {other} has read it"),
                    ),
                    Kind::WriteAfterWrite(it) => {
                        ("Write after write", format!("must write {it} after {other} does"))
                    }
                    Kind::LoadAfterStore | Kind::StoreAfterAccess => {
                        ("Data hazard in memory", format!("uses the same word as {other}"))
                    }
                }
            }
            Hazard::Unit(unit) => ("Structural hazard", format!("finds no free {}", unit.name())),
            Hazard::Slot => ("Structural hazard", "finds no issue slot in this cycle".to_owned()),
            Hazard::Window => ("Structural hazard", "waits for room in the window".to_owned()),
            Hazard::Control(branch) => {
                ("Control hazard", format!("is fetched only once {} is decided", name_of(branch)))
            }
        };
        format!("{title}: {} {cause}.", self.name(program, passage))
    }

    pub fn threads(&self) -> usize {
        self.passages.last().map_or(1, |passage| passage.thread + 1)
    }

    fn name(&self, program: &Program, passage: &Passage) -> String {
        let instruction = &program.lines[passage.index].instruction;
        match self.threads() {
            1 => format!("“{instruction}”"),
            _ => format!("thread {}’s “{instruction}”", passage.thread),
        }
    }

    fn summary(&self) -> String {
        let counts = Family::ALL.map(|family| (self.stalls_of(family), family.name()));
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts: Vec<String> = counts.map(|(count, name)| format!("{count} {name}")).collect();
        let stalls = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
        format!("Done in {} cycles. Stalls: {stalls}.", self.cycles.len())
    }
}
