//! The back end: lowers a linked module to one flavour of WebAssembly.
//!
//! Costs and strand boundaries are fixed before any optimisation, so an analysis sees the program
//! as it was written, and gives the same figures on every machine.

mod atomics;
mod builder;
mod explain;
mod flow;
mod frames;
mod instrument;
mod optimise;
mod parallel;
mod pedigrees;
mod polls;
mod support;
mod tasks;
mod wasm;

use crate::abi::{Flavour, Image, LoopSchedule};
use crate::ir::Module;
pub use explain::{Stage, explain};
use support::Support;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub flavour: Flavour,
    /// The grain of each `cilk_for` that has no pragma; `None` for OpenCilk's default.
    pub grain: Option<u64>,
    /// Only the parallel flavour heeds it.
    pub loops: LoopSchedule,
}

impl Options {
    /// With the default grain, and loops that are stolen.
    pub fn new(flavour: Flavour) -> Options {
        Options { flavour, grain: None, loops: LoopSchedule::Stealing }
    }
}

/// `module` is linked, and exports `main` with two `I32` parameters and an `I32` result.
pub fn emit(module: &Module, options: Options) -> Image {
    let flavour = options.flavour;
    let loops = if flavour == Flavour::Parallel { options.loops } else { LoopSchedule::Stealing };
    let mut module = module.clone();
    let main = module.find_function("main").expect("the linker demands a main");
    let uses_reducers = parallel::uses_reducers(&module, main);
    let has_views = flavour.is_parallel() || (flavour == Flavour::Checked && uses_reducers);
    if !has_views {
        remove_unreached_functions(&mut module, &[main]);
    }

    pedigrees::keep_if_used(&mut module);
    prepare(&mut module, flavour);
    if !flavour.has_events() {
        optimise::optimise_tasks(&mut module);
    }
    let team = tasks::Team::new(&module, loops, uses_reducers);
    tasks::simplify(&mut module, options, team);
    if flavour == Flavour::Checked && uses_reducers {
        instrument::steal_every_continuation(&mut module);
    }

    let program = 0..module.functions.len();
    let mut support = Support::add_to(&mut module, flavour, main);
    let mut tables = instrument::Tables::default();
    if flavour.has_events() {
        tables = instrument::add_events(&mut module, program.clone(), &support);
    }
    for function in &mut module.functions[program.clone()] {
        if flavour == Flavour::Guarded {
            instrument::add_checks(function, &support);
        }
        support.lower_intrinsics(function, has_views);
        if flavour.is_instrumented() {
            tasks::elide(function);
        }
    }

    optimise::optimise(&mut module, flavour);
    if flavour.is_instrumented() {
        instrument::add_ticks(&mut module, program, &support);
    } else if flavour.is_parallel() {
        parallel::lower(&mut module, program, &mut support, uses_reducers);
    }

    frames::lower(&mut module, &support);
    if !flavour.has_events() {
        // A browser inlines a function, a recursive one too, only as far as its size allows.
        module.functions.iter_mut().for_each(optimise::remove_copies);
    }
    let encoded = wasm::encode(&mut module, &support);
    let instrument::Tables { sites, mut variables } = tables;
    for (variable, address) in variables.iter_mut().zip(encoded.global_addresses) {
        variable.place = variable.place.map(|(_, size)| (address, size));
    }
    Image {
        wasm: encoded.wasm,
        flavour,
        static_end: encoded.static_end,
        memory_limit: module.memory_limit,
        sites,
        variables,
    }
}

/// Gives the program as written: its tasks as they stand, and its variables in registers.
fn prepare(module: &mut Module, flavour: Flavour) {
    for function in &mut module.functions {
        optimise::remove_unreachable_blocks(function);
        if flavour.is_serial() {
            tasks::elide(function);
        }
        tasks::promote_slots(function);
    }
}

/// Empties them rather than renumbering the rest.
fn remove_unreached_functions(module: &mut Module, roots: &[crate::ir::FunctionId]) {
    let mut is_reached = vec![false; module.functions.len()];
    for function in flow::CallGraph::new(module, roots).bottom_up {
        is_reached[function.index()] = true;
    }
    for (function, is_reached) in module.functions.iter_mut().zip(is_reached) {
        if !is_reached {
            *function = builder::new_function(&function.name, [], None).0;
        }
    }
}
