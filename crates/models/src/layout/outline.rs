//! The visible part of a program, as a tree of blocks in series and in parallel.

use super::folds::{Foldable, Folds};
use super::nodes::{fold_node, shorten, strand_node, text_width};
use super::{FoldId, Node, NodeId};
use crate::StrandId;
use crate::graph::{ForkJoin, FrameId, Graph};

/// A label that is wider than this drops the name that the group round it already shows.
const WIDEST_FULL_LABEL: f32 = 44.0;

pub(super) type BlockId = usize;

/// Blocks come after their parts, so the last is the whole program.
pub(super) struct Outline {
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
}

pub(super) enum Block {
    Node(NodeId),
    Series(Vec<BlockId>),
    /// `rest` goes on beside a child. After a folded run of spawns, it begins one row lower.
    Parallel {
        branch: BlockId,
        rest: BlockId,
        staggered: bool,
    },
    Group {
        body: BlockId,
        label: String,
        opened: Option<FoldId>,
    },
}

pub(super) fn outline(graph: &Graph, program: &ForkJoin, opened: &[FoldId]) -> Outline {
    let folds = Folds::new(program, opened);
    let mut walk = Walk {
        graph,
        program,
        outline: Outline { nodes: Vec::new(), blocks: Vec::new() },
        series: vec![OpenSeries::default()],
        next_strand: 0,
    };
    let mut opened_in_frames: Vec<Option<FoldId>> = Vec::new();
    let mut visits = vec![Visit::Part(program.root())];
    while let Some(visit) = visits.pop() {
        let part = match visit {
            Visit::Part(part) => part,
            Visit::EndOfFrame(frame) => {
                walk.close_group(frame, opened_in_frames.pop().flatten());
                continue;
            }
        };
        walk.add_strands_before(program.frame(part.first).first_strand);
        let is_leaf = program.strand_count(part) == 1 && program.members(part).is_empty();
        if is_leaf || !folds.is_open(part) {
            walk.add_closed(part);
            continue;
        }
        if part.first == part.last {
            walk.series.push(OpenSeries::default());
            opened_in_frames.push(None);
            visits.push(Visit::EndOfFrame(part.first));
        }
        // An opened run has no box of its own, so its frame's box closes it.
        if let Some(opened) = opened_in_frames.last_mut().filter(|_| folds.is_requested(part)) {
            *opened = Some(part);
        }
        visits.extend(folds.parts(part).into_iter().rev().map(Visit::Part));
    }
    walk.close_series();
    walk.outline
}

impl Foldable for ForkJoin {
    fn root(&self) -> FoldId {
        FoldId { first: 0, last: 0 }
    }

    fn strand_count(&self, fold: FoldId) -> u32 {
        self.frame(fold.last).last_strand - self.frame(fold.first).first_strand + 1
    }

    fn members(&self, fold: FoldId) -> Vec<u32> {
        if fold.first == fold.last {
            self.children(fold.first).collect()
        } else {
            self.siblings(fold.first, fold.last).collect()
        }
    }
}

enum Visit {
    Part(FoldId),
    EndOfFrame(FrameId),
}

struct Walk<'a> {
    graph: &'a Graph,
    program: &'a ForkJoin,
    outline: Outline,
    /// Innermost last: one for each open frame, and one for each continuation not yet joined.
    series: Vec<OpenSeries>,
    next_strand: StrandId,
}

#[derive(Default)]
struct OpenSeries {
    items: Vec<BlockId>,
    beside: Option<Branch>,
}

#[derive(Clone, Copy)]
struct Branch {
    block: BlockId,
    join: StrandId,
    staggered: bool,
}

impl Walk<'_> {
    /// The running frame's own strands.
    fn add_strands_before(&mut self, end: StrandId) {
        while self.next_strand < end {
            let strand = self.next_strand;
            let label = self.program.chunk_at(strand).map(|chunk| chunk.node_label());
            let block = self.add_node(strand_node(self.graph, strand, label.unwrap_or_default()));
            self.place(block, None, false);
        }
    }

    /// A leaf frame or a closed fold.
    fn add_closed(&mut self, part: FoldId) {
        let program = self.program;
        let (first, last) = (self.next_strand, program.frame(part.last).last_strand);
        let strands = &self.graph.order()[first as usize..=last as usize];
        let is_run = part.first != part.last;
        let node = if is_run {
            let label = self.run_label(part);
            let description = format!("{label}, {} strands", strands.len());
            fold_node(self.graph, part, strands, label, description)
        } else if first < last {
            let whole = program.frame_label(part.first);
            let description = format!("{whole}, {} strands", strands.len());
            fold_node(self.graph, part, strands, self.short_label(part.first), description)
        } else {
            let chunk = program.chunk_at(first).map(|chunk| chunk.node_label());
            strand_node(self.graph, first, chunk.unwrap_or_else(|| self.short_label(part.first)))
        };
        let block = self.add_node(node);
        let mut joins = program.siblings(part.first, part.last).filter_map(|id| self.join_of(id));
        let join = joins.find(|&join| join > last);
        drop(joins);
        self.place(block, join, is_run);
    }

    fn close_group(&mut self, frame: FrameId, opened: Option<FoldId>) {
        let program = self.program;
        self.add_strands_before(program.frame(frame).last_strand + 1);
        let mut block = self.close_series();
        let only_wraps = frame == 0
            && program.frames.get(1).is_some_and(|callee| {
                (callee.first_strand, callee.last_strand) == (0, program.frame(0).last_strand)
            });
        if !only_wraps {
            let label = shorten(self.short_label(frame));
            block = self.add_block(Block::Group { body: block, label, opened });
        }
        self.place(block, self.join_of(frame), false);
    }

    fn join_of(&self, frame: FrameId) -> Option<StrandId> {
        let frame = self.program.frame(frame);
        self.program.join_after(frame.last_strand).filter(|_| frame.spawned)
    }

    /// First ends the continuations whose syncs the node lies beyond.
    fn add_node(&mut self, node: Node) -> BlockId {
        self.next_strand += node.strand_count;
        while let Some(branch) = self.series.last().and_then(|series| series.beside)
            && branch.join < self.next_strand
        {
            let rest = self.close_series();
            let Branch { block: branch, staggered, .. } = branch;
            let block = self.add_block(Block::Parallel { branch, rest, staggered });
            self.place(block, None, false);
        }
        self.outline.nodes.push(node);
        self.add_block(Block::Node(self.outline.nodes.len() as NodeId - 1))
    }

    /// Puts the block next in series or, if a later sync waits for it, beside what follows.
    fn place(&mut self, block: BlockId, join: Option<StrandId>, staggered: bool) {
        match join {
            Some(join) => {
                let beside = Some(Branch { block, join, staggered });
                self.series.push(OpenSeries { items: Vec::new(), beside });
            }
            None => self.series.last_mut().expect("a series is open").items.push(block),
        }
    }

    fn close_series(&mut self) -> BlockId {
        let series = self.series.pop().expect("a series is open");
        self.add_block(Block::Series(series.items))
    }

    fn add_block(&mut self, block: Block) -> BlockId {
        self.outline.blocks.push(block);
        self.outline.blocks.len() - 1
    }

    fn short_label(&self, id: FrameId) -> String {
        let (frame, label) = (self.program.frame(id), self.program.frame_label(id));
        let parent = self.program.frame(frame.parent);
        let short = if frame.is_loop {
            label.strip_prefix("loop ").filter(|_| parent.is_loop)
        } else {
            let name = self.program.names[frame.name as usize].as_str();
            let repeats = frame.parent != 0 && parent.name == frame.name;
            let arguments = label.strip_prefix(name).filter(|rest| !rest.is_empty());
            arguments.filter(|_| repeats && text_width(&label) > WIDEST_FULL_LABEL)
        };
        short.unwrap_or(&label).to_owned()
    }

    /// Such as "125 × visit".
    fn run_label(&self, run: FoldId) -> String {
        let program = self.program;
        let (members, first) = (program.members(run), program.frame(run.first));
        let count = members.len();
        if members.iter().all(|&id| program.frame(id).is_loop) {
            format!("{count} loops")
        } else if members.iter().all(|&id| program.frame(id).name == first.name) {
            format!("{count} × {}", program.names[first.name as usize])
        } else {
            format!("{count} calls")
        }
    }
}
