//! Each line's share of the work and of the span, from a run of the profiled flavour.
//!
//! The span's table is kept in pieces that follow the open scopes, so memory does not grow with the
//! length of the run.

use compiler::abi::{Event, Site, event};
use compiler::source::Location;
use rustc_hash::FxHashMap;

use crate::{Analyser, Measure, Totals};

pub struct Profiler<'image> {
    analyser: Analyser<'image>,
    operations: u64,
    work: Table,
    /// The longest path that ends here, since the last entry of `pieces`.
    path: Table,
    pieces: Vec<Piece>,
    /// The work and the span at the first mark, and at the latest.
    marks: [Option<[Table; 2]>; 2],
}

pub struct Profile {
    pub whole: Measure,
    /// Of the region. Its floating-point operations and bytes are not counted.
    pub totals: Totals,
    /// In order of file and line.
    pub lines: Vec<LineShare>,
}

/// In operations, within the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineShare {
    pub location: Location,
    pub work: u64,
    pub span: u64,
}

#[derive(Clone, Default)]
struct Table {
    total: u64,
    /// By packed location.
    lines: FxHashMap<u32, u64>,
}

struct Piece {
    /// The path up to a spawn.
    before: Table,
    /// Of the scope's children, the one that ends latest. `None` while the child runs.
    child: Option<Table>,
}

impl<'image> Profiler<'image> {
    pub fn new(sites: &'image [Site]) -> Profiler<'image> {
        Profiler {
            analyser: Analyser::without_graph(sites),
            operations: 0,
            work: Table::default(),
            path: Table::default(),
            pieces: Vec::new(),
            marks: [None, None],
        }
    }

    pub fn events(&mut self, events: &[Event]) {
        events.iter().for_each(|&event| self.event(event));
    }

    pub fn analyser(&self) -> &Analyser<'image> {
        &self.analyser
    }

    pub fn finish(mut self) -> Profile {
        while !self.pieces.is_empty() {
            self.close_piece();
        }
        self.analyser.close_frames();
        let whole = self.analyser.so_far();
        let region = self.analyser.finish_with_region().1;
        let [first, last] = self.marks;
        let [work_before, span_before] =
            first.filter(|_| region.starts_at_mark).unwrap_or_default();
        let [work, span] = last.unwrap_or([self.work, self.path]);

        let share = |&line: &u32| LineShare {
            location: Location::unpack(line),
            work: work.of(line).saturating_sub(work_before.of(line)),
            span: span.of(line).saturating_sub(span_before.of(line)),
        };
        let mut shares: Vec<_> =
            work.lines.keys().map(share).filter(|share| share.work > 0).collect();
        shares.sort_by_key(|share| share.location.pack());
        Profile { whole, totals: region.totals(), lines: shares }
    }

    fn event(&mut self, event: Event) {
        if event.kind() > event::TICK {
            return;
        }
        let added = event.large.min(u64::MAX / 2).saturating_sub(self.operations);
        if added > 0 {
            self.operations += added;
            self.work.add(event.small, added);
            self.path.add(event.small, added);
        }

        let (scopes_before, marks_before) =
            (self.analyser.open_scopes(), self.analyser.mark_count());
        self.analyser.events(&[event]);
        let scopes = self.analyser.open_scopes();
        match event.kind() {
            event::SPAWN => {
                self.pieces.push(Piece { before: std::mem::take(&mut self.path), child: None })
            }
            event::CHILD_END => self.end_child(scopes > scopes_before),
            event::SYNC if scopes < scopes_before => self.close_piece(),
            event::MARK if self.analyser.mark_count() > marks_before => {
                self.marks[usize::from(marks_before > 0)] =
                    Some([self.work.clone(), self.path.clone()]);
            }
            _ => {}
        }
    }

    fn end_child(&mut self, is_first_of_scope: bool) {
        let Some(Piece { before, .. }) = self.pieces.pop() else { return };
        let child = std::mem::take(&mut self.path);
        let Some(scope) = self.pieces.last_mut().filter(|_| !is_first_of_scope) else {
            return self.pieces.push(Piece { before, child: Some(child) });
        };
        // `before` reaches from the spawn of the scope's longest child to this child's.
        if scope.child.as_ref().is_none_or(|longest| before.total + child.total > longest.total) {
            scope.before.append(before);
            scope.child = Some(child);
        } else {
            self.path = before;
        }
    }

    fn close_piece(&mut self) {
        let Some(Piece { before, child }) = self.pieces.pop() else { return };
        if let Some(child) = child.filter(|child| child.total > self.path.total) {
            self.path = child;
        }
        self.path.append(before);
    }
}

impl Table {
    fn of(&self, line: u32) -> u64 {
        self.lines.get(&line).copied().unwrap_or(0)
    }

    fn add(&mut self, line: u32, operations: u64) {
        self.total += operations;
        *self.lines.entry(line).or_default() += operations;
    }

    fn append(&mut self, mut other: Table) {
        if other.lines.len() > self.lines.len() {
            std::mem::swap(self, &mut other);
        }
        other.lines.into_iter().for_each(|(line, operations)| self.add(line, operations));
    }
}
