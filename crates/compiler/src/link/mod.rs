//! Joins translation units and libc into one module, keeping only what can be reached.

mod entry;
mod symbols;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::symbols::{Definition, Item, Symbols};
use crate::abi::support;
use crate::ir::{Function, FunctionId, Global, GlobalId, Hook, Linkage, Module, Op, Operand, Type};
use crate::source::{Diagnostic, FileId, Span};

pub fn link(units: Vec<Module>) -> Result<Module, Vec<Diagnostic>> {
    let hooks = hooks_of(&units);
    let symbols = Symbols::new(units.into_iter().map(Rc::new).collect())?;
    let mut linker = Linker {
        symbols,
        module: Module::default(),
        placed: FxHashMap::default(),
        unlinked: Vec::new(),
        errors: Vec::new(),
    };
    linker.link_program(&hooks).map_err(|error| vec![error])?;
    if linker.errors.is_empty() { Ok(linker.module) } else { Err(linker.errors) }
}

const RUN_EXIT_HANDLERS: &str = "__spanlab_run_exit_handlers";

struct Linker {
    symbols: Symbols,
    module: Module,
    /// What stands for each definition, and for each import, in the linked module.
    placed: FxHashMap<Definition, Operand>,
    /// Copies whose operands still number their own unit's functions and globals.
    unlinked: Vec<(usize, Operand)>,
    errors: Vec<Diagnostic>,
}

impl Linker {
    fn link_program(&mut self, hooks: &[(Hook, Definition)]) -> Result<(), Diagnostic> {
        let main = self.symbols.in_user_units("main").map(|main| self.keep(main));
        let Some(Operand::Function(main)) = main else {
            let start = Span::start_of(FileId(0));
            return Err(Diagnostic::error(start, "the program has no `main` function")
                .with_help("add `int main(void) { ... }`, which is where it starts"));
        };
        let first_calls = hooks.iter().map(|&(hook, function)| self.start_hook(hook, function));
        let first_calls = first_calls.collect::<Result<Vec<_>, _>>()?;
        self.link_operands();
        entry::call_first(&mut self.module.functions[main.index()], first_calls);
        for name in support::ALL {
            self.keep_from_library(name)?;
        }
        let has_exit_handlers = self.module.find_function("atexit").is_some();
        let at_exit = has_exit_handlers.then(|| self.keep_from_library(RUN_EXIT_HANDLERS));
        entry::adapt_main(&mut self.module, main, at_exit.transpose()?)
    }

    /// The call that runs a constructor, or that registers a destructor.
    fn start_hook(&mut self, hook: Hook, definition: Definition) -> Result<Op, Diagnostic> {
        let callee = self.keep(definition);
        let mut returns = None;
        if let Operand::Function(id) = callee {
            let function = &self.module.functions[id.index()];
            if !function.params.is_empty() || hook.runs_at_exit && function.result.is_some() {
                let message = "a constructor or a destructor cannot have this type";
                return Err(Diagnostic::error(function.span, message)
                    .with_help(format!("write `void {}(void)`", function.name)));
            }
            returns = function.result;
        }
        if !hook.runs_at_exit {
            return Ok(Op::Call { callee, args: Vec::new(), returns });
        }
        let register = self.keep_from_library("atexit")?;
        Ok(Op::Call { callee: register, args: vec![callee], returns: Some(Type::I32) })
    }

    fn keep_from_library(&mut self, name: &str) -> Result<Operand, Diagnostic> {
        let definition = self.symbols.in_library(name)?;
        let kept = self.keep(definition.ok_or_else(|| symbols::undefined(name, Span::default()))?);
        self.link_operands();
        Ok(kept)
    }

    /// Gives the item's place in the linked module, copying its definition there if need be.
    fn keep(&mut self, reference: Definition) -> Operand {
        if let Some(&operand) = self.placed.get(&reference) {
            return operand;
        }
        let operand = match self.symbols.resolve(reference) {
            Ok(definition) if definition == reference => self.copy(definition),
            Ok(definition) => self.keep(definition),
            Err(error) => {
                self.errors.push(error);
                Operand::I32(0)
            }
        };
        self.placed.insert(reference, operand);
        operand
    }

    fn copy(&mut self, definition: Definition) -> Operand {
        let unit = self.symbols.unit(definition.unit);
        let linkage =
            if self.symbols.is_exported(definition) { Linkage::Exported } else { Linkage::Private };
        let operand = match definition.item {
            Item::Function(id) => {
                self.module
                    .functions
                    .push(Function { linkage, ..unit.functions[id.index()].clone() });
                Operand::Function(FunctionId(self.module.functions.len() as u32 - 1))
            }
            Item::Global(id) => {
                self.module.globals.push(Global { linkage, ..unit.globals[id.index()].clone() });
                Operand::Global(GlobalId(self.module.globals.len() as u32 - 1))
            }
        };
        self.unlinked.push((definition.unit, operand));
        operand
    }

    fn link_operands(&mut self) {
        while let Some((unit, copy)) = self.unlinked.pop() {
            match copy {
                Operand::Function(id) => self.link_function(unit, id),
                Operand::Global(id) => {
                    let mut relocations = self.module.globals[id.index()].relocations.clone();
                    for relocation in &mut relocations {
                        self.link_operand(unit, &mut relocation.target);
                    }
                    self.module.globals[id.index()].relocations = relocations;
                }
                _ => {}
            }
        }
    }

    fn link_function(&mut self, unit: usize, id: FunctionId) {
        let mut blocks = std::mem::take(&mut self.module.functions[id.index()].blocks);
        for block in &mut blocks {
            for instruction in &mut block.instructions {
                let declared = match instruction.op {
                    Op::Call { callee: Operand::Function(declared), .. } => Some(declared),
                    _ => None,
                };
                instruction.op.for_each_operand_mut(|operand| self.link_operand(unit, operand));
                if let Some(declared) = declared {
                    self.check_call(id, &instruction.op, unit, declared);
                }
            }
            block.terminator.for_each_operand_mut(|operand| self.link_operand(unit, operand));
        }
        self.module.functions[id.index()].blocks = blocks;
    }

    fn link_operand(&mut self, unit: usize, operand: &mut Operand) {
        let item = match *operand {
            Operand::Function(id) => Item::Function(id),
            Operand::Global(id) => Item::Global(id),
            _ => return,
        };
        *operand = self.keep(Definition { unit, item });
    }

    /// WebAssembly would reject a call that does not fit the definition, in words of no use.
    fn check_call(&mut self, caller: FunctionId, call: &Op, unit: usize, declared: FunctionId) {
        let Op::Call { callee: Operand::Function(callee), args, returns } = call else { return };
        let caller = &self.module.functions[caller.index()];
        let callee = &self.module.functions[callee.index()];
        let given = args.iter().map(|&argument| caller.type_of(argument));
        if given.eq(parameter_types(callee)) && *returns == callee.result {
            return;
        }
        let span = self.symbols.unit(unit).functions[declared.index()].span;
        let help = if callee.span.location().is_known() {
            format!("declare it as it is defined on line {}, best in a header", callee.span.line)
        } else {
            "include the function's header instead of declaring it yourself".to_owned()
        };
        let message = format!("a call of `{}` does not match its definition", callee.name);
        if self.errors.last().is_none_or(|last| last.message != message) {
            self.errors.push(Diagnostic::error(span, message).with_help(help));
        }
    }
}

/// In the order in which `main` starts them. Destructors come first, since a constructor may exit.
fn hooks_of(units: &[Module]) -> Vec<(Hook, Definition)> {
    let mut hooks = Vec::new();
    for (unit, module) in units.iter().enumerate() {
        let define = |&(hook, id)| (hook, Definition { unit, item: Item::Function(id) });
        hooks.extend(module.hooks.iter().map(define));
    }
    hooks.sort_by_key(|(hook, _): &(Hook, _)| (!hook.runs_at_exit, hook.priority));
    hooks
}

fn parameter_types(function: &Function) -> impl Iterator<Item = Type> {
    function.params.iter().map(|parameter| function.regs[parameter.index()])
}
