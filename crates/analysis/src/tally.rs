//! Work and span in one pass, with a few words for each open frame.
//!
//! It must end strands exactly where [`models::graph::ProgramBuilder`] does.

use models::graph::Graph;

use crate::totals::{BURDEN, Measure, Totals, UNIT_BURDEN};

pub struct Tally {
    pub operations: u64,
    /// How many have begun, the running one included.
    pub strands: u64,
    pub spawns: u64,
    pub flops: u64,
    pub bytes: u64,
    /// The longest paths that end here.
    path: Path,
    /// All the open frames but the root.
    frames: Vec<Frame>,
    /// One for each open frame that was spawned.
    children: Vec<Child>,
    /// Children that have ended and await their sync. Those of one scope share an entry.
    unsynced: Vec<Unsynced>,
}

/// Each length is the greatest over all paths, so they may belong to different ones.
#[derive(Clone, Copy)]
struct Path {
    operations: u64,
    burdened_operations: u64,
    strands: u64,
    burdened_strands: u64,
}

struct Frame {
    site: u32,
    is_spawned: bool,
    /// Entries of `unsynced` from here on are its own.
    unsynced_from: usize,
}

struct Child {
    scope: u32,
    at_spawn: Path,
}

struct Unsynced {
    scope: u32,
    longest: Path,
}

impl Tally {
    pub fn new() -> Tally {
        Tally {
            operations: 0,
            strands: 1,
            spawns: 0,
            flops: 0,
            bytes: 0,
            path: Path { operations: 0, burdened_operations: 0, strands: 1, burdened_strands: 1 },
            frames: Vec::new(),
            children: Vec::new(),
            unsynced: Vec::new(),
        }
    }

    /// With children outstanding, the spans are those of the paths to the running strand.
    pub fn totals(&self) -> Totals {
        let Tally { spawns, flops, bytes, path, .. } = *self;
        let measure = |work, span, burdened_span| Measure { work, span, burdened_span };
        let operations = measure(self.operations, path.operations, path.burdened_operations);
        let unit = measure(self.strands, path.strands, path.burdened_strands);
        Totals { operations, unit, spawns, flops, bytes }
    }

    /// Whether nothing can run beside the running strand.
    pub fn is_serial(&self) -> bool {
        self.children.is_empty() && self.unsynced.is_empty()
    }

    pub fn open_scopes(&self) -> usize {
        self.unsynced.len()
    }

    pub fn entry_count(&self) -> usize {
        self.frames.len() + self.unsynced.len()
    }

    /// Where the running frame was called or spawned, unless it is the root.
    pub fn running_site(&self) -> Option<usize> {
        self.frames.last().map(|frame| frame.site as usize)
    }

    /// Brings the count of operations up to date. It never falls, and leaves room for burdens.
    #[inline]
    pub fn count(&mut self, operations: u64) {
        let added = operations.min(Graph::MAX_WORK).saturating_sub(self.operations);
        self.operations += added;
        self.path.operations += added;
        self.path.burdened_operations += added;
    }

    #[inline]
    pub fn spawn(&mut self, site: usize, scope: u32) {
        self.spawns += 1;
        self.children.push(Child { scope, at_spawn: self.path });
        self.open_frame(site, true);
    }

    #[inline]
    pub fn call(&mut self, site: usize) {
        self.open_frame(site, false);
    }

    #[inline]
    pub fn end_call(&mut self) {
        if self.in_called_frame() {
            self.close_frame();
        }
    }

    #[inline]
    pub fn end_child(&mut self) {
        while self.in_called_frame() {
            self.close_frame();
        }
        let Some(Child { scope, at_spawn }) = self.children.pop() else { return };
        self.close_frame();
        let longest = self.path.burdened();
        let own_from = self.own_unsynced_from();
        match self.unsynced[own_from..].last_mut() {
            Some(last) if last.scope == scope => last.longest = last.longest.max(longest),
            _ => self.unsynced.push(Unsynced { scope, longest }),
        }
        self.path = at_spawn.burdened();
        self.begin_strand();
    }

    /// Answers whether there was a child to wait for. Only then does a strand end.
    #[inline]
    pub fn sync(&mut self, scope: u32) -> bool {
        let own = &self.unsynced[self.own_unsynced_from()..];
        let waits = own.last().is_some_and(|last| last.scope == scope);
        if waits {
            self.join_from(self.unsynced.len() - 1);
        }
        waits
    }

    /// Ends whatever a fault, an exit or a stop has left open.
    pub fn finish(&mut self) {
        while !self.frames.is_empty() {
            self.end_child();
        }
        self.join_from(0);
    }

    #[inline]
    fn open_frame(&mut self, site: usize, is_spawned: bool) {
        let unsynced_from = self.unsynced.len();
        self.frames.push(Frame { site: site as u32, is_spawned, unsynced_from });
        self.begin_strand();
    }

    #[inline]
    fn close_frame(&mut self) {
        self.join_from(self.own_unsynced_from());
        self.frames.pop();
    }

    #[inline]
    fn join_from(&mut self, first: usize) {
        if first < self.unsynced.len() {
            for children in &self.unsynced[first..] {
                self.path = self.path.max(children.longest);
            }
            self.unsynced.truncate(first);
            self.begin_strand();
        }
    }

    #[inline]
    fn begin_strand(&mut self) {
        self.strands += 1;
        self.path.strands += 1;
        self.path.burdened_strands += 1;
    }

    #[inline]
    fn in_called_frame(&self) -> bool {
        self.frames.last().is_some_and(|frame| !frame.is_spawned)
    }

    #[inline]
    fn own_unsynced_from(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.unsynced_from)
    }
}

impl Path {
    #[inline]
    fn burdened(self) -> Path {
        Path {
            burdened_operations: self.burdened_operations + BURDEN,
            burdened_strands: self.burdened_strands + UNIT_BURDEN,
            ..self
        }
    }

    #[inline]
    fn max(self, other: Path) -> Path {
        Path {
            operations: self.operations.max(other.operations),
            burdened_operations: self.burdened_operations.max(other.burdened_operations),
            strands: self.strands.max(other.strands),
            burdened_strands: self.burdened_strands.max(other.burdened_strands),
        }
    }
}
