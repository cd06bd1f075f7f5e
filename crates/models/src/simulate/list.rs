//! Greedy list scheduling, as in Graham's papers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::run::{Run, WorkerSet};
use crate::WorkerId;
use crate::trace::EventKind;

pub(super) fn schedule(run: &mut Run) {
    let ranks = ranks(run);
    // Each ready strand comes with the worker that made it ready, which takes it if it is free.
    let entry = |strand: u32, worker: WorkerId| Reverse((ranks[strand as usize], strand, worker));
    let mut ready: BinaryHeap<_> =
        run.graph.sources().into_iter().map(|first| entry(first, 0)).collect();
    let mut idle = WorkerSet::of(run.workers());
    let (mut now, mut freed, mut enabled) = (0, Vec::new(), Vec::new());
    loop {
        while let Some(lowest) = idle.lowest()
            && let Some(Reverse((_, strand, enabler))) = ready.pop()
        {
            let worker = if idle.contains(enabler) { enabler } else { lowest };
            idle.remove(worker);
            run.start(now, worker, strand);
        }
        for worker in freed.drain(..).filter(|&worker| idle.contains(worker)) {
            run.record(now, worker, EventKind::Idle);
        }

        let Some(next) = run.next_finish_time() else { return };
        now = next;
        // All that finishes at one instant is seen before anything is handed out.
        while run.next_finish_time() == Some(now)
            && let Some(finish) = run.finish_next(&mut enabled)
        {
            idle.insert(finish.worker);
            freed.push(finish.worker);
            ready.extend(enabled.iter().map(|&strand| entry(strand, finish.worker)));
        }
    }
}

/// Strands that the list leaves out share the last rank, so their numbers decide.
fn ranks(run: &Run) -> Vec<u32> {
    let mut ranks = vec![u32::MAX; run.graph.strand_count()];
    for (rank, &strand) in run.settings.priority.iter().enumerate().rev() {
        ranks[strand as usize] = rank as u32;
    }
    ranks
}
