//! Emits an event wherever a strand ends: at spawns, at syncs, and at calls that can spawn.

use std::ops::Range;

use super::Recorder;
use crate::abi::{Site, event};
use crate::back::builder::{Builder, block_ids, word};
use crate::back::flow::CallGraph;
use crate::back::tasks::{LOOP_NAME, spawns};
use crate::ir::*;
use crate::source::Location;

/// A label such as `sort(0, 8)` has room for no more.
const MOST_ARGUMENTS: usize = 3;

struct Reporter {
    recorder: Recorder,
    callees: Vec<Callee>,
    /// The functions that can spawn and be called through a pointer.
    spawning_targets: Vec<FunctionId>,
    sites: Vec<Site>,
}

struct Callee {
    name: String,
    entry: Location,
    integer_params: Vec<usize>,
    can_spawn: bool,
}

pub(super) fn report(module: &mut Module, program: Range<usize>, recorder: Recorder) -> Vec<Site> {
    let ids: Vec<_> = program.clone().map(|index| FunctionId(index as u32)).collect();
    let calls = CallGraph::new(module, &ids);
    let mut can_spawn = calls.spread(module, |_, function| spawns(function, block_ids(function)));
    // Using a reducer ends no strand, though libc calls its functions through pointers.
    for (can_spawn, function) in can_spawn.iter_mut().zip(&module.functions) {
        *can_spawn &= !function.name.starts_with("__spanlab_view");
    }
    let describe = |(function, &can_spawn): (&Function, &bool)| Callee {
        name: function.name.clone(),
        entry: function.span.location(),
        integer_params: function.integer_params.clone(),
        can_spawn,
    };
    let callees = module.functions.iter().zip(&can_spawn).map(describe).collect();
    let spawning_targets =
        calls.pointed_to.into_iter().filter(|id| can_spawn[id.index()]).collect();

    let mut reporter = Reporter { recorder, callees, spawning_targets, sites: Vec::new() };
    for index in program.filter(|&index| can_spawn[index]) {
        reporter.report_function(&mut module.functions[index]);
    }
    reporter.sites
}

impl Reporter {
    fn report_function(&mut self, function: &mut Function) {
        for block in block_ids(function) {
            let mut builder = Builder::at_end(function, block);
            let location = builder.location;
            match builder.current().terminator {
                // The child's call is the spawn itself.
                Terminator::Reattach(_) => {}
                Terminator::Detach { scope, child, .. } => {
                    self.report_calls(&mut builder);
                    builder.location = location;
                    self.report_spawn(&mut builder, scope, child);
                }
                Terminator::Sync { scope, next } => {
                    self.report_calls(&mut builder);
                    // After the sync, so that the frame's owner sends it, once the join is over.
                    let after = builder.new_block();
                    builder.end(Terminator::Sync { scope, next: after });
                    builder.block = after;
                    builder.set(State::Line, word(location.pack()));
                    let site = self.site("sync", location, location, scope);
                    self.recorder.boundary(&mut builder, None, event::SYNC, site);
                    builder.end(Terminator::Jump(next));
                }
                _ => self.report_calls(&mut builder),
            }
        }
    }

    fn report_spawn(&mut self, builder: &mut Builder, scope: ScopeId, child: BlockId) {
        let body = &builder.function.blocks[child.index()].instructions;
        let call =
            body.iter().enumerate().find_map(|(position, instruction)| match &instruction.op {
                Op::Call { callee, args, .. } => Some((&body[..position], *callee, args.clone())),
                _ => None,
            });
        let (before_call, callee, mut args) = call.expect("a child is one call");
        let set_by_child = |argument: &Operand| {
            argument.reg().is_some() && before_call.iter().any(|it| it.result == argument.reg())
        };
        if args.iter().any(set_by_child) {
            args.clear();
        }

        let site = self.call_site(callee, builder.location, scope);
        self.recorder.boundary(builder, None, event::SPAWN, site);
        self.report_arguments(builder, callee, &args);

        // The child's last line is the one on which the spawned function returned.
        builder.block = child;
        let is_line = |it: &Instruction| it.op.is_internal(Internal::Set(State::Line));
        builder.current().instructions.retain(|instruction| !is_line(instruction));
        self.recorder.boundary(builder, None, event::CHILD_END, site);
    }

    fn report_calls(&mut self, builder: &mut Builder) {
        for instruction in builder.take_instructions() {
            let Op::Call { callee, args, .. } = &instruction.op else {
                builder.keep(instruction);
                continue;
            };
            builder.location = instruction.location;
            let condition = match *callee {
                Operand::Function(id) if self.callees[id.index()].can_spawn => None,
                pointer @ Operand::Reg(_) if !self.spawning_targets.is_empty() => {
                    Some(self.points_to_spawning_function(builder, pointer))
                }
                _ => {
                    builder.keep(instruction);
                    continue;
                }
            };
            let site = self.call_site(*callee, instruction.location, ScopeId(0));
            self.recorder.boundary(builder, condition, event::CALL, site);
            self.report_arguments(builder, *callee, args);
            builder.keep(instruction);
            self.recorder.boundary(builder, condition, event::RETURN, site);
        }
    }

    fn points_to_spawning_function(&self, builder: &mut Builder, pointer: Operand) -> Operand {
        self.spawning_targets.iter().fold(Operand::I32(0), |found, &target| {
            let is_target = builder.binary(BinaryOp::Equal, pointer, Operand::Function(target));
            builder.binary(BinaryOp::Or, found, is_target)
        })
    }

    fn report_arguments(&self, builder: &mut Builder, callee: Operand, args: &[Operand]) {
        let Operand::Function(id) = callee else { return };
        let params = self.callees[id.index()].integer_params.iter().take(MOST_ARGUMENTS);
        for &argument in params.filter_map(|&position| args.get(position)) {
            let value = builder.convert(argument, Type::I64);
            self.recorder.note(builder, word(event::ARGUMENT.into()), word(0), value);
        }
    }

    fn call_site(&mut self, callee: Operand, location: Location, scope: ScopeId) -> usize {
        let Operand::Function(id) = callee else {
            return self.site("function pointer", location, location, scope);
        };
        let Callee { name, entry, .. } = &self.callees[id.index()];
        let entry = if entry.is_known() { *entry } else { location };
        self.site(&name.clone(), location, entry, scope)
    }

    fn site(&mut self, name: &str, location: Location, entry: Location, scope: ScopeId) -> usize {
        let is_loop = name == LOOP_NAME;
        self.sites.push(Site { name: name.to_owned(), location, entry, scope: scope.0, is_loop });
        self.sites.len() - 1
    }
}
