//! Work, span and the other counts of a stretch of a run.

use models::graph::CostModel;

/// What Cilkscale charges a path for each spawn, in its instruction mode: the price of a steal.
pub const BURDEN: u64 = 6250;
/// Under unit cost a steal takes one step, like everything else.
pub const UNIT_BURDEN: u64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub operations: Measure,
    /// Its work is the number of strands.
    pub unit: Measure,
    pub spawns: u64,
    pub flops: u64,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measure {
    pub work: u64,
    pub span: u64,
    pub burdened_span: u64,
}

impl Totals {
    pub fn under(&self, cost: CostModel) -> Measure {
        match cost {
            CostModel::Operations => self.operations,
            CostModel::Unit => self.unit,
        }
    }

    pub fn strands(&self) -> u64 {
        self.unit.work
    }

    /// Spans subtract only if every path goes through the earlier point.
    pub(crate) fn since(&self, earlier: &Totals) -> Totals {
        Totals {
            operations: self.operations.minus(earlier.operations),
            unit: self.unit.minus(earlier.unit),
            spawns: self.spawns - earlier.spawns,
            flops: self.flops.saturating_sub(earlier.flops),
            bytes: self.bytes.saturating_sub(earlier.bytes),
        }
    }
}

impl Measure {
    /// Adds a cost that lies on every path.
    pub(crate) fn in_series_with(self, cost: u64) -> Measure {
        Measure {
            work: self.work + cost,
            span: self.span + cost,
            burdened_span: self.burdened_span + cost,
        }
    }

    fn minus(self, other: Measure) -> Measure {
        Measure {
            work: self.work - other.work,
            span: self.span - other.span,
            burdened_span: self.burdened_span - other.burdened_span,
        }
    }
}
