//! Which part of a run is analysed.
//!
//! Only a mark made while nothing runs in parallel can bound the region. It reaches from the first
//! such mark to the last. After a lone mark it reaches to the end of the run, as it must when a
//! fault comes before the second. But a lone mark with no spawn after it only reads the totals of
//! the whole program, which is then the region, as it is with no mark at all.

use compiler::source::Location;

use crate::totals::Totals;

/// A point of the run through which every path goes.
#[derive(Clone, Copy)]
pub struct Cut {
    pub totals: Totals,
    pub log_length: usize,
    pub location: Location,
    /// Where the running frame was called, unless it is `main`.
    pub frame_site: Option<usize>,
}

#[derive(Default)]
pub struct Marks {
    pub count: u64,
    pub first: Option<Cut>,
    last: Option<Cut>,
    opens_with_call: bool,
}

pub struct Region {
    pub start: Cut,
    pub end: Cut,
    pub starts_at_mark: bool,
    pub ends_at_mark: bool,
    /// Its first call ends no strand, so that a marked `fib(4)` has the textbook's 17 strands.
    pub opens_with_call: bool,
}

/// Enough to return from `wsp_getworkspan` and evaluate a call's arguments. A program that does
/// more between its mark and its call has a serial part, which deserves a strand.
const OPERATIONS_BEFORE_OPENING_CALL: u64 = 100;

impl Marks {
    pub fn add(&mut self, mark: Cut) {
        self.count += 1;
        *(if self.first.is_none() { &mut self.first } else { &mut self.last }) = Some(mark);
    }

    /// Takes the counts just before a call.
    #[inline]
    pub fn note_call(&mut self, strands: u64, operations: u64) {
        if let Some(Cut { totals, .. }) = &self.first
            && strands == totals.strands()
        {
            let since_mark = operations - totals.operations.work;
            self.opens_with_call = since_mark <= OPERATIONS_BEFORE_OPENING_CALL;
        }
    }

    pub fn region(&self, program_start: Cut, program_end: Cut) -> Region {
        let end = self.last.unwrap_or(program_end);
        let ends_at_mark = self.last.is_some();
        let mark = self.first.filter(|mark| ends_at_mark || mark.totals.spawns < end.totals.spawns);
        let has_call = mark.is_some_and(|mark| mark.totals.strands() < end.totals.strands());
        Region {
            start: mark.unwrap_or(program_start),
            end,
            starts_at_mark: mark.is_some(),
            ends_at_mark,
            opens_with_call: self.opens_with_call && has_call,
        }
    }
}

impl Region {
    pub fn totals(&self) -> Totals {
        let totals = self.end.totals.since(&self.start.totals);
        // The strand that was running at the start counts too, unless it is one with the next.
        Totals { unit: totals.unit.in_series_with(u64::from(!self.opens_with_call)), ..totals }
    }
}
