//! Runs the points of a sweep without blocking the worker: on Rayon's pool, or else in slices.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::task::Poll;

use driver::{Sample, Sweep, Watcher};
use js_sys::Date;
use protocol::Progress;
use rayon::prelude::*;

use super::port::Reporter;

const SLICE_MILLISECONDS: f64 = 12.0;

pub struct RunningSweep {
    sweep: Arc<Sweep>,
    reporter: Reporter,
    /// Each with the number of its point, in the order of finishing.
    samples: Vec<(usize, Sample)>,
    from_pool: Option<mpsc::Receiver<(usize, Sample)>>,
    /// Set by this worker, and read by the pool before each point.
    is_cancelled: Arc<AtomicBool>,
}

impl RunningSweep {
    pub fn new(sweep: Sweep, reporter: Reporter) -> RunningSweep {
        let (sweep, is_cancelled) = (Arc::new(sweep), Arc::default());
        RunningSweep { sweep, reporter, samples: Vec::new(), from_pool: None, is_cancelled }
    }

    pub fn id(&self) -> i32 {
        self.reporter.id
    }

    pub fn advance(&mut self, has_pool: bool) -> Poll<()> {
        if has_pool {
            self.collect_from_pool();
        } else {
            self.run_slice();
        }
        let (done, total) = (self.samples.len() as u32, self.sweep.point_count() as u32);
        self.reporter.progress(Progress::Sweeping { done, total });
        if done == total { Poll::Ready(()) } else { Poll::Pending }
    }

    pub fn finish(mut self) {
        self.samples.sort_by_key(|(point, _)| *point);
        let samples = self.samples.into_iter().map(|(_, sample)| sample).collect();
        self.reporter.reply(self.sweep.finish(samples));
    }

    pub fn cancel(self) {
        self.is_cancelled.store(true, Relaxed);
        self.reporter.reply_stopped();
    }

    fn collect_from_pool(&mut self) {
        let from_pool = self.from_pool.get_or_insert_with(|| {
            let (sweep, is_cancelled) = (self.sweep.clone(), self.is_cancelled.clone());
            let (sender, receiver) = mpsc::channel();
            rayon::spawn(move || {
                let points = (0..sweep.point_count()).into_par_iter();
                points.filter(|_| !is_cancelled.load(Relaxed)).for_each(|point| {
                    // Nobody listens to a cancelled sweep.
                    let _ = sender.send((point, sweep.run_point(point)));
                });
            });
            receiver
        });
        self.samples.extend(from_pool.try_iter());
    }

    fn run_slice(&mut self) {
        let deadline = Date::now() + SLICE_MILLISECONDS;
        while self.samples.len() < self.sweep.point_count() && Date::now() < deadline {
            let point = self.samples.len();
            self.samples.push((point, self.sweep.run_point(point)));
        }
    }
}
