//! The IR of the user's functions at the stages where fork-join matters, for showing beside the source.

use super::{Options, optimise, prepare, tasks};
use crate::abi::Flavour;
use crate::ir::{Module, PrintedLine};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub title: &'static str,
    /// What was done since the stage before.
    pub description: &'static str,
    pub lines: Vec<PrintedLine>,
}

/// These are the passes that the parallel flavour goes through, in the same order.
pub fn explain(module: &Module, grain: Option<u64>) -> Vec<Stage> {
    let flavour = Flavour::Parallel;
    let mut module = module.clone();
    let mut stages = Vec::new();
    let mut add = |module: &Module, title, description| {
        let own = module.functions.iter().filter(|function| function.span.location().is_known());
        let lines = own.flat_map(|function| function.print(module)).collect();
        stages.push(Stage { title, description, lines });
    };

    prepare(&mut module, flavour);
    module.functions.iter_mut().for_each(optimise::remove_copies);
    add(
        &module,
        "As written",
        "Spawns and syncs are edges of the control-flow graph. Work, span and races are found in this form.",
    );

    optimise::optimise_tasks(&mut module);
    add(
        &module,
        "Optimised across spawns",
        "What no iteration changes has left its parallel loop, and a spawn just before its sync has become a call.",
    );

    tasks::simplify(&mut module, Options { grain, ..Options::new(flavour) }, None);
    optimise::optimise(&mut module, flavour);
    add(
        &module,
        "Loops coarsened",
        "Each parallel loop is now a function that spawns halves of its range down to the grain, and runs the rest serially. Small functions are inlined.",
    );
    stages
}
