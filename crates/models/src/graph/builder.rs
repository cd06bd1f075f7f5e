//! Builds a program's graph from the events of one serial run.

use std::sync::Arc;

use super::{
    Adjacency, Beginning, CallFrame, Chunk, Ending, ForkJoin, FrameId, Graph, GraphError, Lines,
    Loop, NameId, Place, Shape, Strand,
};
use crate::{MAX_STRANDS, StrandId};

/// Before each event, report the operations since the one before with [`ProgramBuilder::work`].
///
/// Any sequence of events gives a series-parallel graph: the end of a frame syncs it, the end of
/// one that never began is ignored, and [`ProgramBuilder::finish`] ends what is still open.
pub struct ProgramBuilder {
    program: ForkJoin,
    costs: Vec<u64>,
    open_frames: Vec<OpenFrame>,
    /// Children that have ended and await their sync, oldest first.
    unsynced: Vec<Unsynced>,
    /// What the running strand has cost since it last returned, and the lines that it ran.
    stretch: (u64, Lines),
    /// The cost of the stretch whose lines the running strand now has.
    shown_cost: Option<u64>,
}

/// The way into a new frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub name: NameId,
    /// A whole `cilk_for` when called, or a part of its range.
    pub is_loop: bool,
    /// The spawn or call, where the caller later goes on.
    pub site: Place,
    /// Where the new frame begins.
    pub entry: Place,
}

struct OpenFrame {
    id: FrameId,
    site: Place,
    scope: u32,
    /// Entries of `unsynced` from here on are its own.
    unsynced_from: usize,
    /// The loop whose range it splits.
    of_loop: Option<u32>,
    /// The chunk that it is running, and how many children were unsynced when that began.
    chunk: Option<(usize, usize)>,
}

struct Unsynced {
    scope: u32,
    spawn: StrandId,
    last_strand: StrandId,
}

impl ProgramBuilder {
    /// Begins the first strand, in a root frame with this name.
    pub fn new(root: &str, entry: Place) -> ProgramBuilder {
        let mut builder = ProgramBuilder {
            program: ForkJoin::default(),
            costs: Vec::new(),
            open_frames: Vec::new(),
            unsynced: Vec::new(),
            stretch: Default::default(),
            shown_cost: None,
        };
        let name = builder.intern(root);
        builder.open_frame(Entry { name, is_loop: false, site: entry, entry }, None, 0);
        builder.begin_strand(Beginning::Entry, entry);
        builder
    }

    /// Searches the names so far, so call it once for each site and keep the answer.
    pub fn intern(&mut self, name: &str) -> NameId {
        let names = &mut self.program.names;
        let known = names.iter().position(|other| other == name);
        known.unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        }) as NameId
    }

    pub fn running_strand(&self) -> StrandId {
        self.costs.len() as StrandId - 1
    }

    /// Past the limit, events are ignored and [`ProgramBuilder::finish`] fails.
    pub fn is_too_large(&self) -> bool {
        self.costs.len() > MAX_STRANDS
    }

    /// The running strand did this many more operations, the last of them at this place.
    pub fn work(&mut self, operations: u64, last: Place) {
        let cost = self.costs.last_mut().expect("a strand is running");
        *cost = cost.saturating_add(operations);
        let (cost, lines) = &mut self.stretch;
        *cost = cost.saturating_add(operations);
        if lines.first == 0 {
            *lines = line_of(last);
        } else if last.file == lines.file && last.line > 0 {
            lines.first = lines.first.min(last.line);
            lines.last = lines.last.max(last.line);
        }
    }

    pub fn spawn(&mut self, entry: Entry, scope: u32) {
        if self.is_too_large() {
            return;
        }
        if entry.is_loop {
            self.close_chunk();
        }
        // The continuation's number is known once the child ends.
        self.end_strand(Ending::Spawn { continuation: 0 });
        self.open_frame(entry, Some(scope), self.running_strand() + 1);
        self.begin_strand(Beginning::Entry, entry.entry);
    }

    pub fn end_child(&mut self) {
        while self.in_called_frame() && !self.is_too_large() {
            self.end_call();
        }
        if self.is_too_large() || self.open_frames.len() == 1 {
            return;
        }
        let child = self.close_frame();
        let spawn = self.program.frame(child.id).first_strand - 1;
        let last_strand = self.running_strand();
        self.unsynced.push(Unsynced { scope: child.scope, spawn, last_strand });
        self.program.strands[spawn as usize].ending =
            Ending::Spawn { continuation: last_strand + 1 };
        // The join's number is known at the sync.
        self.end_strand(Ending::ChildEnd { join: 0 });
        self.begin_strand(Beginning::Continuation { spawn }, child.site);
    }

    pub fn call(&mut self, entry: Entry) {
        if self.is_too_large() {
            return;
        }
        self.end_strand(Ending::Call);
        self.open_frame(entry, None, self.running_strand() + 1);
        self.begin_strand(Beginning::Entry, entry.entry);
    }

    /// The call that opens a region ends no strand: the first strand moves into the callee. That
    /// is why a marked `fib(4)` has 17 strands and not 18. Later on, this is a plain call.
    pub fn opening_call(&mut self, entry: Entry) {
        if self.program.frames.len() > 1 {
            return self.call(entry);
        }
        self.open_frame(entry, None, 0);
        self.program.strands[0].frame = self.top().id;
        self.stretch.1 = line_of(entry.entry);
    }

    /// Returns from a call. The running strand goes on in the caller.
    pub fn end_call(&mut self) {
        if self.is_too_large() || !self.in_called_frame() {
            return;
        }
        let callee = self.close_frame();
        self.end_stretch();
        self.stretch = (0, line_of(callee.site));
    }

    /// Ends the running strand, if the running frame has unsynced spawns of this scope.
    pub fn sync(&mut self, scope: u32, site: Place) {
        if self.is_too_large() {
            return;
        }
        // Scopes nest, so this one's spawns are the newest.
        let own = &self.unsynced[self.top().unsynced_from..];
        let waited_for = own.iter().rev().take_while(|child| child.scope == scope).count();
        self.join_from(self.unsynced.len() - waited_for, site);
    }

    /// An integer argument of the spawn or call just before. Labels show the first three.
    pub fn argument(&mut self, value: i64) {
        let frame = self.program.frames.last_mut().expect("there is a root frame");
        if let Some(slot) = frame.arguments.get_mut(frame.argument_count as usize) {
            *slot = value;
            frame.argument_count += 1;
        }
    }

    /// The running strand starts on these iterations of the running frame's loop.
    pub fn chunk(&mut self, first_iteration: u64, iterations: u64) {
        let Some(of_loop) = self.top().of_loop.filter(|_| !self.is_too_large()) else { return };
        self.close_chunk();
        let strand = self.running_strand();
        let chunk = Chunk {
            of_loop,
            first_iteration,
            iterations,
            first_strand: strand,
            last_strand: strand,
        };
        let whole = &mut self.program.loops[of_loop as usize];
        whole.iterations = whole.iterations.max(chunk.end_iteration());
        match self.program.chunks.last_mut() {
            // One strand cannot be shared out, so its chunks count as one.
            Some(last) if last.first_strand == strand => {
                last.iterations = last.iterations.saturating_add(iterations);
            }
            _ => self.program.chunks.push(chunk),
        }
        self.top_mut().chunk = Some((self.program.chunks.len() - 1, self.unsynced.len()));
    }

    /// The graph, under operations cost.
    pub fn finish(mut self) -> Result<Graph, GraphError> {
        while self.open_frames.len() > 1 && !self.is_too_large() {
            self.end_child();
        }
        self.close_frame();
        if self.is_too_large() {
            return Err(GraphError::TooLarge);
        }
        self.end_strand(Ending::ProgramEnd);

        let count = self.costs.len();
        let mut edges = Vec::with_capacity(count * 3 / 2);
        for (id, strand) in (0..).zip(&self.program.strands) {
            match strand.ending {
                Ending::Spawn { continuation } => edges.extend([(id, id + 1), (id, continuation)]),
                Ending::Call | Ending::Sync => edges.push((id, id + 1)),
                Ending::ChildEnd { join } => edges.push((id, join)),
                Ending::ProgramEnd => {}
            }
        }
        let (successors, predecessors) = Adjacency::both_ways(count, &edges);
        let order = (0..count as StrandId).collect();
        let fork_join = Some(self.program);
        let shape = Shape { successors, predecessors, order, task_names: Vec::new(), fork_join };
        Graph::new(self.costs, Arc::new(shape))
    }

    fn top(&self) -> &OpenFrame {
        self.open_frames.last().expect("the root frame is open")
    }

    fn top_mut(&mut self) -> &mut OpenFrame {
        self.open_frames.last_mut().expect("the root frame is open")
    }

    fn in_called_frame(&self) -> bool {
        self.open_frames.len() > 1 && !self.program.frame(self.top().id).spawned
    }

    fn open_frame(&mut self, entry: Entry, spawn_scope: Option<u32>, first_strand: StrandId) {
        let id = self.program.frames.len() as FrameId;
        let parent = self.open_frames.last();
        // A loop that begins in another's body is a new loop, and not a part of the outer range.
        let splits = parent.filter(|parent| parent.chunk.is_none()).and_then(|open| open.of_loop);
        let of_loop = entry.is_loop.then(|| {
            splits.unwrap_or_else(|| {
                self.program.loops.push(Loop { frame: id, iterations: 0 });
                self.program.loops.len() as u32 - 1
            })
        });
        self.program.frames.push(CallFrame {
            parent: parent.map_or(0, |parent| parent.id),
            last_descendant: id,
            depth: self.open_frames.len() as u32,
            first_strand,
            last_strand: first_strand,
            spawned: spawn_scope.is_some(),
            is_loop: entry.is_loop,
            name: entry.name,
            argument_count: 0,
            arguments: [0; 3],
        });
        self.open_frames.push(OpenFrame {
            id,
            site: entry.site,
            scope: spawn_scope.unwrap_or(0),
            unsynced_from: self.unsynced.len(),
            of_loop,
            chunk: None,
        });
    }

    fn close_frame(&mut self) -> OpenFrame {
        let lines = self.stretch.1;
        self.join_from(self.top().unsynced_from, Place { file: lines.file, line: lines.last });
        self.close_chunk();
        let open = self.open_frames.pop().expect("a frame is open");
        let last_descendant = self.program.frames.len() as FrameId - 1;
        let last_strand = self.running_strand();
        let frame = &mut self.program.frames[open.id as usize];
        (frame.last_descendant, frame.last_strand) = (last_descendant, last_strand);
        open
    }

    fn close_chunk(&mut self) {
        if let Some((chunk, _)) = self.top_mut().chunk.take() {
            self.program.chunks[chunk].last_strand = self.running_strand();
        }
    }

    /// Waits for the unsynced children from this index on, if there are any.
    fn join_from(&mut self, first: usize, site: Place) {
        let Some(&Unsynced { spawn: first_spawn, .. }) = self.unsynced.get(first) else { return };
        if self.top().chunk.is_some_and(|(_, unsynced_before)| first < unsynced_before) {
            self.close_chunk();
        }
        let join = self.running_strand() + 1;
        for child in self.unsynced.drain(first..) {
            self.program.strands[child.last_strand as usize].ending = Ending::ChildEnd { join };
        }
        self.end_strand(Ending::Sync);
        self.begin_strand(Beginning::Join { first_spawn }, site);
    }

    fn begin_strand(&mut self, beginning: Beginning, place: Place) {
        let (frame, lines) = (self.top().id, line_of(place));
        self.program.strands.push(Strand { frame, beginning, ending: Ending::ProgramEnd, lines });
        self.costs.push(0);
        self.stretch = (0, lines);
        self.shown_cost = None;
    }

    fn end_strand(&mut self, ending: Ending) {
        self.end_stretch();
        self.program.strands.last_mut().expect("a strand is running").ending = ending;
    }

    /// A caller's lines replace the callee's only if they clearly cost more, so that a small leaf
    /// still shows its own.
    fn end_stretch(&mut self) {
        const CLEARLY: u64 = 16;
        let (cost, lines) = self.stretch;
        if self.shown_cost.is_none_or(|shown| cost > shown.saturating_add(CLEARLY)) {
            self.shown_cost = Some(cost);
            self.program.strands.last_mut().expect("a strand is running").lines = lines;
        }
    }
}

fn line_of(place: Place) -> Lines {
    Lines { file: place.file, first: place.line, last: place.line }
}
