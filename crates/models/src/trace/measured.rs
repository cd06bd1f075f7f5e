//! Makes a trace from what a real run recorded.

use serde::{Deserialize, Serialize};

use super::merge::{self, Turn};
use super::validate::check_worker_count;
use super::{Trace, TraceError};
use crate::graph::{Beginning, ForkJoin, Graph};
use crate::simulate::Policy;
use crate::{Provenance, StrandId, WorkerId};

/// How far apart two workers' clocks may be, in nanoseconds.
const CLOCK_SKEW: u64 = 2_000_000;

/// One strand of a real run. Times are nanoseconds from any origin that the workers share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeasuredStrand {
    pub strand: StrandId,
    pub worker: WorkerId,
    pub start: u64,
    pub end: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeasuredSteal {
    pub thief: WorkerId,
    pub victim: WorkerId,
    pub time: u64,
}

impl Trace {
    /// List each worker's strands in the order that it ran them, since a coarse clock gives ties.
    ///
    /// A continuation was stolen if it ran on another worker than its spawn, so `steals` only says
    /// when. Where clocks disagree slightly, an effect is put off until its cause.
    pub fn from_measurement(
        graph: &Graph,
        workers: u32,
        strands: &[MeasuredStrand],
        steals: &[MeasuredSteal],
    ) -> Result<Trace, TraceError> {
        check_worker_count(workers)?;
        let program = graph.fork_join().ok_or(TraceError("only a program can be run".into()))?;
        let by_strand = index_by_strand(graph, workers, strands)?;
        check_order(graph, &by_strand)?;

        let mut steals = steals.to_vec();
        steals.sort_by_key(|steal| (steal.thief, steal.victim, steal.time));
        let origin = by_strand[0].start;
        let mut turns = vec![Vec::new(); workers as usize];
        for run in strands {
            let steal = steal_of(program, run, &by_strand, &steals);
            turns[run.worker as usize].push(Turn {
                strand: run.strand,
                steal: steal.map(|(victim, time)| (victim, time.saturating_sub(origin))),
                start: run.start.saturating_sub(origin),
                end: run.end.saturating_sub(origin),
            });
        }
        let ran_by: Vec<WorkerId> = by_strand.iter().map(|run| run.worker).collect();
        let events = merge::merge(graph, program, &ran_by, &turns)?;
        let policy = Policy::StealContinuationsOwnerWaits;
        let trace = Trace { provenance: Provenance::Measured, policy, workers, events };
        trace.validate(graph)?;
        Ok(trace)
    }
}

fn index_by_strand<'a>(
    graph: &Graph,
    workers: u32,
    strands: &'a [MeasuredStrand],
) -> Result<Vec<&'a MeasuredStrand>, TraceError> {
    let mut by_strand = vec![None; graph.strand_count()];
    for run in strands {
        let MeasuredStrand { strand, worker, .. } = *run;
        let slot = by_strand.get_mut(strand as usize).filter(|_| u32::from(worker) < workers);
        let Some(slot) = slot else {
            return Err(TraceError(format!("there is no strand {strand} for a worker {worker}")));
        };
        if slot.replace(run).is_some() {
            return Err(TraceError(format!("{} ran twice", graph.name(strand))));
        }
    }
    let missing = |strand| TraceError(format!("{} never ran", graph.name(strand)));
    graph.strands().zip(by_strand).map(|(id, run)| run.ok_or_else(|| missing(id))).collect()
}

fn check_order(graph: &Graph, by_strand: &[&MeasuredStrand]) -> Result<(), TraceError> {
    let too_early = |&(from, to): &(StrandId, StrandId)| {
        by_strand[from as usize].end.saturating_sub(by_strand[to as usize].start) > CLOCK_SKEW
    };
    graph.edges().find(too_early).map_or(Ok(()), |(from, to)| {
        Err(TraceError(format!("{} started before {} ended", graph.name(to), graph.name(from))))
    })
}

/// The victim and the time, if this strand was stolen.
fn steal_of(
    program: &ForkJoin,
    run: &MeasuredStrand,
    by_strand: &[&MeasuredStrand],
    sorted_steals: &[MeasuredSteal],
) -> Option<(WorkerId, u64)> {
    let Beginning::Continuation { spawn } = program.strand(run.strand).beginning else {
        return None;
    };
    let spawn = by_strand[spawn as usize];
    let (thief, victim) = (run.worker, spawn.worker);
    let earlier = sorted_steals.partition_point(|steal| {
        (steal.thief, steal.victim, steal.time) <= (thief, victim, run.start)
    });
    let recorded = sorted_steals[..earlier]
        .last()
        .filter(|steal| (steal.thief, steal.victim) == (thief, victim) && steal.time >= spawn.end);
    // The thief reads its clock after the fact, but it did beat the owner to the continuation.
    let child_end = by_strand[run.strand as usize - 1].end;
    let time = recorded.map_or(run.start, |steal| steal.time).min(child_end);
    (thief != victim).then_some((victim, time))
}
