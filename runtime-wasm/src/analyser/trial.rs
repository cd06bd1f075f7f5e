//! Runs the mapping lab's trial a slice at a time, so that the worker can hear Stop.

use std::task::Poll;

use driver::Watcher;
use models::knobs::Settings;
use models::mapping::experiment::Device;
use models::mapping::trial::{Equipment, Trial};
use models::mapping::{Placement, Scenario, Shape};
use protocol::mapping::TrialRequest;
use protocol::{Failure, Progress, Reply};

use super::port::Reporter;
use crate::runner::RunClock;
use crate::units::Units;

const SLICE_SECONDS: f64 = 0.012;
const PROGRESS_STEPS: u32 = 100;

pub struct RunningTrial {
    request: TrialRequest,
    reporter: Reporter,
    /// `None` until the pool has started, which says how many workers there are.
    begun: Option<(Trial, Units)>,
    reply: Option<Reply>,
}

struct ThisDevice<'a> {
    units: &'a mut Units,
    clock: RunClock,
    reporter: &'a mut Reporter,
}

impl RunningTrial {
    pub fn new(request: TrialRequest, reporter: Reporter) -> RunningTrial {
        RunningTrial { request, reporter, begun: None, reply: None }
    }

    pub fn id(&self) -> i32 {
        self.reporter.id
    }

    pub fn advance(&mut self, has_pool: bool) -> Poll<()> {
        let Some((trial, units)) = &mut self.begun else {
            match begin(&self.request.settings, self.request.rounds, has_pool) {
                Ok(begun) => self.begun = Some(begun),
                Err(reason) => self.reply = Some(Reply::Failed(Failure::Refused(reason))),
            }
            return self.state();
        };
        let mut device =
            ThisDevice { units, clock: RunClock::start(), reporter: &mut self.reporter };
        while self.reply.is_none() && device.now() < SLICE_SECONDS {
            self.reply = match device.should_stop() {
                true => Some(Reply::Failed(Failure::Stopped)),
                false => trial.advance(&mut device).map(|report| Reply::Trial(report.into())),
            };
        }
        let done = (trial.progress() * f64::from(PROGRESS_STEPS)) as u32;
        self.reporter.progress(Progress::Sweeping { done, total: PROGRESS_STEPS });
        self.state()
    }

    /// One that has no reply yet is cancelled.
    pub fn finish(self) {
        match self.reply {
            Some(reply) => self.reporter.reply(reply),
            None => self.reporter.reply_stopped(),
        }
    }

    fn state(&self) -> Poll<()> {
        if self.reply.is_some() { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Device for ThisDevice<'_> {
    fn now(&mut self) -> f64 {
        self.clock.milliseconds() / 1e3
    }

    #[inline]
    fn run(&mut self, shape: Shape, placement: &Placement) {
        self.units.run(shape, placement);
    }

    fn should_stop(&mut self) -> bool {
        self.reporter.should_stop()
    }
}

fn begin(settings: &Settings, rounds: u32, has_pool: bool) -> Result<(Trial, Units), String> {
    let scenario = Scenario::new(settings).map_err(|(setting, error)| {
        format!("The description in `{setting}` is wrong at {error}.")
    })?;
    let workers = if has_pool { rayon::current_num_threads() + 1 } else { 1 };
    let mut units = Units::new(workers);
    if !units.agree() {
        return Err("The units gave different results, so their times would mean nothing.".into());
    }
    let equipment = Equipment { workers: workers as u32, tick: tick() };
    Ok((Trial::new(scenario, equipment, rounds as usize), units))
}

/// The least that the clock was seen to move by.
fn tick() -> f64 {
    let clock = RunClock::start();
    let step = |_| {
        let start = clock.milliseconds();
        let later = std::iter::repeat_with(|| clock.milliseconds()).find(|&now| now > start);
        later.unwrap_or(start) - start
    };
    (0..8).map(step).fold(f64::INFINITY, f64::min) / 1e3
}
