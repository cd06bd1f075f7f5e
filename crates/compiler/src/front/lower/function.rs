//! One function: its signature, its parameters, and the state that lowering its body needs.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::memory::Place;
use super::{Output, linkage};
use crate::front::tree::{self, Body, FunctionId, LocalId, TemporaryId, Unit};
use crate::front::types::Type;
use crate::ir::{self, BlockId, Operand, Reg, Slot, SlotId, TaskId};
use crate::source::{Diagnostic, FileId, Span};

pub struct Lowering<'a, 'o> {
    pub output: &'o mut Output<'a>,
    pub unit: &'a Unit,
    pub body: &'a Body,
    pub builder: Builder,
    pub temporaries: FxHashMap<TemporaryId, Operand>,
    pub label_blocks: Vec<Option<BlockId>>,
    /// The tasks that have begun and not ended, each with the block that follows it.
    pub tasks: Vec<(TaskId, BlockId)>,
    /// What the call that is being spawned returned.
    pub spawn_result: Operand,
    slots: FxHashMap<LocalId, SlotId>,
}

/// The function's name and signature, with no code.
pub fn outline(function: &tree::Function, used_at: Span) -> ir::Function {
    let mut regs = Vec::new();
    let mut integer_params = Vec::new();
    let mut result = None;
    if function.is_main() {
        regs = vec![ir::Type::I32; 2];
        result = Some(ir::Type::I32);
    } else if let Some(signature) = function.ty.signature() {
        result = signature.result.scalar().map(ir::Scalar::ty);
        regs.extend(signature.result.is_aggregate().then_some(ir::Type::I32));
        for parameter in &signature.parameters {
            integer_params.extend(parameter.is_integer().then_some(regs.len()));
            regs.push(parameter.register());
        }
        regs.extend(signature.is_variadic.then_some(ir::Type::I32));
    }
    let is_defined = function.body.is_some();
    ir::Function {
        name: function.name.to_string(),
        linkage: linkage(is_defined, function.is_private()),
        span: if is_defined { function.span } else { used_at },
        params: (0..regs.len() as u32).map(Reg).collect(),
        integer_params,
        result,
        regs,
        slots: Vec::new(),
        blocks: Vec::new(),
    }
}

pub fn lower(output: &mut Output, id: FunctionId, to: ir::FunctionId) {
    let unit = output.unit;
    let function = &unit[id];
    let (Some(body), Some(signature)) = (&function.body, function.ty.signature()) else { return };
    let Some((closing_return, statements)) = body.statements.split_last() else { return };
    let mut lowering = Lowering {
        builder: Builder::new(output.module.functions[to.index()].clone()),
        output,
        unit,
        body,
        temporaries: FxHashMap::default(),
        label_blocks: vec![None; body.labels.len()],
        tasks: Vec::new(),
        spawn_result: Operand::I32(0),
        slots: FxHashMap::default(),
    };
    lowering.store_parameters(usize::from(signature.result.is_aggregate()));
    lowering.statements(statements);
    let last_block = lowering.builder.current_block();
    lowering.statement(closing_return);
    let (lowered, reaches_end) = lowering.builder.finish(last_block);
    output.module.functions[to.index()] = lowered;

    let needs_value = !signature.result.is_void() && !function.is_main();
    if reaches_end && needs_value && function.span.file != FileId::LIBRARY {
        let message = format!("`{}` can reach its end without returning a value", function.name);
        output.warnings.push(Diagnostic::warning(closing_return.span, message));
    }
}

impl Lowering<'_, '_> {
    pub fn slot(&mut self, id: LocalId) -> Operand {
        let local = &self.unit[id];
        let slot = self.slots.entry(id).or_insert_with(|| {
            self.builder.function.add_slot(Slot {
                name: local.name.to_string(),
                location: local.span.location(),
                size: local.ty.size().unwrap_or(0),
                align: local.align.max(local.ty.align()),
                shape: local.ty.shape(),
                task: local.task,
                scratch: false,
                is_volatile: local.ty.is_volatile(),
            })
        });
        Operand::Slot(*slot)
    }

    pub fn scratch(&mut self, size: u32, align: u32) -> Operand {
        let task = self.tasks.last().map_or(TaskId(0), |&(task, _)| task);
        let location = self.builder.location;
        let slot = Slot { location, task, scratch: true, ..Slot::unnamed(size, align) };
        Operand::Slot(self.builder.function.add_slot(slot))
    }

    pub fn scratch_for(&mut self, ty: &Type) -> Operand {
        self.scratch(ty.size().unwrap_or(0), ty.align())
    }

    fn store_parameters(&mut self, hidden: usize) {
        for (position, &id) in self.body.parameters.iter().enumerate() {
            let ty = self.unit[id].ty.unqualified();
            // Only `main` can have a parameter that nothing is passed for.
            let passed = self.builder.function.params.get(hidden + position);
            let value = passed.map_or(ty.register().zero(), |&reg| Operand::Reg(reg));
            let slot = self.slot(id);
            self.store(Place::at(slot), &ty, value);
        }
    }
}
