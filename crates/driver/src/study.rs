//! A subject's graph and totals: what every picture, sweep and self-test starts from.

use std::sync::Arc;

use analysis::Surroundings;
use host::Machine;
use models::MAX_STRANDS;
use models::graph::{CostModel, Graph, GraphError};
use models::simulate::{Policy, Settings, SettingsError};
use models::words::grouped;
use protocol::{Ending, Failure, Program, Report, Setup, Slider, Subject, TaskGraph, Totals};

use crate::cache::{Key, key_of};
use crate::execute::{Budget, Input};
use crate::{Driver, Watcher, refusal};

pub struct Study {
    pub report: Report,
    /// `GRAIN` included.
    pub sliders: Vec<Slider>,
    pub notices: Vec<String>,
    /// Fails if the program does not compile.
    pub totals: Result<Totals, Failure>,
    pub graph: Option<KeyedGraph>,
    pub surroundings: Surroundings,
}

pub struct KeyedGraph {
    pub key: Key,
    /// Under operations cost.
    original: Arc<Graph>,
    cost: CostModel,
    /// Whether a stop or a fault kept the program from its end.
    pub is_cut_short: bool,
}

impl<M: Machine> Driver<M> {
    pub(crate) fn study(
        &mut self,
        setup: &Setup,
        watcher: &mut dyn Watcher,
    ) -> Result<Study, Failure> {
        match &setup.subject {
            Subject::Program(program) => self.study_program(program, setup, watcher),
            Subject::Graph(tasks) => study_tasks(tasks, setup.cost),
            Subject::File(text) => self.study_file(text, setup.cost),
        }
    }

    /// For answers that would mislead if they came from a part of a run.
    pub(crate) fn study_to_the_end(
        &mut self,
        setup: &Setup,
        watcher: &mut dyn Watcher,
    ) -> Result<(Study, Totals), Failure> {
        let study = self.study(setup, watcher)?;
        if study.ending() == Some(&Ending::Stopped) {
            return Err(Failure::Stopped);
        }
        study.totals.clone().map(|totals| (study, totals))
    }

    fn study_program(
        &mut self,
        program: &Program,
        setup: &Setup,
        watcher: &mut dyn Watcher,
    ) -> Result<Study, Failure> {
        let compiled = self.compile(program);
        let mut report = Report {
            diagnostics: compiled.compilation.diagnostics.clone(),
            sliders: compiled.values.sliders_without_grain(),
            ..Report::default()
        };
        let (sliders, mut notices) = (compiled.values.sliders.clone(), Vec::new());
        if let Err(failure) = compiled.program() {
            let (graph, surroundings) = Default::default();
            return Ok(Study {
                report,
                sliders,
                notices,
                totals: Err(failure),
                graph,
                surroundings,
            });
        }

        let assumption = self.assume_arguments(program, &compiled, watcher)?;
        let input = Input {
            arguments: assumption.as_ref().map_or(&program.arguments, |taken| &taken.arguments),
            stdin: &program.stdin,
            workers: compiled.workers_to_tell(setup.schedule.workers),
        };
        let run = self.execute(&compiled, input, Budget::UNLIMITED, watcher)?;
        report.grain = compiled.uses_grain().then(|| compiled.values.grain_control(&run));
        report.execution = Some(run.execution.clone());

        let is_cut_short = !matches!(run.execution.ending, Ending::Exited(_));
        let keyed =
            |graph| KeyedGraph { is_cut_short, ..KeyedGraph::new(run.key, graph, setup.cost) };
        let graph = run.graph.clone().ok().map(keyed);
        let serial_work = graph.as_ref().map(|graph| graph.with_cost().serial_work());
        let totals = Totals { serial_work, ..totals_under(setup.cost, &run.totals) };
        notices.extend(assumption.map(|taken| taken.notice));
        notices.extend(ending_notice(&run.execution.ending));
        notices.extend(run.graph.as_ref().err().map(|error| graph_notice(error, &totals)));
        let surroundings = run.surroundings;
        Ok(Study { report, sliders, notices, totals: Ok(totals), graph, surroundings })
    }
}

impl Study {
    pub fn has_fault(&self) -> bool {
        matches!(self.ending(), Some(Ending::Fault { .. }))
    }

    /// `None` unless a program ran.
    fn ending(&self) -> Option<&Ending> {
        self.report.execution.as_ref().map(|execution| &execution.ending)
    }
}

impl KeyedGraph {
    pub fn new(key: Key, original: Arc<Graph>, cost: CostModel) -> KeyedGraph {
        KeyedGraph { key: key_of(&(key, cost)), original, cost, is_cut_short: false }
    }

    pub fn with_cost(&self) -> Arc<Graph> {
        match self.cost {
            CostModel::Operations => self.original.clone(),
            cost => Arc::new(self.original.with_cost(cost)),
        }
    }
}

/// An edit may take away the loop that the chosen policy needs, and should still give a picture.
pub fn settings_for(setup: &Setup, graph: &Graph) -> Settings {
    let mut settings = setup.settings();
    if settings.policy.obstacle(graph).is_some() {
        settings.policy = Policy::default();
    }
    settings
}

pub fn cannot_simulate(error: SettingsError) -> Failure {
    refusal("This cannot be simulated", error)
}

pub fn speedup(work: u64, time: u64) -> f64 {
    if time == 0 { 1.0 } else { work as f64 / time as f64 }
}

pub fn totals_under(cost: CostModel, totals: &analysis::Totals) -> Totals {
    let analysis::Measure { work, span, burdened_span } = totals.under(cost);
    let analysis::Totals { spawns, flops, bytes, .. } = *totals;
    let (strands, operations) = (totals.strands(), totals.operations.work);
    Totals {
        cost,
        work,
        span,
        burdened_span,
        serial_work: None,
        strands,
        spawns,
        operations,
        flops,
        bytes,
    }
}

fn study_tasks(tasks: &TaskGraph, cost: CostModel) -> Result<Study, Failure> {
    let original = Graph::from_tasks(tasks.tasks.clone(), &tasks.edges)
        .map_err(|error| refusal("This graph cannot be used", error))?;
    Ok(study_graph(KeyedGraph::new(key_of(tasks), Arc::new(original), cost)))
}

/// For a graph that came from no program.
pub fn study_graph(keyed: KeyedGraph) -> Study {
    let (cost, operations, graph) = (keyed.cost, keyed.original.work(), keyed.with_cost());
    let totals = Totals {
        cost,
        work: graph.work(),
        span: graph.span(),
        // It has no spawns to burden.
        burdened_span: graph.span(),
        serial_work: Some(graph.serial_work()),
        strands: graph.strand_count() as u64,
        operations,
        ..Totals::default()
    };
    let (report, sliders, notices, surroundings) = Default::default();
    Study { report, sliders, notices, totals: Ok(totals), graph: Some(keyed), surroundings }
}

fn ending_notice(ending: &Ending) -> Option<String> {
    let cause = match ending {
        Ending::Exited(_) => return None,
        Ending::Fault { .. } => "The program ended in a fault",
        Ending::Stopped => "The program was stopped",
    };
    Some(format!("{cause}. These figures are for the part that ran."))
}

fn graph_notice(error: &GraphError, totals: &Totals) -> String {
    match error {
        GraphError::TooLarge => format!(
            "This run has {} strands, and at most {} can be drawn or simulated. \
             Its work and span are still exact.",
            grouped(totals.strands),
            grouped(MAX_STRANDS as u64),
        ),
        _ => format!("There is no graph: {error}."),
    }
}
