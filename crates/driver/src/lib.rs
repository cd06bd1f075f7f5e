//! Answers the page's requests, by calling the compiler, the analysis and the models.
//!
//! A picture is made in stages: compile, run, lay out, simulate. Each stage is cached under a
//! fingerprint of just what it depends on, so a request redoes only what has changed.

mod arguments;
mod build;
mod cache;
mod compile;
mod course;
mod diagnostics;
mod execute;
mod follow;
mod graph_file;
mod headless;
mod ir;
mod measured;
mod memory_system;
mod other_order;
mod picture;
mod races;
mod scalability;
mod self_test;
mod sliders;
mod study;
mod sweep;
mod timings;
mod workload;

use std::rc::Rc;

use host::Machine;
use protocol::{Failure, Progress, Reply, Request};

use cache::Cache;
pub use course::Examiner;
pub use execute::execution;
pub use graph_file::read_graph;
pub use headless::{Headless, Survey};
pub use scalability::Profile;
pub use sweep::{Sample, Sweep};
pub use timings::fit_timings;

pub struct Driver<M> {
    machine: M,
    headless: Option<Headless>,
    compilations: Cache<Rc<compile::Compilation>>,
    assumptions: Cache<Option<arguments::Assumption>>,
    runs: Cache<Rc<execute::Run>>,
    racy_runs: Cache<Rc<other_order::RacyRun>>,
    imports: Cache<graph_file::Import>,
    layouts: Cache<Rc<picture::Layout>>,
    players: Cache<Rc<models::player::Player>>,
    cache_studies: Cache<Rc<memory_system::CacheStudy>>,
    traffics: Cache<protocol::cache::Traffic>,
}

pub enum Response {
    Reply(Reply),
    /// The reply needs simulations, which the caller can run on other threads.
    Sweep(Sweep),
}

/// Follows a slow request. It is called every few milliseconds or sooner. `()` never stops one.
pub trait Watcher {
    fn progress(&mut self, _progress: Progress) {}

    /// A picture that is stopped still shows the run so far.
    fn should_stop(&mut self) -> bool {
        false
    }
}

impl Watcher for () {}

impl<M: Machine> Driver<M> {
    pub fn new(machine: M) -> Driver<M> {
        Driver {
            machine,
            headless: None,
            compilations: Cache::new(8),
            assumptions: Cache::new(8),
            runs: Cache::new(48),
            racy_runs: Cache::new(8),
            imports: Cache::new(8),
            layouts: Cache::new(24),
            players: Cache::new(24),
            cache_studies: Cache::new(32),
            traffics: Cache::new(64),
        }
    }

    pub fn handle(&mut self, request: Request, watcher: &mut dyn Watcher) -> Response {
        self.respond(request, watcher).unwrap_or_else(|failure| Reply::Failed(failure).into())
    }

    /// Like [`Driver::handle`], but waits for a sweep.
    pub fn answer(&mut self, request: Request, watcher: &mut dyn Watcher) -> Reply {
        match self.handle(request, watcher) {
            Response::Reply(reply) => reply,
            Response::Sweep(sweep) => sweep.run(),
        }
    }

    fn respond(
        &mut self,
        request: Request,
        watcher: &mut dyn Watcher,
    ) -> Result<Response, Failure> {
        Ok(match request {
            Request::Picture(asked) => Reply::Picture(self.picture(&asked, watcher)?.into()).into(),
            Request::Measured(asked) => Reply::Measured(self.measured(&asked)?.into()).into(),
            Request::MeasuredGraph(asked) => {
                Reply::Measured(self.measured_graph(&asked, watcher)?.into()).into()
            }
            Request::EditGraph(asked) => Reply::EditGraph(self.edit_graph(&asked)?).into(),
            Request::Export(asked) => Reply::Export(self.export(asked)?.into()).into(),
            Request::Frame(asked) => Reply::Frame(self.frame(asked)?.into()).into(),
            Request::Timeline(asked) => Reply::Timeline(self.timeline(asked)?).into(),
            Request::Speedup(asked) => Response::Sweep(self.speedup(asked, watcher)?),
            Request::Prediction(asked, anchor) => {
                Response::Sweep(self.prediction(asked, anchor, watcher)?)
            }
            Request::Grain(setup) => Response::Sweep(self.grain_sweep(setup, watcher)?),
            Request::TimedGrains(setup, grains) => {
                Response::Sweep(self.timed_grains(setup, &grains, watcher)?)
            }
            Request::Questions(asked) => Reply::Questions(self.questions(&asked, watcher)?).into(),
            Request::Grade(asked) => Reply::Grade(self.grade(&asked, watcher)?).into(),
            Request::Fit(asked) => match fit_timings(&asked) {
                Ok(report) => Reply::Fit(report.into()).into(),
                Err(cause) => return Err(refusal("These timings cannot be used", cause)),
            },
            Request::Pose(asked) => Reply::Pose(self.pose_problem(&asked, watcher)?.into()).into(),
            Request::Check(asked) => Reply::Check(self.check_attempt(&asked, watcher)?).into(),
            Request::Cache(asked) => {
                Reply::Cache(self.cache_report(&asked, watcher)?.into()).into()
            }
            Request::CacheFrame(asked) => {
                Reply::CacheFrame(self.cache_frame(asked, watcher)?.into()).into()
            }
            Request::MissCurve(asked) => Reply::MissCurve(self.miss_curve(&asked, watcher)?).into(),
            Request::Workloads(asked) => Reply::Workloads(self.workloads(&asked, watcher)?).into(),
            Request::Races(program) => Reply::Races(self.races(&program, watcher)?).into(),
            Request::OtherOrder(asked) => {
                Reply::OtherOrder(self.other_order(&asked, watcher)?.into()).into()
            }
            Request::Scalability(asked) => {
                Reply::Scalability(self.scalability(&asked, watcher)?).into()
            }
            Request::Ir(program) => Reply::Ir(self.ir(&program)?).into(),
            Request::Description(program) => {
                Reply::Description(self.describe(&program, watcher)?).into()
            }
            Request::Trial(_) => {
                return Err(Failure::Refused("Only a browser has real units.".into()));
            }
            Request::Build(asked) => Reply::Build(self.build(&asked, watcher)?).into(),
        })
    }
}

impl From<Reply> for Response {
    fn from(reply: Reply) -> Response {
        Response::Reply(reply)
    }
}

/// Ends a sentence with an error, whose message starts in lower case.
fn refusal(opening: &str, error: impl std::fmt::Display) -> Failure {
    Failure::Refused(format!("{opening}: {error}."))
}
