//! The driver without a page: it assumes nothing, and draws nothing.

use std::sync::Arc;

use compiler::abi::{Flavour, Image};
use host::{Machine, Settings};
use models::graph::Graph;
use protocol::{Diagnostic, Execution, Failure, Program, Setup, Totals};

use crate::{Driver, Watcher};

/// What a command line can say, and a request cannot.
pub struct Headless {
    /// Macros' names and values. They take the place of the files' own, and of sliders.
    pub defines: Vec<(String, String)>,
    /// For each `cilk_for` without a pragma. Unlike a request's grain, it leaves `GRAIN` alone.
    pub loop_grain: Option<u64>,
    /// Each run starts from these, and takes its arguments and workers from the request.
    pub settings: Box<dyn Fn() -> Settings>,
}

/// A picture's figures, without its layout and schedule.
pub struct Survey {
    pub totals: Totals,
    /// `None` for a task graph.
    pub execution: Option<Execution>,
    /// Under the setup's cost model, or else why there is none.
    pub graph: Result<Arc<Graph>, Failure>,
}

impl<M: Machine> Driver<M> {
    /// A driver that runs a program with exactly the arguments that it is given.
    pub fn headless(machine: M, headless: Headless) -> Driver<M> {
        Driver { headless: Some(headless), ..Driver::new(machine) }
    }

    pub fn diagnostics(&mut self, program: &Program) -> Vec<Diagnostic> {
        self.compile(program).compilation.diagnostics.clone()
    }

    pub fn image(&mut self, program: &Program, flavour: Flavour) -> Result<Image, Failure> {
        self.compile(program).emit(flavour)
    }

    pub fn survey(&mut self, setup: &Setup, watcher: &mut dyn Watcher) -> Result<Survey, Failure> {
        let study = self.study(setup, watcher)?;
        let why_not = || Failure::Refused(study.notices.join(" "));
        let graph = study.graph.map(|graph| graph.with_cost()).ok_or_else(why_not);
        Ok(Survey { totals: study.totals?, execution: study.report.execution, graph })
    }
}
