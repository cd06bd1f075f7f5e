//! Why a run took longer than the serial time over P.
//!
//! At each moment a worker is working or it is not, so the gap is the work that the serial program
//! did not do, plus the time spent not working, both over P. Graham's bound says that a greedy
//! scheduler leaves workers without work for at most (P - 1) D in all. That much is put down to the
//! span. Beyond it, work was ready and the schedule did not hand it out, which is imbalance.

/// At this efficiency against the serial program, the gap is too small to need a cause.
pub const NEARLY_LINEAR: f64 = 0.9;

/// Times are in any one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    pub workers: u32,
    pub serial: f64,
    pub one_worker: f64,
    /// On all the workers.
    pub time: f64,
    /// Work over span.
    pub parallelism: f64,
    /// Stealing or idle, summed over the workers.
    pub not_working: f64,
    /// The part of that which the steals that were won account for.
    pub steals: f64,
    /// The least time in which main memory can move the program's data, if that is known.
    pub memory_floor: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Span,
    Imbalance,
    Overhead,
    Bandwidth,
}

/// Parts of the time on all the workers. None is negative, and with `ideal` they add up to that
/// time, unless the speedup was superlinear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The serial time over P.
    pub ideal: f64,
    pub span: f64,
    pub imbalance: f64,
    /// Overhead that already shows on one worker.
    pub spawning: f64,
    /// Overhead of the steals that were won.
    pub stealing: f64,
    /// Overhead of the same work running slower beside other workers.
    pub interference: f64,
    pub bandwidth: f64,
}

impl Cause {
    pub const ALL: [Cause; 4] = [Cause::Span, Cause::Imbalance, Cause::Overhead, Cause::Bandwidth];

    pub fn name(self) -> &'static str {
        match self {
            Cause::Span => "span",
            Cause::Imbalance => "imbalance",
            Cause::Overhead => "overhead",
            Cause::Bandwidth => "bandwidth",
        }
    }
}

impl Evidence {
    /// The span as a time, at the pace of the run on one worker.
    pub fn span_time(&self) -> f64 {
        self.one_worker / self.parallelism.max(1.0)
    }
}

impl Gap {
    pub fn of(evidence: &Evidence) -> Gap {
        let workers = f64::from(evidence.workers.max(1));
        let ideal = evidence.serial / workers;
        let mut busy = (evidence.time - ideal).max(0.0);
        let mut waiting = take(&mut busy, evidence.not_working / workers);

        let stealing = take(&mut waiting, evidence.steals / workers);
        let span = take(&mut waiting, evidence.span_time() * (workers - 1.0) / workers);
        let spawning = take(&mut busy, (evidence.one_worker - evidence.serial) / workers);
        let beyond_computing = |floor| floor - evidence.one_worker / workers;
        let bandwidth = take(&mut busy, evidence.memory_floor.map_or(0.0, beyond_computing));
        Gap { ideal, span, imbalance: waiting, spawning, stealing, interference: busy, bandwidth }
    }

    pub fn lost_to(&self, cause: Cause) -> f64 {
        match cause {
            Cause::Span => self.span,
            Cause::Imbalance => self.imbalance,
            Cause::Overhead => self.spawning + self.stealing + self.interference,
            Cause::Bandwidth => self.bandwidth,
        }
    }

    pub fn total(&self) -> f64 {
        Cause::ALL.iter().map(|&cause| self.lost_to(cause)).sum()
    }

    /// The largest cause. `None` if the speedup is nearly linear.
    pub fn limiter(&self) -> Option<Cause> {
        let by_loss = |a: &Cause, b: &Cause| self.lost_to(*a).total_cmp(&self.lost_to(*b));
        let is_short = self.ideal < NEARLY_LINEAR * (self.ideal + self.total());
        Cause::ALL.into_iter().max_by(by_loss).filter(|_| is_short)
    }

    /// Whether bandwidth could turn out to be the limiter, once the memory's speed is known.
    pub fn may_hide_bandwidth(&self, evidence: &Evidence) -> bool {
        let at_worst = Gap { bandwidth: self.interference, interference: 0.0, ..*self };
        evidence.memory_floor.is_none() && at_worst.limiter() == Some(Cause::Bandwidth)
    }
}

/// Takes as much of `claim` out of `left` as there is. Noise can make a claim negative.
fn take(left: &mut f64, claim: f64) -> f64 {
    let taken = claim.max(0.0).min(*left);
    *left -= taken;
    taken
}
