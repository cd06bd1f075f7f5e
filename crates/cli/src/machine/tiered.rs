//! The analyses' machine. A run that outlasts the interpreter's turn is stopped, and made again.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use compiler::abi::Image;
use host::{Fault, Host, Interpreter, Machine, Observer, Outcome, Trap};

use super::{Native, time_to_compile};

/// Its clones change engine together.
#[derive(Clone, Default)]
pub struct Tiered(Rc<Cell<Stage>>);

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Waiting,
    InterpretingUntil(Instant),
    GivenUp,
    Compiling,
}

impl Tiered {
    /// Whether the run must stop, because the interpreter has had its turn.
    pub fn gives_up(&self) -> bool {
        if matches!(self.0.get(), Stage::InterpretingUntil(end) if Instant::now() >= end) {
            self.0.set(Stage::GivenUp);
        }
        self.0.get() == Stage::GivenUp
    }

    /// Whether the last run was given up. If so, all later ones are compiled.
    pub fn wants_another_try(&self) -> bool {
        let has_given_up = self.0.get() == Stage::GivenUp;
        if has_given_up {
            self.0.set(Stage::Compiling);
        }
        has_given_up
    }
}

impl Machine for Tiered {
    fn run(&mut self, image: &Image, host: &Host, observer: &mut dyn Observer) -> Outcome {
        if self.0.get() == Stage::Compiling {
            return Native.run(image, host, observer);
        }
        self.0.set(Stage::InterpretingUntil(Instant::now() + time_to_compile(image)));
        let outcome = Interpreter.run(image, host, observer);
        if is_out_of_call_stack(&outcome) {
            // The engines' stacks differ, and how deep a program may go must not depend on timing.
            self.0.set(Stage::GivenUp);
            // The driver learns of a stop by asking its watcher, and then remembers nothing.
            observer.should_halt();
            return Outcome::Halted;
        }
        if self.0.get() != Stage::GivenUp {
            self.0.set(Stage::Waiting);
        }
        outcome
    }
}

fn is_out_of_call_stack(outcome: &Outcome) -> bool {
    let exhausted = Fault::from(Trap::CallStackExhausted).message;
    matches!(outcome, Outcome::Fault(fault) if fault.message.starts_with(&exhausted))
}
