//! One first-in, first-out queue, which serves one worker at a time.

use std::collections::VecDeque;

use super::run::Run;
use crate::trace::EventKind;
use crate::{StrandId, WorkerId};

pub(super) fn schedule(run: &mut Run) {
    let mut queue = VecDeque::new();
    let mut idle: Vec<WorkerId> = run.workers().skip(1).rev().collect();
    let mut ready = run.graph.sources();
    let (mut now, mut worker) = (0, 0);
    loop {
        match ready.split_first() {
            Some((&kept, others)) => {
                let free_at = enqueue(run, &mut queue, now, worker, others);
                run.start(free_at, worker, kept);
            }
            None if queue.is_empty() => {
                run.record(now, worker, EventKind::Idle);
                idle.push(worker);
            }
            None => idle.push(worker),
        }
        while let Some(&strand) = queue.front()
            && let Some(taker) = idle.pop()
        {
            queue.pop_front();
            let taken_at = run.take_shared_turn(now, taker);
            run.record(taken_at, taker, EventKind::Dequeue(strand));
            run.start(taken_at, taker, strand);
        }

        let Some(finish) = run.finish_next(&mut ready) else { return };
        (now, worker) = (finish.time, finish.worker);
        // As with a thread pool, the parent hands its child over and carries on.
        if run.ends_in_spawn(finish.strand) {
            ready.reverse();
        }
    }
}

/// Answers when the worker is free again.
fn enqueue(
    run: &mut Run,
    queue: &mut VecDeque<StrandId>,
    mut time: u64,
    worker: WorkerId,
    strands: &[StrandId],
) -> u64 {
    for &strand in strands {
        time = run.take_shared_turn(time, worker);
        run.record(time, worker, EventKind::Enqueue(strand));
        queue.push_back(strand);
    }
    run.note_deque_length(queue.len());
    time
}
