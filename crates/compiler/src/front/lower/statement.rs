//! Statements: jumps, what they do on the way out of regions, and tasks.

use super::function::Lowering;
use super::memory::Place;
use crate::front::tree::{Action, ExprId, LabelId, RegionId, RegionKind, Statement, TemporaryId};
use crate::ir::{BlockId, Operand, Reg, ScopeId, TaskId, Terminator, Type};

impl Lowering<'_, '_> {
    pub fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    pub fn statement(&mut self, statement: &Statement) {
        // Falling into a label belongs to the line before it.
        if !matches!(statement.action, Action::Label(_)) {
            self.builder.location = statement.span.location();
        }
        match statement.action {
            Action::Evaluate(expression) => self.effect(expression),
            Action::Initialise(local, ref pieces) => self.initialise(local, pieces),
            Action::Label(label) if self.body[label].is_used => {
                let block = self.label_block(label);
                self.builder.start(block);
            }
            Action::Label(_) => {}
            Action::Goto { label, from } => {
                self.leave(from, Some(self.body[label].region));
                let block = self.label_block(label);
                self.builder.terminate(Terminator::Jump(block));
            }
            Action::Branch { condition, then, otherwise } => {
                let (then, otherwise) = (self.label_block(then), self.label_block(otherwise));
                self.branch(condition, then, otherwise);
            }
            Action::Switch { value, ref cases, default } => self.switch(value, cases, default),
            Action::Leave { from, to } => self.leave(from, Some(to)),
            Action::Return { value, from } => self.return_from(from, value),
            Action::SpawnCall { scope, task, call, result } => {
                self.spawn_call(scope, task, call, result)
            }
            Action::SpawnBlock { scope, task } => self.detach(scope, task),
            Action::ParallelFor { task, index, count, grain } => {
                self.parallel_for(task, index, count, grain)
            }
            Action::EndTask => self.end_task(),
            Action::Sync(scope) => self.sync(scope),
        }
    }

    fn label_block(&mut self, label: LabelId) -> BlockId {
        *self.label_blocks[label.0 as usize].get_or_insert_with(|| self.builder.new_block())
    }

    fn switch(&mut self, value: ExprId, cases: &[(i64, LabelId)], default: LabelId) {
        let is_narrow = self.unit[value].ty.register() == Type::I32;
        let extend = |case: i64| if is_narrow { i64::from(case as i32) } else { case };
        let value = self.value(value);
        let cases = cases.iter().map(|&(case, to)| (extend(case), self.label_block(to))).collect();
        let default = self.label_block(default);
        self.builder.terminate(Terminator::Switch { value, cases, default });
    }

    /// Children may still be using the arrays and reducers, so all the syncs come first.
    fn leave(&mut self, from: RegionId, to: Option<RegionId>) {
        let body = self.body;
        let left = || body.outwards(from).take_while(|&id| Some(id) != to).map(|id| body[id]);
        for region in left().filter(|region| region.kind.has_own_scope()) {
            self.sync(region.scope);
        }
        let ends_task = left().any(|region| region.kind.is_task());
        for region in left() {
            match region.kind {
                RegionKind::Array(end) if !ends_task => self.effect(end),
                RegionKind::Reducer(end) => self.effect(end),
                _ => {}
            }
        }
    }

    /// As in OpenCilk, the value is computed before the implicit sync.
    fn return_from(&mut self, region: RegionId, value: Option<ExprId>) {
        let mut result = self.builder.function.result.map(|ty| ty.zero());
        match value {
            Some(value) if self.unit[value].ty.is_aggregate() => {
                self.assign_to(Place::at(Operand::Reg(Reg(0))), &self.unit[value].ty, value);
            }
            Some(value) => result = Some(self.value(value)),
            None => {}
        }
        self.leave(region, None);
        self.builder.terminate(Terminator::Return(result));
    }

    fn spawn_call(
        &mut self,
        scope: ScopeId,
        task: TaskId,
        call: ExprId,
        result: Option<(ExprId, ExprId)>,
    ) {
        let result = result.map(|(target, value)| (self.place(target), target, value));
        let Some(prepared) = self.prepare_call(call) else { return };
        self.detach(scope, task);
        self.spawn_result = self.make_call(prepared, result.is_some());
        if let Some((place, target, value)) = result {
            self.assign_to(place, &self.unit[target].ty, value);
        }
        self.end_task();
    }

    fn detach(&mut self, scope: ScopeId, task: TaskId) {
        let (child, continuation) = (self.builder.new_block(), self.builder.new_block());
        self.builder.terminate(Terminator::Detach { scope, task, child, continuation });
        self.builder.start(child);
        self.tasks.push((task, continuation));
    }

    fn parallel_for(
        &mut self,
        task: TaskId,
        index_name: TemporaryId,
        count: ExprId,
        grain: Option<ExprId>,
    ) {
        let grain = grain.map(|grain| self.value(grain));
        let count = self.value(count);
        let index = self.builder.function.new_reg(Type::I64);
        self.temporaries.insert(index_name, Operand::Reg(index));
        let (body, next) = (self.builder.new_block(), self.builder.new_block());
        self.builder.terminate(Terminator::ParallelFor { index, count, grain, task, body, next });
        self.builder.start(body);
        self.tasks.push((task, next));
    }

    fn end_task(&mut self) {
        if let Some((_, next)) = self.tasks.pop() {
            self.builder.terminate(Terminator::Reattach(next));
            self.builder.start(next);
        }
    }

    fn sync(&mut self, scope: ScopeId) {
        if self.body.scope_spawns[scope.index()] {
            let next = self.builder.new_block();
            self.builder.terminate(Terminator::Sync { scope, next });
            self.builder.start(next);
        }
    }
}
