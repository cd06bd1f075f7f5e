//! A listing, transformed as asked, checked, and timed on a core.

use super::interpreter::{self, Execution, Reference};
use super::timing::Timing;
use super::transform::{self, Order};
use super::{Core, Machine, Problem, Program, dependences, parse};
use crate::graph::Graph;

/// The transformations, in the order in which they are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan<'a> {
    pub split: bool,
    pub unroll: usize,
    pub schedule: bool,
    /// As [`Order::read`] takes it.
    pub order: &'a str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub machine: Machine,
    /// As it runs, after every transformation.
    pub program: Program,
    pub order: Order,
    pub is_transformed: bool,
    /// How its results differ from the listing's. Only an order made by hand can cause that.
    pub difference: Option<String>,
    /// A sentence on each transformation that could not be made in full.
    pub notes: Vec<String>,
    /// How many registers would let every unrolled copy have its own.
    pub registers_wanted: usize,
    pub execution: Execution,
    pub timing: Timing,
}

impl Plan<'_> {
    pub const NONE: Plan<'static> = Plan { split: false, unroll: 1, schedule: false, order: "" };
}

impl Study {
    pub fn new(listing: &str, plan: Plan, machine: Machine) -> Result<Study, Problem> {
        let original = parse(listing, machine.registers)?;
        let reference = Reference::new(&original)?;
        let mut rewrite = Rewrite {
            registers_wanted: original.registers().iter().count(),
            program: original.clone(),
            reference: &reference,
            notes: Vec::new(),
        };
        rewrite.follow(plan, &machine);
        let Rewrite { program: automatic, mut notes, registers_wanted, .. } = rewrite;

        let mut order = Order::read(plan.order, &automatic);
        let mut program = order.apply(&automatic);
        let execution = match interpreter::execute(&program, 0) {
            Ok(execution) => execution,
            Err(_) => {
                notes.push("Not reordered: in that order the program does not end.".to_owned());
                (order, program) = (Order::read("", &automatic), automatic);
                interpreter::execute(&program, 0)?
            }
        };
        Ok(Study {
            difference: (!order.is_unchanged()).then(|| reference.difference(&program)).flatten(),
            timing: Timing::new(&program, &execution.steps, &machine),
            is_transformed: program != original,
            machine,
            program,
            order,
            notes,
            registers_wanted,
            execution,
        })
    }

    /// The dependence graph of one thread's run.
    pub fn graph(&self) -> Graph {
        dependences::graph(&self.program, &self.execution.steps, &self.machine)
    }
}

struct Rewrite<'a> {
    program: Program,
    reference: &'a Reference,
    notes: Vec<String>,
    registers_wanted: usize,
}

impl Rewrite<'_> {
    fn follow(&mut self, plan: Plan, machine: &Machine) {
        if plan.split {
            self.adopt("split", transform::split(&self.program, self.reference));
        }
        if plan.unroll > 1 {
            self.unroll(plan.unroll, machine.registers);
        }
        if plan.schedule || machine.core == Core::Static {
            self.adopt("scheduled", Ok(transform::schedule(&self.program, machine)));
        }
    }

    fn unroll(&mut self, factor: usize, registers: u8) {
        let unrolled =
            transform::unroll(&self.program, factor, registers, self.reference.outputs());
        let wanted = unrolled.as_ref().map_or(0, |unrolled| unrolled.registers_wanted);
        if !self.adopt("unrolled", unrolled.map(|unrolled| unrolled.program)) {
            return;
        }
        self.registers_wanted = wanted;
        if wanted > registers.into() {
            self.notes.push(format!(
                "Register pressure: the copies want {wanted} registers and the core has \
                 {registers}. So they share some, which limits how far they can overlap."
            ));
        }
    }

    /// Takes the result only if it computes what the listing does.
    fn adopt(&mut self, done: &str, result: Result<Program, String>) -> bool {
        let checked = result.and_then(|it| self.reference.difference(&it).map_or(Ok(it), Err));
        match checked {
            Ok(program) => {
                self.program = program;
                true
            }
            Err(reason) => {
                self.notes.push(format!("Not {done}: {reason}."));
                false
            }
        }
    }
}
