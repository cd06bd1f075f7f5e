//! Gives `main` the one signature that the back end expects.

use super::parameter_types;
use crate::ir::{
    BinaryOp, Function, FunctionId, Instruction, Module, Op, Operand, Terminator, Type,
};
use crate::source::{Diagnostic, Location};

/// `at_exit` is a function for `main` to call as it returns.
pub fn adapt_main(
    module: &mut Module,
    id: FunctionId,
    at_exit: Option<Operand>,
) -> Result<(), Diagnostic> {
    let main = &mut module.functions[id.index()];
    let mut types = parameter_types(main).chain(main.result);
    if main.params.len() > 3 || types.any(|ty| ty != Type::I32) {
        return Err(Diagnostic::error(main.span, "`main` cannot have this type")
            .with_help("write `int main(void)` or `int main(int argc, char *argv[])`"));
    }
    drop(types);
    adapt_parameters(main);
    main.result = Some(Type::I32);
    for block in &mut main.blocks {
        if let Terminator::Return(status) = &mut block.terminator {
            status.get_or_insert(Operand::I32(0));
            block.instructions.extend(at_exit.map(|callee| Instruction {
                result: None,
                op: Op::Call { callee, args: Vec::new(), returns: None },
                location: block.location,
            }));
        }
    }

    let blocks = module.functions.iter_mut().flat_map(|function| &mut function.blocks);
    for instruction in blocks.flat_map(|block| &mut block.instructions) {
        if let Op::Call { callee, args, returns } = &mut instruction.op
            && *callee == Operand::Function(id)
        {
            args.resize(2, Operand::I32(0));
            *returns = Some(Type::I32);
        }
    }
    Ok(())
}

pub fn call_first(main: &mut Function, calls: Vec<Op>) {
    let location = main.span.location();
    let calls = calls.into_iter().map(|op| Instruction { result: None, op, location });
    main.blocks[0].instructions.splice(..0, calls);
}

fn adapt_parameters(main: &mut Function) {
    while main.params.len() < 2 {
        let unused = main.new_reg(Type::I32);
        main.params.push(unused);
    }
    // There is no environment, so `envp` points at the null pointer that ends `argv`.
    if let [argc, argv, envp] = main.params[..] {
        main.params.pop();
        main.integer_params.retain(|&index| index < 2);
        let steps = [
            Op::Binary(BinaryOp::Mul, Operand::Reg(argc), Operand::I32(8)),
            Op::Binary(BinaryOp::Add, Operand::Reg(argv), Operand::Reg(envp)),
        ];
        let steps =
            steps.map(|op| Instruction { result: Some(envp), op, location: Location::NONE });
        main.blocks[0].instructions.splice(..0, steps);
    }
}
