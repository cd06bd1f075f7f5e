//! Work stealing: a deque for each worker, with the owner at its tail and thieves at its head.
//!
//! A worker runs one of the strands that it has just made ready, and pushes the others. That rule
//! suits any DAG, and on a program it lets the last to arrive at a sync continue.

use std::collections::VecDeque;

use super::Policy;
use super::run::{Finish, Run};
use super::thieves::Thieves;
use crate::graph::ForkJoin;
use crate::trace::EventKind;
use crate::{StrandId, WorkerId};

pub(super) fn schedule(run: &mut Run) {
    steal_work(run, None);
}

/// Whoever comes to `strand` waits until `awaited` has finished. False if it never can.
pub(super) fn schedule_with_delay(run: &mut Run, strand: StrandId, awaited: StrandId) -> bool {
    steal_work(run, Some(Delay { strand, awaited, worker: None })).is_none()
}

/// Gives the delay back if it did not end.
fn steal_work(run: &mut Run, delay: Option<Delay>) -> Option<Delay> {
    let (graph, settings) = (run.graph, run.settings);
    let owner_waits = settings.policy == Policy::StealContinuationsOwnerWaits;
    let mut ready = run.graph.sources();
    let mut stealing = Stealing {
        workers: run.workers().map(|_| Worker::default()).collect(),
        thieves: Thieves::new(settings.workers, settings.steal_cost, settings.seed),
        stocked: Vec::new(),
        thwarted: Vec::new(),
        owners: graph
            .fork_join()
            .filter(|_| owner_waits)
            .map(|program| Owners { program, ran_by: vec![0; graph.strand_count()] }),
        delay,
        run,
    };
    stealing.carry_on(0, 0, &ready);
    for worker in stealing.run.workers().skip(1) {
        stealing.begin_search(0, worker);
    }

    while let Some(deadline) = stealing.next_deadline() {
        if let Some((time, thief)) = stealing.thieves.next_hit(stealing.stocked.len(), deadline) {
            stealing.attempt(time, thief);
        } else if let Some(finish) = stealing.run.finish_next(&mut ready) {
            if settings.policy == Policy::StealChildren {
                ready.reverse();
            }
            stealing.after(finish, &ready);
            stealing.end_delay(finish);
        }
    }

    let end = stealing.run.outcome.makespan;
    for worker in stealing.run.workers() {
        stealing.end_search(end, worker, false);
        stealing.run.record(end, worker, EventKind::Idle);
    }
    stealing.delay
}

struct Stealing<'run, 'a> {
    run: &'run mut Run<'a>,
    workers: Vec<Worker>,
    thieves: Thieves,
    /// The workers whose deques are not empty.
    stocked: Vec<WorkerId>,
    /// Waiting owners who may take no deque's head, and so are kept out of `thieves`.
    thwarted: Vec<WorkerId>,
    owners: Option<Owners<'a>>,
    delay: Option<Delay>,
}

/// An operating system can pause a worker at any moment, so the schedule is still a possible one.
struct Delay {
    strand: StrandId,
    awaited: StrandId,
    /// The one that is paused, once it has come to the strand.
    worker: Option<WorkerId>,
}

#[derive(Default)]
struct Worker {
    deque: VecDeque<StrandId>,
    searching_since: Option<u64>,
    /// The syncs that it waits at, innermost last, as first spawn and join.
    waits: Vec<(StrandId, StrandId)>,
}

/// A sync's owner is the worker that made its first spawn.
struct Owners<'a> {
    program: &'a ForkJoin,
    ran_by: Vec<WorkerId>,
}

impl Worker {
    /// A waiting owner helps only with what it waits for.
    fn may_take(&self, strand: StrandId) -> bool {
        self.waits.last().is_none_or(|&(first_spawn, join)| first_spawn < strand && strand < join)
    }
}

impl Stealing<'_, '_> {
    /// While a worker is paused, nothing may be running and yet a thief can go on.
    fn next_deadline(&self) -> Option<u64> {
        let can_steal = self.delay.is_some() && !self.stocked.is_empty();
        self.run.next_finish_time().or(can_steal.then_some(u64::MAX))
    }

    fn start(&mut self, time: u64, worker: WorkerId, strand: StrandId) {
        match &mut self.delay {
            Some(delay) if delay.strand == strand => delay.worker = Some(worker),
            _ => self.run.start(time, worker, strand),
        }
    }

    fn end_delay(&mut self, finish: Finish) {
        if let Some(delay) = self.delay.take_if(|delay| delay.awaited == finish.strand)
            && let Some(worker) = delay.worker
        {
            self.run.start(finish.time, worker, delay.strand);
        }
    }

    fn after(&mut self, finish: Finish, ready: &[StrandId]) {
        let Finish { time, worker, strand } = finish;
        let sync = self.owners.as_mut().and_then(|owners| {
            owners.ran_by[strand as usize] = worker;
            let join = owners.program.join_after(strand)?;
            let first_spawn = owners.program.first_spawn_of(join)?;
            Some((owners.ran_by[first_spawn as usize], (first_spawn, join)))
        });

        if let Some((owner, sync)) = sync
            && !ready.is_empty()
        {
            if owner != worker {
                self.begin_search(time, worker);
                self.end_search(time, owner, false);
            }
            self.workers[owner as usize].waits.pop_if(|innermost| *innermost == sync);
            self.carry_on(time, owner, ready);
        } else if !ready.is_empty() {
            self.carry_on(time, worker, ready);
        } else if let Some(strand) = self.workers[worker as usize].deque.pop_back() {
            self.unstock_if_empty(worker);
            self.run.record(time, worker, EventKind::Pop(strand));
            self.start(time, worker, strand);
        } else {
            let waits = &mut self.workers[worker as usize].waits;
            if let Some((owner, sync)) = sync
                && owner == worker
                && waits.last() != Some(&sync)
            {
                waits.push(sync);
            }
            self.begin_search(time, worker);
        }
    }

    /// Runs the first of these strands, and pushes the others so that the second is at the tail.
    fn carry_on(&mut self, time: u64, worker: WorkerId, ready: &[StrandId]) {
        for &strand in ready[1..].iter().rev() {
            self.run.record(time, worker, EventKind::Push(strand));
            let deque = &mut self.workers[worker as usize].deque;
            deque.push_back(strand);
            self.run.note_deque_length(deque.len());
            if deque.len() == 1 {
                self.stocked.push(worker);
                self.offer_to_thwarted(strand);
            }
        }
        self.start(time, worker, ready[0]);
    }

    /// The thief's attempt has found a deque that is not empty.
    fn attempt(&mut self, time: u64, thief: WorkerId) {
        let victim = self.stocked[self.thieves.below(self.stocked.len())];
        let head = |victim: WorkerId| self.workers[victim as usize].deque[0];
        let (strand, worker) = (head(victim), &self.workers[thief as usize]);
        if !worker.may_take(strand) {
            if !self.stocked.iter().any(|&other| worker.may_take(head(other))) {
                self.thieves.remove(thief, worker.searching_since.unwrap_or(0));
                self.thwarted.push(thief);
            }
            return;
        }

        self.workers[victim as usize].deque.pop_front();
        self.unstock_if_empty(victim);
        if let Some(&new_head) = self.workers[victim as usize].deque.front() {
            self.offer_to_thwarted(new_head);
        }
        self.end_search(time, thief, true);
        self.run.outcome.steals += 1;
        self.run.record(time, thief, EventKind::Steal { victim, strand });
        self.start(time, thief, strand);
        if self.delay.as_ref().is_some_and(|delay| delay.worker == Some(thief)) {
            self.run.record(time, thief, EventKind::Idle);
        }
    }

    fn unstock_if_empty(&mut self, worker: WorkerId) {
        if self.workers[worker as usize].deque.is_empty()
            && let Some(index) = self.stocked.iter().position(|&other| other == worker)
        {
            self.stocked.swap_remove(index);
        }
    }

    fn offer_to_thwarted(&mut self, new_head: StrandId) {
        let may_take = |thief: &mut WorkerId| self.workers[*thief as usize].may_take(new_head);
        for thief in self.thwarted.extract_if(.., may_take) {
            self.thieves.add(thief, self.workers[thief as usize].searching_since.unwrap_or(0));
        }
    }

    fn begin_search(&mut self, time: u64, thief: WorkerId) {
        let worker = &mut self.workers[thief as usize];
        worker.searching_since = Some(time);
        let kind = worker.waits.last().map_or(EventKind::Search, |sync| EventKind::Wait(sync.1));
        self.run.record(time, thief, kind);
        self.thieves.add(thief, time);
    }

    fn end_search(&mut self, time: u64, thief: WorkerId, succeeded: bool) {
        let Some(since) = self.workers[thief as usize].searching_since.take() else { return };
        self.thieves.remove(thief, since);
        if !succeeded {
            self.thwarted.retain(|&other| other != thief);
        }
        let attempts = (time - since).checked_div(self.run.settings.steal_cost.into()).unwrap_or(0);
        let failed = attempts.saturating_sub(succeeded.into());
        if failed > 0 {
            self.run.outcome.failed_steals = self.run.outcome.failed_steals.saturating_add(failed);
            let count = u32::try_from(failed).unwrap_or(u32::MAX);
            self.run.record(time, thief, EventKind::FailedSteals(count));
        }
    }
}
