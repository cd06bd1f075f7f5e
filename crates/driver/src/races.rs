//! Runs the checked flavour, for races and memory faults.

use analysis::check::{self, Check, Checker, Object, Storage};
use analysis::{Measure, known_place, place};
use compiler::abi::{Event, Flavour};
use host::Machine;
use protocol::inspection::{Access, Race, RaceReport};
use protocol::{Ending, Execution, Failure, Program};

use crate::execute::Input;
use crate::follow::Tool;
use crate::{Driver, Watcher, execution};

impl<M: Machine> Driver<M> {
    pub fn races(
        &mut self,
        program: &Program,
        watcher: &mut dyn Watcher,
    ) -> Result<RaceReport, Failure> {
        let (check, Execution { ending, output, .. }) = self.check_memory(program, watcher)?;
        let races = check.races.iter().map(|race| describe(race, program)).collect();
        let can_be_drawn = check.graph.is_ok() && ending != Ending::Stopped;
        let Check { is_complete, accesses, .. } = check;
        Ok(RaceReport { races, ending, is_complete, can_be_drawn, accesses, output })
    }

    pub(crate) fn check_memory(
        &mut self,
        program: &Program,
        watcher: &mut dyn Watcher,
    ) -> Result<(Check, Execution), Failure> {
        let compiled = self.compile(program);
        let image = compiled.emit(Flavour::Checked)?;
        let arguments = self.arguments_for(program, &compiled, watcher)?;
        let input = Input { arguments: &arguments, stdin: &program.stdin, workers: 1 };
        let host = self.host_or_refusal(&image, input)?;

        let stack = host.layout().stack(0);
        let mut checker = Checker::new(&image, stack.limit..stack.top);
        if self.headless.is_some() {
            checker = checker.without_graph();
        }
        let outcome = self.follow(&image, &host, &mut checker, watcher);
        let check = checker.finish();
        let mut execution = execution(&host, outcome, arguments);
        if let Some(fault) = &check.fault {
            execution.ending = Ending::Fault {
                message: fault.message.clone(),
                place: known_place(fault.location),
            };
        }
        Ok((check, execution))
    }
}

impl Tool for Checker<'_> {
    fn read(&mut self, events: &[Event]) {
        self.events(events);
    }

    fn so_far(&self) -> Measure {
        self.analyser().so_far()
    }

    fn has_seen_enough(&self) -> bool {
        self.has_fault()
    }

    fn access(&mut self, access: host::Access) {
        self.service_access(access.address, access.size, access.is_write);
    }
}

fn describe(race: &check::Race, program: &Program) -> Race {
    let access = |check::Access { is_write, location, strand, holds_lock }| Access {
        is_write,
        place: place(location),
        strand,
        holds_lock,
    };
    let object = &race.object;
    let variable = match pointer_name(object, program) {
        Some(name) => format!("`{name}` ({})", object.phrase()),
        None => object.phrase(),
    };
    Race {
        first: access(race.first),
        second: access(race.second),
        variable,
        declared: known_place(object.location),
        offset: race.offset,
        size: race.size,
        variable_size: object.size,
    }
}

/// A block has no name, but its line nearly always reads `... name = malloc(...)`.
pub fn pointer_name<'a>(object: &Object, program: &'a Program) -> Option<&'a str> {
    let file = program
        .files
        .get(usize::from(object.location.file.0))
        .filter(|_| object.storage == Storage::Heap)?;
    let line = file.text.lines().nth(object.location.line.checked_sub(1)? as usize)?;
    let (before, after) = line.split_once("alloc(")?;
    let target = before.rsplit_once('=').filter(|_| !after.contains("alloc("))?.0.trim_end();
    let name = target.rsplit([' ', '\t', '*', '(', ',', ';', '{']).next()?;
    name.starts_with(|first: char| first.is_alphabetic() || first == '_').then_some(name)
}
