//! The back end: lowers a linked module to one flavour of WebAssembly.
//!
//! Costs and strand boundaries are fixed before any optimisation, so an analysis sees the program
//! as it was written, and gives the same figures on every machine.

mod atomics;
mod builder;
mod flow;
mod frames;
mod instrument;
mod optimise;
mod parallel;
mod polls;
mod support;
mod tasks;
mod wasm;

use crate::abi::{Flavour, Image};
use crate::ir::Module;
use support::Support;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub flavour: Flavour,
    /// The grain of each `cilk_for` that has no pragma; `None` for OpenCilk's default.
    pub grain: Option<u64>,
}

/// `module` is linked, and exports `main` with two `I32` parameters and an `I32` result.
pub fn emit(module: &Module, options: Options) -> Image {
    let flavour = options.flavour;
    let mut module = module.clone();
    let main = module.find_function("main").expect("the linker demands a main");
    let uses_reducers = parallel::uses_reducers(&module, main);
    if !flavour.is_parallel() {
        remove_unreached_functions(&mut module, &[main]);
    }

    for function in &mut module.functions {
        optimise::remove_unreachable_blocks(function);
        if flavour.is_serial() {
            tasks::elide(function);
        }
        tasks::promote_slots(function);
    }
    tasks::simplify(&mut module, options.grain);

    let program = 0..module.functions.len();
    let mut support = Support::add_to(&mut module, flavour, main);
    let mut sites = Vec::new();
    if flavour.has_events() {
        sites = instrument::add_events(&mut module, program.clone(), &support);
    }
    for function in &mut module.functions[program.clone()] {
        support.lower_intrinsics(function);
        if flavour == Flavour::Instrumented {
            tasks::elide(function);
        }
    }

    optimise::optimise(&mut module, flavour);
    match flavour {
        Flavour::Serial | Flavour::SharedSerial => {}
        Flavour::Instrumented => instrument::add_ticks(&mut module, program, &support),
        Flavour::Parallel | Flavour::Traced => {
            parallel::lower(&mut module, program, &mut support, uses_reducers);
        }
    }

    let roots: Vec<_> = support.exports.iter().map(|export| export.function).collect();
    frames::lower(&mut module, &roots, &support);
    let (wasm, static_end) = wasm::encode(&mut module, &support.exports, flavour);
    Image { wasm, flavour, static_end, sites }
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
