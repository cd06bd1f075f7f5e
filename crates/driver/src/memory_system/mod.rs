//! Feeds the cache model with a program's accesses, or a trace's.

mod description;
mod stepping;
mod stream;
mod traffic;

use std::cell::RefCell;
use std::rc::Rc;

use analysis::Touch;
use host::Machine;
use models::cache::{CurvePoint, GeometryError, MissCurve, Simulator};
use protocol::Failure;
use protocol::cache::{CacheReport, CacheSetup, Source};

use crate::cache::{key_of, key_of_bytes};
use crate::{Driver, Watcher, refusal};
use stream::{Order, Sink, Streamed};

/// A report, with what it takes to step through its accesses.
pub struct CacheStudy {
    setup: CacheSetup,
    report: CacheReport,
    window: RefCell<Option<stepping::Window>>,
}

/// How many bytes of a kept trace weigh as much as a strand. Only one of the largest is kept.
const TRACE_BYTES_PER_STRAND: usize = 64;

impl<M: Machine> Driver<M> {
    pub fn cache_report(
        &mut self,
        setup: &CacheSetup,
        watcher: &mut dyn Watcher,
    ) -> Result<CacheReport, Failure> {
        let id = match &setup.source {
            Source::Program(_) => key_of(setup),
            Source::Trace(text) => {
                key_of(&(key_of_bytes(text.content.as_bytes()), &setup.hierarchy))
            }
        };
        if let Some(study) = self.cache_studies.get(id) {
            return Ok(study.report.clone());
        }
        let hierarchy = setup.hierarchy.clone();
        let mut simulator = Simulator::new(&hierarchy, setup.workers()).map_err(impossible)?;
        let Streamed { catalogue, steals, sliders, ending, .. } =
            self.stream(setup, Order::Scheduled, &mut simulator, watcher)?;
        let mut serial = None;
        if setup.workers() > 1 {
            let mut alone = Simulator::new(&hierarchy, 1).map_err(impossible)?;
            self.stream(setup, Order::Serial, &mut alone, watcher)?;
            serial = Some(alone.summary().levels[0].counts);
        }
        let counted = CacheReport::new(hierarchy, &simulator, catalogue);
        let report = CacheReport { id, serial, steals, sliders, ending, ..counted };
        let weight = match &setup.source {
            Source::Program(_) => 0,
            Source::Trace(text) => text.size() / TRACE_BYTES_PER_STRAND,
        };
        let study = CacheStudy { setup: setup.clone(), report, window: RefCell::default() };
        Ok(self.cache_studies.insert(id, weight, Rc::new(study)).report.clone())
    }

    pub fn miss_curve(
        &mut self,
        setup: &CacheSetup,
        watcher: &mut dyn Watcher,
    ) -> Result<Vec<CurvePoint>, Failure> {
        setup.hierarchy.check(1).map_err(impossible)?;
        let first = setup.hierarchy.levels[0];
        let mut curve = MissCurve::new(first);
        self.stream(setup, Order::Serial, &mut curve, watcher)?;
        Ok(curve.points(first.bytes()))
    }
}

impl Sink for Simulator {
    #[inline(always)]
    fn take(&mut self, touch: Touch) {
        self.access(touch.access);
    }
}

impl Sink for MissCurve {
    #[inline]
    fn take(&mut self, touch: Touch) {
        self.access(touch.access);
    }
}

fn impossible(error: GeometryError) -> Failure {
    refusal("This cache cannot be built", error)
}
