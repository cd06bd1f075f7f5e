//! The clock. In each cycle instructions issue, then move into decode, and then are fetched.

use super::{Cycle, Hazard, Passage, Timing};
use crate::pipeline::dependences::{self, Dependence, Kind};
use crate::pipeline::interpreter::Step;
use crate::pipeline::machine::Units;
use crate::pipeline::{Core, Instruction, Machine, Program, Unit};

/// The cycle in which the first instruction issues, after its fetch and decode.
const FILLED: usize = 2;
/// Stands for the cycle of something that has not happened yet.
const NOT_YET: u32 = u32::MAX;

pub(super) fn simulate(program: &Program, steps: &[Step], machine: &Machine) -> Timing {
    let job = Job { program, steps, machine, dependences: dependences::find(program, steps) };
    let mut threads: Vec<Thread> = (0..machine.threads()).map(|id| Thread::new(id, &job)).collect();
    let (mut units, mut cycles) = (Units::new(machine), Vec::new());
    let count = threads.len();
    // The thread that goes first is the one that did not issue last.
    let mut favoured = 0;
    while threads.iter().any(|thread| thread.oldest < steps.len()) {
        let (now, mut slots) = (cycles.len() as u32, machine.width);
        for id in (favoured..favoured + count).map(|turn| turn % count) {
            let (thread, before) = (&mut threads[id], slots);
            thread.issue(now, &mut slots, &mut units);
            thread.decode(now);
            thread.fetch(now);
            if slots < before {
                favoured = id + 1;
            }
        }
        let issued = machine.width - slots;
        let waiting = threads.iter().filter(|thread| thread.oldest < steps.len());
        let blamed = waiting.min_by_key(|thread| thread.oldest);
        let stall = blamed
            .filter(|_| issued == 0 && cycles.len() >= FILLED)
            .map(|thread| (thread.oldest * count + thread.id, thread.blame(now)));
        cycles.push(Cycle { issued, stall });
    }
    let mut passages = Vec::new();
    for mut thread in threads {
        thread.settle_retirement();
        passages.append(&mut thread.passages);
    }
    passages.sort_by_key(|passage| (passage.step, passage.thread));
    let end = passages.iter().map(|passage| passage.retire + 1).max().unwrap_or(0);
    cycles.resize(end as usize, Cycle::default());
    Timing { passages, cycles }
}

struct Job<'a> {
    program: &'a Program,
    steps: &'a [Step],
    machine: &'a Machine,
    dependences: Vec<Vec<Dependence>>,
}

struct Thread<'a> {
    id: usize,
    job: &'a Job<'a>,
    /// One for each step that has been fetched.
    passages: Vec<Passage>,
    /// How many steps have entered decode.
    decoded: usize,
    /// The first step that has not issued.
    oldest: usize,
    retired: usize,
}

impl Job<'_> {
    fn instruction(&self, step: usize) -> &Instruction {
        &self.program.lines[self.steps[step].index].instruction
    }

    fn is_out_of_order(&self) -> bool {
        self.machine.core == Core::OutOfOrder
    }

    /// Whether fetch cannot go past this step until it has executed.
    fn blocks_fetch(&self, step: usize) -> bool {
        let Step { index, is_taken, .. } = self.steps[step];
        let Some(target) = self.program.target_of(index) else { return false };
        let guess = target <= index || matches!(self.instruction(step), Instruction::Jump { .. });
        !self.machine.prediction || guess != is_taken
    }
}

impl<'a> Thread<'a> {
    fn new(id: usize, job: &'a Job<'a>) -> Self {
        Thread { id, job, passages: Vec::new(), decoded: 0, oldest: 0, retired: 0 }
    }

    fn issue(&mut self, now: u32, slots: &mut u32, units: &mut Units) {
        let (job, first) = (self.job, self.oldest);
        for step in first..self.decoded {
            if self.passages[step].issue != NOT_YET {
                continue;
            }
            let instruction = job.instruction(step);
            let unit = Unit::of(instruction);
            let needs_new_bundle = job.machine.core == Core::Static
                && step > first
                && job.program.begins_block(job.steps[step].index);
            let hazard = (self.unmet_dependence(step, now).map(Hazard::Data))
                .or_else(|| (*slots == 0 || needs_new_bundle).then_some(Hazard::Slot))
                .or_else(|| (!units.take(unit, now)).then_some(Hazard::Unit(unit)));
            let passage = &mut self.passages[step];
            if let Some(hazard) = hazard {
                passage.wait(now, hazard);
                if job.is_out_of_order() {
                    continue;
                }
                break;
            }
            *slots -= 1;
            passage.issue = now;
            passage.memory = now + job.machine.execute_cycles(instruction);
            passage.write_back = now + job.machine.write_back(instruction);
        }
        while self.passages.get(self.oldest).is_some_and(|passage| passage.issue != NOT_YET) {
            self.oldest += 1;
        }
    }

    /// Of those that hold the step up, the one that does so for longest.
    fn unmet_dependence(&self, step: usize, now: u32) -> Option<Dependence> {
        let job = self.job;
        let renames = job.is_out_of_order() && job.machine.renaming;
        let binds = |dependence: &&Dependence| {
            !renames
                || !matches!(dependence.kind, Kind::WriteAfterRead(_) | Kind::WriteAfterWrite(_))
        };
        let met_from = |&Dependence { on, kind }: &Dependence| {
            let distance = kind.distance(job.machine, job.instruction(on), job.instruction(step));
            self.passages[on].issue.saturating_add(distance)
        };
        let unmet = job.dependences[step].iter().filter(binds).filter(|it| met_from(it) > now);
        // A true dependence is the better explanation, since renaming would not remove it.
        unmet.max_by_key(|it| (it.kind.passes_value(), met_from(it))).copied()
    }

    fn decode(&mut self, now: u32) {
        let Machine { width, window, .. } = *self.job.machine;
        while self.passages.get(self.retired).is_some_and(|passage| passage.write_back < now) {
            self.retired += 1;
        }
        let is_out_of_order = self.job.is_out_of_order();
        let (first_held, room) =
            if is_out_of_order { (self.retired, window) } else { (self.oldest, width) };
        for passage in self.passages.iter_mut().skip(self.decoded).take(width as usize) {
            if self.decoded - first_held == room as usize {
                if is_out_of_order {
                    passage.wait(now, Hazard::Window);
                }
                break;
            }
            passage.decode = now;
            self.decoded += 1;
        }
    }

    fn fetch(&mut self, now: u32) {
        let job = self.job;
        let Machine { width, branch_delay, .. } = *job.machine;
        while self.passages.len() < job.steps.len().min(self.decoded + width as usize) {
            let step = self.passages.len();
            let mut passage = Passage {
                thread: self.id,
                step,
                index: job.steps[step].index,
                fetch: now,
                issue: NOT_YET,
                write_back: NOT_YET,
                ..Passage::default()
            };
            if let Some(branch) = step.checked_sub(1).filter(|&last| job.blocks_fetch(last)) {
                if now < self.passages[branch].issue.saturating_add(branch_delay - 1) {
                    return;
                }
                (now - branch_delay..now)
                    .for_each(|cycle| passage.wait(cycle, Hazard::Control(branch)));
            }
            self.passages.push(passage);
            // Fetch reads neighbouring instructions, so a taken branch is the last of its cycle.
            if job.steps[step].is_taken {
                return;
            }
        }
    }

    /// Why the oldest step did not issue in this cycle.
    fn blame(&self, now: u32) -> Hazard {
        let waits = self.passages.get(self.oldest).map_or(&[][..], |passage| &passage.waits);
        // If it is still on its way to decode, what last held it up has left a bubble.
        match waits.iter().rfind(|wait| wait.from <= now) {
            Some(wait) => wait.hazard,
            None if self.job.blocks_fetch(self.oldest - 1) => Hazard::Control(self.oldest - 1),
            None => Hazard::Window,
        }
    }

    fn settle_retirement(&mut self) {
        let mut latest = 0;
        for passage in &mut self.passages {
            latest = latest.max(passage.write_back);
            passage.retire = if self.job.is_out_of_order() { latest } else { passage.write_back };
        }
    }
}
