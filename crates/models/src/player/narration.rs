//! A sentence for each step.

use super::Player;
use super::index::is_move;
use crate::graph::{Beginning, Chunk, Ending, ForkJoin, Graph};
use crate::simulate::Policy;
use crate::trace::{Event, EventKind};
use crate::{StrandId, WorkerId};

/// A longer list of strands is only counted.
const NAMED_STRANDS: usize = 3;

/// What one worker does in one step.
#[derive(Default)]
pub(super) struct Step {
    pub actor: Option<WorkerId>,
    failed_steals: u32,
    finished: Option<StrandId>,
    /// Pushed, or put in the shared queue.
    stored: Vec<StrandId>,
    /// A pop, a steal or a take from the shared queue.
    taken: Option<EventKind>,
    started: Option<StrandId>,
    /// How it goes on, if it starts nothing.
    afterwards: Option<EventKind>,
}

impl Step {
    pub fn of(events: &[Event]) -> Step {
        let actor = events.iter().find(|event| is_move(event.kind)).map(|event| event.worker);
        let mut step = Step { actor, ..Step::default() };
        for event in events.iter().filter(|event| Some(event.worker) == actor) {
            match event.kind {
                EventKind::FailedSteals(count) => step.failed_steals = count,
                EventKind::Finish(strand) => step.finished = Some(strand),
                EventKind::Push(strand) | EventKind::Enqueue(strand) => step.stored.push(strand),
                EventKind::Start(strand) => step.started = Some(strand),
                EventKind::Pop(_) | EventKind::Steal { .. } | EventKind::Dequeue(_) => {
                    step.taken = Some(event.kind);
                }
                EventKind::Search | EventKind::Wait(_) | EventKind::Idle => {
                    step.afterwards = Some(event.kind);
                }
            }
        }
        step
    }
}

pub(super) fn narrate(player: &Player, step: &Step, is_last: bool) -> String {
    let graph = &*player.graph;
    let Some(actor) = step.actor else { return opening(graph) };
    let narrator = Narrator { player, graph, policy: player.trace.policy, step };
    if is_last && player.is_cut_short {
        return format!("Worker {actor} reaches the point where the run was cut short.");
    }
    if let Some(last) = step.finished.filter(|_| is_last) {
        let name = graph.fork_join().map_or(graph.name(last), |program| frame_of(program, last));
        return format!("Worker {actor} finishes {name}, and all the work is done.");
    }
    let mut clauses = step.finished.map_or(Vec::new(), |strand| narrator.finishing(strand));
    clauses.extend(narrator.storing());
    clauses.extend(narrator.taking());
    clauses.extend(match step.started {
        Some(strand) => narrator.starting(strand),
        None => narrator.going_on(),
    });
    format!("Worker {actor} {}.", list(clauses))
}

fn opening(graph: &Graph) -> String {
    match graph.fork_join() {
        Some(_) => format!("Nothing has run yet. Only {} is ready.", graph.name(0)),
        None => "Nothing has run yet. The tasks with no predecessor are ready.".to_owned(),
    }
}

struct Narrator<'a> {
    player: &'a Player,
    graph: &'a Graph,
    policy: Policy,
    step: &'a Step,
}

impl Narrator<'_> {
    fn finishing(&self, strand: StrandId) -> Vec<String> {
        let Some(program) = self.graph.fork_join() else {
            return vec![format!("finishes {}", self.graph.name(strand))];
        };
        let frame = program.strand(strand).frame;
        let mut clauses = Vec::new();
        if let Some(chunk) = program.chunk_at(strand).filter(|chunk| chunk.last_strand == strand) {
            clauses.push(format!("finishes {}", program.describe(chunk.first_strand)));
        } else if program.frame(frame).last_strand == strand {
            clauses.push(format!("finishes {}", program.frame_label(frame)));
        }
        let next = || frame_of(program, strand + 1);
        let ends_chunk = self.dealt_chunk(strand).is_some_and(|chunk| chunk.last_strand == strand);
        let divides = self.divides_a_loop(strand);
        match program.strand(strand).ending {
            Ending::Spawn { .. } if divides => clauses.push(format!("splits off {}", next())),
            Ending::Sync if divides => clauses.push(format!("has shared out {}", next())),
            Ending::Sync if ends_chunk => {}
            Ending::Spawn { .. } => clauses.push(format!("spawns {}", next())),
            Ending::Call if program.frame(program.strand(strand + 1).frame).is_loop => {
                clauses.push(format!("enters {}", next()));
            }
            Ending::Call => clauses.push(format!("calls {}", next())),
            Ending::Sync => clauses.push(format!("reaches the sync in {}", next())),
            Ending::ChildEnd { .. } | Ending::ProgramEnd => {}
        }
        clauses
    }

    fn storing(&self) -> Option<String> {
        let names = match self.step.stored[..] {
            [] => return None,
            [only] if self.is_child_just_spawned(only) => "it".to_owned(),
            ref strands => self.names(strands),
        };
        Some(match self.policy {
            Policy::SharedQueue => format!("puts {names} in the shared queue"),
            _ => format!("pushes {names} onto the tail of its deque"),
        })
    }

    fn taking(&self) -> Option<String> {
        let taken = self.step.taken?;
        let name = self.graph.name(taken.strand()?);
        Some(match taken {
            EventKind::Steal { victim, .. } => {
                let failures = match self.step.failed_steals {
                    0 => String::new(),
                    1 => ", after one failed attempt".to_owned(),
                    count => format!(", after {count} failed attempts"),
                };
                format!("steals {name} from the head of worker {victim}'s deque{failures}")
            }
            EventKind::Dequeue(_) => format!("takes {name} from the shared queue"),
            _ => format!("pops {name} from the tail of its deque"),
        })
    }

    fn starting(&self, strand: StrandId) -> Option<String> {
        if self.step.taken.is_some() {
            return None;
        }
        let name = self.graph.name(strand);
        let why =
            if self.policy == Policy::List { ", the first in the list that is ready" } else { "" };
        let plainly = format!("starts {name}{why}");
        let Some(program) = self.graph.fork_join() else { return Some(plainly) };
        let follows = (self.step.finished)
            .filter(|finished| self.graph.predecessors(strand).contains(finished))
            .map(|finished| program.strand(finished).ending);
        let owner_waits = self.policy == Policy::StealContinuationsOwnerWaits;
        let frame = frame_of(program, strand);
        let begins_chunk = self.dealt_chunk(strand).is_some_and(|it| it.first_strand == strand);
        let divides = self.divides_a_loop(strand);
        Some(match (program.strand(strand).beginning, follows) {
            _ if begins_chunk => match self.policy {
                Policy::StaticLoops => format!("starts {name}, from its own block"),
                Policy::CyclicLoops => format!("starts {name}, next in its own share"),
                _ => format!("takes {name} from the shared counter"),
            },
            (_, Some(Ending::Call)) => return None,
            (Beginning::Join { .. }, _) if divides => {
                format!("finds that every chunk of {frame} is done")
            }
            (Beginning::Entry, Some(_)) if divides => "divides it further".to_owned(),
            _ if divides => format!("works on dividing {frame} into chunks"),
            (Beginning::Entry, Some(_)) => "runs the child at once".to_owned(),
            (Beginning::Continuation { .. }, Some(_)) => format!("carries on with {name}"),
            (_, Some(Ending::Sync)) => "passes it, since no child is still running".to_owned(),
            (Beginning::Join { .. }, Some(_)) if !owner_waits => {
                format!("passes the sync in {frame}, as the last to arrive")
            }
            (Beginning::Join { .. }, _) if owner_waits => {
                format!("passes the sync in {frame}, now that all its children are done")
            }
            _ if program.chunk_at(strand).is_some() => plainly,
            (Beginning::Entry, None) => format!("begins {frame}{why}"),
            (Beginning::Continuation { .. }, None) if self.policy == Policy::SharedQueue => {
                format!("carries on with {name}")
            }
            _ => plainly,
        })
    }

    fn going_on(&self) -> Option<String> {
        let finished = self.step.finished.filter(|_| self.step.taken.is_none())?;
        let program = self.graph.fork_join();
        let at_sync = program.is_some_and(|all| all.strand(finished).ending == Ending::Sync);
        match (self.step.afterwards, program) {
            (Some(EventKind::Wait(join)), Some(program)) => {
                let frame = frame_of(program, join);
                Some(format!("waits at the sync in {frame}, ready to help with the stolen work"))
            }
            (Some(EventKind::Search), _) if self.policy.has_deques() => {
                let reason = match self.policy {
                    _ if !at_sync => "since its deque is empty",
                    Policy::StealContinuationsOwnerWaits => "leaving that frame to its owner",
                    _ => "since a child is still running",
                };
                Some(format!("looks for work to steal, {reason}"))
            }
            (Some(EventKind::Search), _) if self.policy == Policy::SharedQueue => {
                Some("waits its turn at the shared queue".to_owned())
            }
            (Some(EventKind::Search), _) => Some("waits its turn at the shared counter".to_owned()),
            _ => self.enabling(finished).or_else(|| {
                (self.step.afterwards).map(|_| "goes idle, with nothing ready for it".to_owned())
            }),
        }
    }

    /// Only for a plain graph: in a program, the spawn or sync has said it already.
    fn enabling(&self, finished: StrandId) -> Option<String> {
        let strands = &self.player.index.strands;
        let now = strands[finished as usize].done;
        let successors = self.graph.successors(finished).iter().copied();
        let ready: Vec<StrandId> =
            successors.filter(|&next| strands[next as usize].ready == now).collect();
        (self.graph.fork_join().is_none() && !ready.is_empty())
            .then(|| format!("so makes {} ready", self.names(&ready)))
    }

    /// The outermost chunk that holds the strand, under a policy that hands chunks out.
    fn dealt_chunk(&self, strand: StrandId) -> Option<&Chunk> {
        let program = self.graph.fork_join().filter(|_| self.policy.deals_chunks())?;
        let mut begun = program.chunks.iter().take_while(|chunk| chunk.first_strand <= strand);
        begun.find(|chunk| strand <= chunk.last_strand)
    }

    /// Under such a policy, the spawns and syncs of a loop are only its bookkeeping.
    fn divides_a_loop(&self, strand: StrandId) -> bool {
        let program = self.graph.fork_join().filter(|_| self.policy.deals_chunks());
        program.is_some_and(|program| program.frame(program.strand(strand).frame).is_loop)
            && self.dealt_chunk(strand).is_none()
    }

    fn is_child_just_spawned(&self, strand: StrandId) -> bool {
        self.graph.fork_join().is_some() && self.step.finished.is_some_and(|at| at + 1 == strand)
    }

    fn names(&self, strands: &[StrandId]) -> String {
        if strands.len() > NAMED_STRANDS {
            return format!("{} tasks", strands.len());
        }
        list(strands.iter().map(|&strand| self.graph.name(strand)).collect())
    }
}

fn frame_of(program: &ForkJoin, strand: StrandId) -> String {
    program.frame_label(program.strand(strand).frame)
}

/// "a", "a and b", "a, b and c".
fn list(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
