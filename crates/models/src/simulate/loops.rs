//! Shares out the chunks of the outermost `cilk_for` loops without stealing.
//!
//! One worker runs a whole chunk in serial order, with any loops inside it. Every other strand,
//! such as those that split a range, goes to the first free worker, ahead of any chunk.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Policy;
use super::run::{Run, WorkerSet};
use crate::graph::ForkJoin;
use crate::trace::EventKind;
use crate::{StrandId, WorkerId};

pub(super) fn schedule(run: &mut Run) {
    let program = run.graph.fork_join().expect("only programs have loops");
    let mut loops = Loops {
        roles: roles(program, run.settings.policy, run.settings.workers),
        unassigned: VecDeque::from([0]),
        owned: run.workers().map(|_| Chunks::new()).collect(),
        counted: Chunks::new(),
        idle: WorkerSet::of(run.workers()),
    };
    loops.offer_work(run, 0, 0);

    let mut ready = Vec::new();
    while let Some(finish) = run.finish_next(&mut ready) {
        ready.iter().for_each(|&strand| loops.file(strand));
        let next = finish.strand + 1;
        if loops.roles.get(next as usize) == Some(&Role::WithinChunk) {
            run.start(finish.time, finish.worker, next);
        } else if !loops.offer_work(run, finish.time, finish.worker) {
            run.record(finish.time, finish.worker, EventKind::Idle);
            loops.idle.insert(finish.worker);
        }
        for &strand in &ready {
            if let Role::OwnedChunk(owner) = loops.roles[strand as usize]
                && loops.idle.contains(owner)
            {
                loops.offer_work(run, finish.time, owner);
            }
        }
        while let Some(worker) = loops.idle.lowest()
            && loops.offer_work(run, finish.time, worker)
        {}
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Unassigned,
    OwnedChunk(WorkerId),
    CountedChunk,
    /// Follows the strand before it, on the same worker.
    WithinChunk,
}

/// Ready chunks, by their first strands.
type Chunks = BinaryHeap<Reverse<StrandId>>;

struct Loops {
    roles: Vec<Role>,
    unassigned: VecDeque<StrandId>,
    owned: Vec<Chunks>,
    counted: Chunks,
    idle: WorkerSet,
}

impl Loops {
    fn file(&mut self, ready: StrandId) {
        match self.roles[ready as usize] {
            Role::Unassigned => self.unassigned.push_back(ready),
            Role::OwnedChunk(owner) => self.owned[owner as usize].push(Reverse(ready)),
            Role::CountedChunk => self.counted.push(Reverse(ready)),
            Role::WithinChunk => {}
        }
    }

    /// Starts the worker on something, if there is anything for it.
    fn offer_work(&mut self, run: &mut Run, now: u64, worker: WorkerId) -> bool {
        let (time, strand) = if let Some(strand) = self.unassigned.pop_front() {
            (now, strand)
        } else if let Some(Reverse(strand)) = self.owned[worker as usize].pop() {
            (now, strand)
        } else if let Some(Reverse(strand)) = self.counted.pop() {
            (run.take_shared_turn(now, worker), strand)
        } else {
            return false;
        };
        self.idle.remove(worker);
        run.start(time, worker, strand);
        true
    }
}

fn roles(program: &ForkJoin, policy: Policy, workers: u32) -> Vec<Role> {
    let mut roles = vec![Role::Unassigned; program.strands.len()];
    let mut dealt = vec![0; program.loops.len()];
    for chunk in &program.chunks {
        let (first, last) = (chunk.first_strand as usize, chunk.last_strand as usize);
        if roles[first] != Role::Unassigned {
            continue;
        }
        roles[first] = match policy {
            Policy::StaticLoops => {
                // A chunk that straddles two blocks goes with its middle iteration.
                let middle = u128::from(chunk.first_iteration) + u128::from(chunk.iterations / 2);
                let iterations = program.loops[chunk.of_loop as usize].iterations.max(1);
                let block = middle * u128::from(workers) / u128::from(iterations);
                Role::OwnedChunk(block.min(u128::from(workers - 1)) as WorkerId)
            }
            Policy::CyclicLoops => {
                let count = &mut dealt[chunk.of_loop as usize];
                *count += 1;
                Role::OwnedChunk(((*count - 1) % workers) as WorkerId)
            }
            _ => Role::CountedChunk,
        };
        roles[first + 1..last + 1].fill(Role::WithinChunk);
    }
    roles
}
