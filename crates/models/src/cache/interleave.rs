//! Puts a serial run's accesses into the order that a schedule gives them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::{ControlFlow, Range};

use super::Access;
use crate::StrandId;
use crate::trace::{EventKind, Trace};

/// Unlike one worker's accesses, these must be kept, since they come in another order.
#[derive(Default)]
pub struct Recording {
    accesses: Vec<Access>,
    /// For each access, the strand whose worker has that memory to itself, or `COMMON`.
    homes: Vec<StrandId>,
    /// Where each strand's accesses begin.
    starts: Vec<usize>,
}

/// A strand on its worker.
struct Stint {
    /// Breaks ties so that a strand follows those it waited for.
    rank: usize,
    start: u64,
    duration: u64,
    all: Range<usize>,
    next: usize,
}

const COMMON: StrandId = StrandId::MAX;

impl Recording {
    pub const MOST_ACCESSES: usize = 5_000_000;

    /// Strands come in serial order. A stack frame or a reducer's view has a `home`: a serial run
    /// uses one address where each worker would have its own.
    pub fn push(&mut self, access: Access, strand: StrandId, home: Option<StrandId>) {
        if self.starts.len() <= strand as usize {
            self.starts.resize(strand as usize + 1, self.accesses.len());
        }
        self.accesses.push(access);
        self.homes.push(home.unwrap_or(COMMON));
    }

    pub fn is_past_limit(&self) -> bool {
        self.accesses.len() > Recording::MOST_ACCESSES
    }

    /// A strand's accesses are spread evenly over the time for which it runs.
    pub fn replay(&self, trace: &Trace, mut take: impl FnMut(Access) -> ControlFlow<()>) {
        let (mut stints, worker_of) = self.stints(trace);
        let due = |worker: usize, stints: &VecDeque<Stint>| {
            stints.front().map(|stint| Reverse((stint.next_time(), stint.rank, worker)))
        };
        let mut queue: BinaryHeap<_> =
            stints.iter().enumerate().filter_map(|(worker, own)| due(worker, own)).collect();
        while let Some(Reverse((.., worker))) = queue.pop() {
            let own = &mut stints[worker];
            let index = own[0].next;
            own[0].next += 1;
            own.pop_front_if(|stint| stint.next == stint.all.end);
            queue.extend(due(worker, own));

            let owner = worker_of.get(self.homes[index] as usize).copied().unwrap_or(0);
            let address = self.accesses[index].address | u64::from(owner) << 32;
            if take(Access { address, worker: worker as u8, ..self.accesses[index] }).is_break() {
                return;
            }
        }
    }

    /// Each worker's strands that touch memory, and each strand's worker.
    fn stints(&self, trace: &Trace) -> (Vec<VecDeque<Stint>>, Vec<u8>) {
        let mut stints: Vec<_> = (0..trace.workers).map(|_| VecDeque::new()).collect();
        let mut started = vec![(0, 0); stints.len()];
        let mut worker_of = vec![0; self.starts.len()];
        for (rank, event) in trace.events.iter().enumerate() {
            let worker = usize::from(event.worker);
            match event.kind {
                EventKind::Start(_) => started[worker] = (rank, event.time),
                EventKind::Finish(strand) if (strand as usize) < self.starts.len() => {
                    let (strand, (rank, start)) = (strand as usize, started[worker]);
                    worker_of[strand] = worker as u8;
                    let end = self.starts.get(strand + 1).copied().unwrap_or(self.accesses.len());
                    let (next, duration) = (self.starts[strand], event.time - start);
                    if next < end {
                        let all = next..end;
                        stints[worker].push_back(Stint { rank, start, duration, all, next });
                    }
                }
                _ => {}
            }
        }
        (stints, worker_of)
    }
}

impl Stint {
    fn next_time(&self) -> u64 {
        let share = (self.next - self.all.start) as f64 / self.all.len() as f64;
        self.start + (self.duration as f64 * share) as u64
    }
}
