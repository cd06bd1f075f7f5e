//! Makes a program count its operations and report its strands.

mod accesses;
mod boundaries;
mod checks;
mod cost;
mod recorder;
mod stolen_views;

use std::ops::Range;

pub use checks::add_checks;
pub use recorder::Recorder;
pub use stolen_views::steal_every_continuation;

use super::polls::add_polls;
use super::support::Support;
use crate::abi::{Flavour, Site, Variable};
use crate::ir::{BinaryOp, Module, State};

/// What the events' numbers stand for.
#[derive(Default)]
pub struct Tables {
    pub sites: Vec<Site>,
    pub variables: Vec<Variable>,
}

pub fn add_events(module: &mut Module, program: Range<usize>, support: &Support) -> Tables {
    let recorder = support.recorder.expect("the flavour has events");
    for function in &mut module.functions[program.clone()] {
        cost::count(function, (support.flavour == Flavour::Profiled).then_some(recorder));
        if support.flavour.is_instrumented() {
            add_checks(function, support);
        }
    }
    let sites = boundaries::report(module, program.clone(), recorder);
    let variables = match support.flavour {
        flavour if flavour.reports_accesses() => {
            accesses::report(module, program, recorder, flavour)
        }
        _ => Vec::new(),
    };
    Tables { sites, variables }
}

/// Lets the host halt a program that makes no events.
pub fn add_ticks(module: &mut Module, program: Range<usize>, support: &Support) {
    let flush = support.recorder.and_then(|recorder| recorder.flush).expect("events are buffered");
    add_polls(
        module,
        program,
        |_, _| true,
        |builder| {
            let (operations, next_tick) =
                (builder.get(State::Operations), builder.get(State::NextTick));
            let is_due = builder.binary(BinaryOp::Greater, operations, next_tick);
            builder.call_if(is_due, flush, &[]);
        },
    );
}
