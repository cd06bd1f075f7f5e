//! Gives reducers a new view in every continuation, and merges them at the sync.
//!
//! Parallel strands then really touch different memory, and so does whatever their views point to.
//! The race detector needs to know nothing about reducers.

use crate::abi::support::{VIEWS_FORK, VIEWS_JOIN};
use crate::back::builder::{Builder, call_op};
use crate::back::support::library_function;
use crate::back::tasks::scopes;
use crate::ir::{Module, Operand, Terminator, Type};

pub fn steal_every_continuation(module: &mut Module) {
    let [fork, join] = [VIEWS_FORK, VIEWS_JOIN].map(|name| library_function(module, name));
    let empty = Operand::I32(0);
    for function in &mut module.functions {
        for scope in scopes(function) {
            let chain = Operand::Reg(function.new_reg(Type::I32));
            Builder::at_entry(function).prepend(|builder| builder.assign(chain, empty));
            for spawn in scope.spawns {
                let child = function.blocks[spawn.index()].terminator.successors()[0];
                Builder::at_end(function, child)
                    .emit(chain.reg(), call_op(fork, &[chain], Some(Type::I32)));
            }
            for sync in scope.syncs {
                let mut builder = Builder::at_end(function, sync);
                let next = builder.current().terminator.successors()[0];
                let after = builder.new_block();
                builder.end(Terminator::Sync { scope: scope.id, next: after });
                builder.block = after;
                builder.call(join, &[chain]);
                builder.assign(chain, empty);
                builder.end(Terminator::Jump(next));
            }
        }
    }
}
