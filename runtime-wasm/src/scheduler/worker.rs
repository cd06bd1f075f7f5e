//! One worker's side of the scheduler: publishing, popping, stealing and waiting.

use std::cell::Cell;

use compiler::abi::parallel::Popped;

use super::deque::{Attempt, Deque, Segment};
use super::join::Join;
use super::ledger::{Activity, Ledger};
use super::sync::spin_loop;
use super::{Program, Scheduler, Stopped, Theft};

/// About a tenth of a millisecond, which is several times what waking a parked worker takes.
const ATTEMPTS_BEFORE_SLEEP: u32 = if cfg!(test) { 1 } else { 20_000 };
/// Each level of helping keeps a few of the browser's frames on its small call stack.
const DEEPEST_HELPING: u32 = 48;

/// Its methods take `&self`, since the program calls back into the worker that runs it.
pub struct Worker<'run> {
    scheduler: &'run Scheduler,
    index: u32,
    random: Cell<u32>,
    helping: Cell<u32>,
}

type Loot = (u32, Segment);

impl<'run> Worker<'run> {
    pub fn new(scheduler: &'run Scheduler, index: u32) -> Worker<'run> {
        let random = Cell::new((index + 1).wrapping_mul(0x9e37_79b9));
        Worker { scheduler, index, random, helping: Cell::new(0) }
    }

    pub fn wants_more(&self) -> bool {
        self.deque().length() < self.scheduler.shown
    }

    pub fn publish(&self, record: u32) {
        self.deque().push(record);
        self.scheduler.sleep.wake_all();
    }

    /// Takes back the newest published continuation. If it was stolen from a frame that this worker
    /// owns, this returns once every thief has reached the sync.
    pub fn pop(&self, program: &impl Program, stack: u32) -> Popped {
        let Err(loss) = self.deque().pop() else { return Popped::Kept };
        program.robbed(loss.segment);
        match loss.join.map_or(Ok(()), |join| self.wait_for(program, &join, stack)) {
            Ok(()) => Popped::Stolen,
            Err(Stopped) => Popped::Stopped,
        }
    }

    /// The whole life of every worker but the root's.
    pub fn steal_until_over(&self, program: &impl Program, stack: u32) {
        let _ = self.steal_until_done(program, None, stack);
    }

    /// For the root's worker, as it enters `main`.
    pub fn begin_work(&self, program: &impl Program) {
        self.ledger().begin(Activity::Working, program.now());
    }

    fn wait_for(&self, program: &impl Program, join: &Join, stack: u32) -> Result<(), Stopped> {
        self.helping.set(self.helping.get() + 1);
        self.steal_until_done(program, Some(join), stack)?;
        self.helping.set(self.helping.get() - 1);
        join.take_views().try_for_each(|views| program.merge(views, stack))
    }

    fn steal_until_done(
        &self,
        program: &impl Program,
        awaited: Option<&Join>,
        stack: u32,
    ) -> Result<(), Stopped> {
        while let Some((victim, segment)) = self.seek(program, awaited) {
            let Segment { record, number, join } = segment.clone();
            let interrupted = self.deque().switch_segment(Some(segment));
            let views = program.resume(Theft { record, victim, segment: number }, stack)?;
            self.deque().switch_segment(interrupted);
            if join.leave(number, views) {
                self.scheduler.sleep.wake_all();
            }
        }
        if self.scheduler.is_over() { Err(Stopped) } else { Ok(()) }
    }

    /// `None` once the run is over, or the awaited join is.
    fn seek(&self, program: &impl Program, awaited: Option<&Join>) -> Option<Loot> {
        let is_done = || self.scheduler.is_over() || awaited.is_some_and(Join::is_done);
        let others = self.scheduler.deques.len() as u32 - 1;
        let victims = if self.helping.get() > DEEPEST_HELPING { 0 } else { others };
        let ledger = self.ledger();
        ledger.begin(Activity::Stealing, program.now());
        let mut tried = 0;

        let loot = 'seeking: loop {
            for _ in 0..ATTEMPTS_BEFORE_SLEEP * victims.min(1) {
                if is_done() {
                    break 'seeking None;
                }
                tried += 1;
                if let (victim, Attempt::Won(segment)) =
                    self.try_victim(self.random() % victims, awaited)
                {
                    break 'seeking Some((victim, segment));
                }
            }

            let ticket = self.scheduler.sleep.announce();
            let mut is_sure = true;
            for other in 0..victims {
                tried += 1;
                match self.try_victim(other, awaited) {
                    (victim, Attempt::Won(segment)) => break 'seeking Some((victim, segment)),
                    (_, Attempt::Contended) => is_sure = false,
                    (_, Attempt::Nothing) => {}
                }
            }
            if is_done() {
                break None;
            }
            if is_sure {
                ledger.count_steals(std::mem::take(&mut tried), false);
                ledger.begin(Activity::Idle, program.now());
                self.scheduler.sleep.wait(ticket);
                ledger.begin(Activity::Stealing, program.now());
            } else {
                spin_loop();
            }
        };
        ledger.count_steals(tried, loot.is_some());
        ledger.begin(Activity::Working, program.now());
        loot
    }

    /// `other` counts the workers apart from this one.
    fn try_victim(&self, other: u32, awaited: Option<&Join>) -> (u32, Attempt) {
        let victim = other + u32::from(other >= self.index);
        (victim, self.scheduler.deques[victim as usize].steal(awaited, &self.scheduler.segments))
    }

    /// A xorshift generator: a victim needs nothing better.
    fn random(&self) -> u32 {
        let mut state = self.random.get();
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        self.random.set(state);
        state
    }

    fn ledger(&self) -> &Ledger {
        &self.scheduler.ledgers[self.index as usize]
    }

    fn deque(&self) -> &Deque {
        &self.scheduler.deques[self.index as usize]
    }
}
