//! Shows the caches after any one access. Only a window of the accesses is kept; a step outside it
//! produces the stream again.

use analysis::Touch;
use host::Machine;
use models::cache::{Access, Effect, Frame, Outcome, Simulator};
use protocol::Failure;
use protocol::cache::CacheFrameRequest;

use super::stream::{Order, Sink};
use super::{CacheStudy, impossible};
use crate::{Driver, Watcher};

pub struct Window {
    /// How many accesses come before it, and the caches after them.
    first: u64,
    start: Simulator,
    accesses: Vec<Access>,
    /// The caches after this many of the window's accesses. Playing moves it forward.
    cursor: Option<(usize, Simulator)>,
    passed: u64,
}

const WINDOW: usize = 1 << 18;
const LINES_OF_SMALL_CACHES: u64 = 1 << 14;
/// How many arrays get a map: those with the most accesses.
const MAPPED_ARRAYS: usize = 6;

impl<M: Machine> Driver<M> {
    pub fn cache_frame(
        &mut self,
        request: CacheFrameRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Frame, Failure> {
        let study = self.cache_studies.get(request.report).ok_or(Failure::Forgotten)?;
        let CacheStudy { setup, report, window } = &*study;
        let step = request.step.min(report.summary.accesses());
        let index = step.saturating_sub(1);
        let mut window = match window.take().filter(|window| window.holds(index)) {
            Some(window) => window,
            None => {
                self.forget_windows();
                let start =
                    Simulator::new(&setup.hierarchy, setup.workers()).map_err(impossible)?;
                let first = index.saturating_sub(WINDOW as u64 / 4);
                let mut window =
                    Window { first, start, accesses: Vec::new(), cursor: None, passed: 0 };
                self.stream(setup, Order::Scheduled, &mut window, watcher)?;
                window
            }
        };
        let mut index = (index - window.first) as usize;
        if request.seeks_miss {
            index = window.miss_from(index);
        }
        let access = window.accesses.get(index).copied().filter(|_| step > 0);
        let mut simulator = window.before(index);
        let frame = Frame::after(&mut simulator, access, &report.catalogue, &study.mapped_arrays());
        window.cursor = Some((index + usize::from(access.is_some()), simulator));
        study.window.replace(Some(window));
        Ok(frame)
    }

    /// A window holds its caches twice over, so only a few of small caches outlive the next.
    fn forget_windows(&mut self) {
        let studies = self.cache_studies.newest_first();
        let windowed = studies.filter(|study| study.window.borrow().is_some());
        for (age, study) in windowed.enumerate() {
            let lines: u64 = study.setup.hierarchy.levels.iter().map(|level| level.lines()).sum();
            if age >= 2 || lines > LINES_OF_SMALL_CACHES {
                study.window.take();
            }
        }
    }
}

impl CacheStudy {
    /// In the order of their first use.
    fn mapped_arrays(&self) -> Vec<u32> {
        let mut shares: Vec<_> = self.report.by_array.iter().collect();
        shares.sort_by_key(|share| std::cmp::Reverse(share.levels[0].accesses()));
        let busiest = shares.iter().take(MAPPED_ARRAYS);
        let mut arrays: Vec<_> = busiest.map(|share| share.origin.array).collect();
        arrays.sort_unstable();
        arrays
    }
}

impl Window {
    fn holds(&self, index: u64) -> bool {
        (self.first..self.first + self.accesses.len() as u64).contains(&index)
    }

    fn before(&mut self, index: usize) -> Simulator {
        let cursor = self.cursor.take().filter(|&(done, _)| done <= index);
        let (done, mut simulator) = cursor.unwrap_or_else(|| (0, self.start.clone()));
        self.accesses.iter().take(index).skip(done).for_each(|&access| simulator.access(access));
        simulator
    }

    /// The window's last access, if none misses before it.
    fn miss_from(&mut self, index: usize) -> usize {
        let mut simulator = self.before(index);
        let misses = |&at: &usize| {
            let mut has_missed = false;
            simulator.access_and_tell(self.accesses[at], &mut |effect| {
                has_missed |=
                    matches!(effect, Effect::Looked { level: 0, outcome } if outcome != Outcome::Hit);
            });
            has_missed
        };
        (index..self.accesses.len()).find(misses).unwrap_or(self.accesses.len().saturating_sub(1))
    }
}

impl Sink for Window {
    #[inline(always)]
    fn take(&mut self, touch: Touch) {
        if self.passed < self.first {
            self.start.access(touch.access);
            self.passed += 1;
        } else if !self.is_full() {
            self.accesses.push(touch.access);
        }
    }

    fn is_full(&self) -> bool {
        self.accesses.len() == WINDOW
    }
}
