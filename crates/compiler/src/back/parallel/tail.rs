//! Keeps the tail of the private deque in a register.
//!
//! Every call leaves the tail as it found it, so a function that may spawn takes it as a parameter,
//! and neither a push nor a pop touches the global. The global is brought up to date only for code
//! that cannot spawn but may publish, such as a loop that polls.

use super::deque::Deque;
use crate::back::builder::{Builder, instructions, rewrite_instructions};
use crate::back::flow::CallGraph;
use crate::ir::*;

/// `roots` are the exports. Each is entered with no private entry, so its tail is the split.
pub fn pass_as_parameter(module: &mut Module, roots: &[FunctionId], deque: &Deque) {
    let calls = CallGraph::new(module, roots);
    let pushes = |function: &Function| uses(function, Internal::Set(State::Tail));
    let mut takes_tail = calls.spread(module, |_, function| pushes(function));
    // An indirect call cannot know its callee, so all of those take it or none does.
    let pointers_take_tail = calls.pointed_to.iter().any(|id| takes_tail[id.index()]);
    if pointers_take_tail {
        takes_tail = calls.spread(module, |id, function| {
            pushes(function) || calls.pointed_to.binary_search(&id).is_ok()
        });
    }
    let reads_tail = calls.spread(module, |_, function| uses(function, Internal::Get(State::Tail)));

    for id in &calls.bottom_up {
        let is_root = roots.contains(id);
        if !is_root && !takes_tail[id.index()] {
            continue;
        }
        let function = &mut module.functions[id.index()];
        let tail = Operand::Reg(function.new_reg(Type::I32));
        rewrite_instructions(function, |builder, mut instruction| {
            match &mut instruction.op {
                Op::Call { callee, args, .. } => {
                    let (takes, reads) = match *callee {
                        Operand::Function(id) => (takes_tail[id.index()], reads_tail[id.index()]),
                        _ => (pointers_take_tail, true),
                    };
                    if takes {
                        args.push(tail);
                    } else if reads {
                        builder.set(State::Tail, tail);
                    }
                }
                Op::Intrinsic(Intrinsic::Internal(internal), args) => match internal {
                    Internal::Get(State::Tail) => instruction.op = Op::Copy(tail),
                    Internal::Set(State::Tail) => return builder.assign(tail, args[0]),
                    Internal::CallIf => deque.hand_tail_to_poll(args, tail),
                    _ => {}
                },
                _ => {}
            }
            builder.keep(instruction);
        });
        if is_root {
            Builder::at_entry(function).prepend(|builder| {
                let split = builder.get(State::Split);
                builder.assign(tail, split);
            });
        } else {
            function.params.extend(tail.reg());
        }
    }
}

fn uses(function: &Function, operation: Internal) -> bool {
    instructions(function).any(|it| it.op.is_internal(operation))
}
