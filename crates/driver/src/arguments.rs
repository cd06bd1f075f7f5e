//! Finds an argument for a program that was pasted without one.
//!
//! A tutorial's `fib.c` reads its size from `argv[1]`. Given none, it prints its usage, crashes, or
//! falls back on a size far too large to draw. Its reader came to see a graph, so sizes are tried,
//! and the picture says which was taken.

use std::rc::Rc;

use host::Machine;
use protocol::{Ending, Failure, Program, Size};

use crate::cache::key_of;
use crate::compile::Compiled;
use crate::execute::{Budget, Input, Run};
use crate::{Driver, Watcher};

#[derive(Clone)]
pub struct Assumption {
    pub arguments: Vec<String>,
    pub notice: String,
}

const SIZES_TO_DRAW: [u32; 2] = [10, 25];
/// In small steps at first, in case the work grows exponentially.
const SIZES_TO_TIME: [u32; 12] =
    [12, 15, 20, 25, 30, 32, 35, 100, 1000, 10_000, 100_000, 1_000_000];
/// Some milliseconds of a real run.
const OPERATIONS_TO_TIME: u64 = 40_000_000;
const OPERATIONS_PER_TRIAL: u64 = 200_000_000;

impl<M: Machine> Driver<M> {
    /// The program's own, or those that its picture assumed.
    pub(crate) fn arguments_for(
        &mut self,
        program: &Program,
        compiled: &Compiled,
        watcher: &mut dyn Watcher,
    ) -> Result<Vec<String>, Failure> {
        let assumption = self.assume_arguments(program, compiled, watcher)?;
        Ok(assumption.map_or_else(|| program.arguments.clone(), |taken| taken.arguments))
    }

    /// `None` if the program is to run with the arguments that it has.
    pub(crate) fn assume_arguments(
        &mut self,
        program: &Program,
        compiled: &Compiled,
        watcher: &mut dyn Watcher,
    ) -> Result<Option<Assumption>, Failure> {
        // One mention is only the parameter of `main`.
        let reads_argv = program.files.iter().any(|file| file.text.matches("argv").count() > 1);
        if !reads_argv || !program.arguments.is_empty() || self.headless.is_some() {
            return Ok(None);
        }
        let key = key_of(&(compiled.image_key(), &program.stdin, program.size));
        if let Some(known) = self.assumptions.get(key) {
            return Ok(known);
        }
        let assumption = Trials { driver: self, program, compiled, watcher }.assumption();
        match assumption {
            Ok(assumption) => Ok(self.assumptions.insert(key, 0, assumption)),
            Err(Failure::Stopped) => Ok(None),
            Err(failure) => Err(failure),
        }
    }
}

struct Trials<'a, M> {
    driver: &'a mut Driver<M>,
    program: &'a Program,
    compiled: &'a Compiled,
    watcher: &'a mut dyn Watcher,
}

impl<M: Machine> Trials<'_, M> {
    fn assumption(&mut self) -> Result<Option<Assumption>, Failure> {
        let bare = self.run(&[], true)?;
        let is_for_timing = self.program.size == Size::Large;
        let reason = if bare.totals.spawns == 0 && !bare.was_stopped() {
            "it spawns nothing"
        } else if (bare.was_stopped() || bare.graph.is_err()) && !is_for_timing {
            "it is too large to draw"
        } else {
            return Ok(None);
        };
        let Some(mut size) = self.size_to_draw()? else { return Ok(None) };
        if is_for_timing {
            size = self.size_to_time(size)?;
        }
        let notice = format!(
            "This program reads its arguments, and with none {reason}, so it was given {size}. \
             To choose another size, set the arguments under More."
        );
        Ok(Some(Assumption { arguments: vec![size.to_string()], notice }))
    }

    fn size_to_draw(&mut self) -> Result<Option<u32>, Failure> {
        for size in SIZES_TO_DRAW {
            let run = self.run(&[size.to_string()], true)?;
            if went_well(&run) && run.graph.is_ok() {
                return Ok(Some(size));
            }
        }
        Ok(None)
    }

    fn size_to_time(&mut self, size_to_draw: u32) -> Result<u32, Failure> {
        let mut best = size_to_draw;
        for size in SIZES_TO_TIME.into_iter().filter(|&size| size > size_to_draw) {
            let run = self.run(&[size.to_string()], false)?;
            if !went_well(&run) {
                break;
            }
            best = size;
            if run.totals.operations.work >= OPERATIONS_TO_TIME {
                break;
            }
        }
        Ok(best)
    }

    fn run(&mut self, arguments: &[String], needs_graph: bool) -> Result<Rc<Run>, Failure> {
        let input = Input { arguments, stdin: &self.program.stdin, workers: 1 };
        let budget = Budget { operations: OPERATIONS_PER_TRIAL, needs_graph };
        let run = self.driver.execute(self.compiled, input, budget, self.watcher)?;
        if self.watcher.should_stop() { Err(Failure::Stopped) } else { Ok(run) }
    }
}

fn went_well(run: &Run) -> bool {
    run.execution.ending == Ending::Exited(0) && run.totals.spawns > 0
}
