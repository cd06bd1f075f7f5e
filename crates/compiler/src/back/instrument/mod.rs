//! Makes a program count its operations and report its strands.

mod boundaries;
mod checks;
mod cost;
mod recorder;

use std::ops::Range;

pub use recorder::Recorder;

use super::polls::add_polls;
use super::support::Support;
use crate::abi::{Flavour, Site};
use crate::ir::{BinaryOp, Module, State};

pub fn add_events(module: &mut Module, program: Range<usize>, support: &Support) -> Vec<Site> {
    let recorder = support.recorder.expect("the flavour has events");
    for function in &mut module.functions[program.clone()] {
        cost::count(function);
        if support.flavour == Flavour::Instrumented {
            checks::add_checks(function, support);
        }
    }
    boundaries::report(module, program, recorder)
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
