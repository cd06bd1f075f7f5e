//! From the checked tree to IR. Only what the unit exports, and what that uses, is lowered.

mod atomic;
mod builder;
mod call;
mod condition;
mod expression;
mod function;
mod memory;
mod statement;
mod vector;

use rustc_hash::FxHashMap;

use super::tree::{FunctionId, GlobalId, Linked, Unit};
use crate::ir::{self, Linkage, Operand};
use crate::source::{Diagnostic, Span};

pub fn lower(unit: &Unit, warnings: &mut Vec<Diagnostic>) -> ir::Module {
    let mut output = Output {
        unit,
        module: ir::Module::default(),
        operands: FxHashMap::default(),
        queue: Vec::new(),
        warnings,
    };
    for (id, function) in (0..).zip(&unit.functions) {
        if function.body.is_some()
            && (!function.is_private() || function.hook.is_some())
            && let Operand::Function(id) =
                output.refer_to(Linked::Function(FunctionId(id)), function.span)
        {
            output.module.hooks.extend(function.hook.map(|hook| (hook, id)));
        }
    }
    for (id, global) in (0..).zip(&unit.globals) {
        if global.is_defined && !global.is_private {
            output.refer_to(Linked::Global(GlobalId(id)), global.span);
        }
    }
    let mut done = 0;
    while let Some(&linked) = output.queue.get(done) {
        match (linked, output.operands[&linked]) {
            (Linked::Function(id), Operand::Function(to)) => function::lower(&mut output, id, to),
            (Linked::Global(id), Operand::Global(to)) => output.fill_global(id, to),
            _ => {}
        }
        done += 1;
    }
    output.module
}

/// The module so far.
struct Output<'a> {
    unit: &'a Unit,
    module: ir::Module,
    operands: FxHashMap<Linked, Operand>,
    /// Everything that has been referred to, in order.
    queue: Vec<Linked>,
    warnings: &'a mut Vec<Diagnostic>,
}

impl Output<'_> {
    /// The address of a function or global. The first reference adds it to the module.
    fn refer_to(&mut self, linked: Linked, used_at: Span) -> Operand {
        if let Some(&operand) = self.operands.get(&linked) {
            return operand;
        }
        let operand = match linked {
            Linked::Function(id) => {
                self.module.functions.push(function::outline(&self.unit[id], used_at));
                Operand::Function(ir::FunctionId(self.module.functions.len() as u32 - 1))
            }
            Linked::Global(id) => {
                let global = &self.unit[id];
                self.module.globals.push(ir::Global {
                    name: global.name.to_string(),
                    linkage: linkage(global.is_defined, global.is_private),
                    span: if global.is_defined { global.span } else { used_at },
                    size: global.ty.size().unwrap_or(0),
                    align: global.align.max(global.ty.align()),
                    shape: global.ty.shape(),
                    is_volatile: global.ty.is_volatile(),
                    bytes: Vec::new(),
                    relocations: Vec::new(),
                });
                Operand::Global(ir::GlobalId(self.module.globals.len() as u32 - 1))
            }
        };
        self.operands.insert(linked, operand);
        self.queue.push(linked);
        operand
    }

    fn fill_global(&mut self, id: GlobalId, to: ir::GlobalId) {
        let global = &self.unit[id];
        let Some(data) = &global.data else { return };
        for (&offset, &(linked, addend)) in &data.pointers {
            let target = self.refer_to(linked, global.span);
            let relocation = ir::Relocation { offset, target, addend };
            self.module.globals[to.index()].relocations.push(relocation);
        }
        self.module.globals[to.index()].bytes.clone_from(&data.bytes);
    }
}

fn linkage(is_defined: bool, is_private: bool) -> Linkage {
    match (is_defined, is_private) {
        (false, _) => Linkage::Imported,
        (true, true) => Linkage::Private,
        (true, false) => Linkage::Exported,
    }
}
