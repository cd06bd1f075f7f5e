//! The structure of a graph that came from a program. Strands are numbered in serial order.

use serde::{Deserialize, Serialize};

use super::EdgeKind;
use crate::StrandId;

/// Indexes [`ForkJoin::frames`].
pub type FrameId = u32;
/// Indexes [`ForkJoin::names`].
pub type NameId = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ForkJoin {
    pub strands: Vec<Strand>,
    /// In the order that they begin, so a frame's descendants follow it. The root is frame 0.
    pub frames: Vec<CallFrame>,
    pub loops: Vec<Loop>,
    /// In the order that they begin.
    pub chunks: Vec<Chunk>,
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strand {
    /// Where it begins. It may return from there, and end in a caller.
    pub frame: FrameId,
    pub beginning: Beginning,
    pub ending: Ending,
    /// Of a strand that returns to a caller, the lines in the frame where it mostly works.
    pub lines: Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beginning {
    /// The first strand of its frame.
    Entry,
    /// After this strand's spawn.
    Continuation { spawn: StrandId },
    /// After a sync. The strands since the first spawn that it waits for all precede it.
    Join { first_spawn: StrandId },
}

/// Unless it ends a child or the program, a strand leads to the next in serial order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Spawn { continuation: StrandId },
    Call,
    Sync,
    ChildEnd { join: StrandId },
    ProgramEnd,
}

/// One activation of a function that is spawned or can spawn, or a part of a loop's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallFrame {
    /// The root is its own parent.
    pub parent: FrameId,
    /// The last of its descendants, or itself.
    pub last_descendant: FrameId,
    pub depth: u32,
    /// The strands that begin in it or in its descendants, both ends included.
    pub first_strand: StrandId,
    pub last_strand: StrandId,
    pub spawned: bool,
    /// Its first two arguments are a range of iterations.
    pub is_loop: bool,
    pub name: NameId,
    pub argument_count: u8,
    pub arguments: [i64; 3],
}

/// One execution of a `cilk_for`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loop {
    pub frame: FrameId,
    /// The end of its last chunk, counting iterations from zero.
    pub iterations: u64,
}

/// Iterations that one worker runs in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    /// Indexes [`ForkJoin::loops`].
    pub of_loop: u32,
    pub first_iteration: u64,
    pub iterations: u64,
    /// Several strands, if the loop's body calls something that can spawn.
    pub first_strand: StrandId,
    pub last_strand: StrandId,
}

/// Lines count from 1; line 0 is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub file: u32,
    pub line: u32,
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lines {
    pub file: u32,
    pub first: u32,
    pub last: u32,
}

impl ForkJoin {
    pub fn strand(&self, strand: StrandId) -> &Strand {
        &self.strands[strand as usize]
    }

    pub fn frame(&self, frame: FrameId) -> &CallFrame {
        &self.frames[frame as usize]
    }

    pub fn children(&self, frame: FrameId) -> impl Iterator<Item = FrameId> {
        self.siblings(frame + 1, self.frame(frame).last_descendant)
    }

    /// A frame and its later siblings, as far as `last`.
    pub fn siblings(&self, first: FrameId, last: FrameId) -> impl Iterator<Item = FrameId> {
        let within = move |frame: FrameId| (frame <= last).then_some(frame);
        std::iter::successors(within(first), move |&frame| {
            within(self.frame(frame).last_descendant + 1)
        })
    }

    /// The chunk that begins with this strand.
    pub fn chunk_at(&self, strand: StrandId) -> Option<&Chunk> {
        let index = self.chunks.binary_search_by_key(&strand, |chunk| chunk.first_strand).ok()?;
        Some(&self.chunks[index])
    }

    /// The strand after the sync at which this one arrives, if it arrives at one.
    pub fn join_after(&self, strand: StrandId) -> Option<StrandId> {
        match self.strand(strand).ending {
            Ending::Sync => Some(strand + 1),
            Ending::ChildEnd { join } => Some(join),
            _ => None,
        }
    }

    /// The first spawn that the sync before this strand waits for, if it follows a sync.
    pub fn first_spawn_of(&self, join: StrandId) -> Option<StrandId> {
        match self.strand(join).beginning {
            Beginning::Join { first_spawn } => Some(first_spawn),
            _ => None,
        }
    }

    /// Such as "fib(3)" or "loop 0..8".
    pub fn frame_label(&self, frame: FrameId) -> String {
        let frame = self.frame(frame);
        let name = &self.names[frame.name as usize];
        match (frame.is_loop, &frame.arguments[..frame.argument_count as usize]) {
            (true, [start, end, ..]) => format!("loop {start}..{end}"),
            (true, _) => "loop".to_owned(),
            (false, []) => name.clone(),
            (false, [first]) => format!("{name}({first})"),
            (false, [first, second]) => format!("{name}({first}, {second})"),
            (false, [first, second, third, ..]) => format!("{name}({first}, {second}, {third})"),
        }
    }

    /// A noun phrase that fits in a sentence.
    pub fn describe(&self, id: StrandId) -> String {
        if let Some(chunk) = self.chunk_at(id) {
            let noun = if chunk.iterations == 1 { "iteration" } else { "iterations" };
            return format!("{noun} {}", chunk.label());
        }
        let strand = self.strand(id);
        let label = self.frame_label(strand.frame);
        match strand.beginning {
            Beginning::Entry if self.frame(strand.frame).last_strand == id => label,
            Beginning::Entry => format!("the start of {label}"),
            Beginning::Continuation { .. } => format!("the rest of {label}"),
            Beginning::Join { .. } => format!("{label} after its sync"),
        }
    }

    pub(super) fn edge_kind(&self, from: StrandId, to: StrandId) -> EdgeKind {
        let (from, to) = (self.strand(from), self.strand(to));
        match (from.ending, to.beginning) {
            (Ending::Spawn { .. }, Beginning::Entry) => EdgeKind::Spawn,
            (Ending::Call, _) => EdgeKind::Call,
            (_, Beginning::Join { .. }) if from.frame != to.frame => EdgeKind::Join,
            _ => EdgeKind::Continue,
        }
    }
}

impl Chunk {
    /// Such as "4..8", or "5" for one iteration.
    pub fn label(&self) -> String {
        match self.iterations {
            1 => self.first_iteration.to_string(),
            _ => format!("{}..{}", self.first_iteration, self.end_iteration()),
        }
    }

    /// For a node, where a bare number would be taken for a worker's: "4..8", or "#5".
    pub fn node_label(&self) -> String {
        format!("{}{}", if self.iterations == 1 { "#" } else { "" }, self.label())
    }

    pub fn end_iteration(&self) -> u64 {
        self.first_iteration.saturating_add(self.iterations)
    }
}
