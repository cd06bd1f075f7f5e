//! Which function may call which.

use crate::back::builder::instructions;
use crate::ir::{Function, FunctionId, Internal, Intrinsic, Module, Op, Operand};

pub struct CallGraph {
    /// The functions that the roots reach, each after those that it calls, cycles aside.
    pub bottom_up: Vec<FunctionId>,
    /// Those whose address is taken.
    pub pointed_to: Vec<FunctionId>,
    callers: Vec<Vec<FunctionId>>,
    indirect_callers: Vec<FunctionId>,
    closes_cycle: Vec<bool>,
}

impl CallGraph {
    pub fn new(module: &Module, roots: &[FunctionId]) -> CallGraph {
        let count = module.functions.len();
        let mut graph = CallGraph {
            bottom_up: Vec::new(),
            pointed_to: Vec::new(),
            callers: vec![Vec::new(); count],
            indirect_callers: Vec::new(),
            closes_cycle: vec![false; count],
        };
        for relocation in module.globals.iter().flat_map(|global| &global.relocations) {
            graph.note_pointer(relocation.target);
        }
        let mut visits = vec![Visit::New; count];
        for &root in roots {
            graph.walk(module, root, &mut visits);
        }
        let mut next = 0;
        while let Some(&function) = graph.pointed_to.get(next) {
            graph.walk(module, function, &mut visits);
            next += 1;
        }
        graph.pointed_to.sort_unstable();
        graph.pointed_to.dedup();
        graph
    }

    /// True for at least one function of every cycle of direct calls.
    pub fn closes_cycle(&self, function: FunctionId) -> bool {
        self.closes_cycle[function.index()]
    }

    /// For each function, whether it has the property or may call, at any depth, one that has.
    pub fn spread(
        &self,
        module: &Module,
        has: impl Fn(FunctionId, &Function) -> bool,
    ) -> Vec<bool> {
        let mut marked = vec![false; module.functions.len()];
        let has_it = |id: &FunctionId| has(*id, &module.functions[id.index()]);
        let mut pending: Vec<_> = self.bottom_up.iter().copied().filter(has_it).collect();
        let mut indirect_callers = self.indirect_callers.as_slice();
        while let Some(function) = pending.pop() {
            if std::mem::replace(&mut marked[function.index()], true) {
                continue;
            }
            pending.extend(&self.callers[function.index()]);
            if self.pointed_to.binary_search(&function).is_ok() {
                pending.extend(std::mem::take(&mut indirect_callers));
            }
        }
        marked
    }

    fn walk(&mut self, module: &Module, root: FunctionId, visits: &mut [Visit]) {
        let mut path: Vec<(FunctionId, Vec<FunctionId>)> = Vec::new();
        let mut next = Some(root);
        loop {
            match next.map(|function| (function, visits[function.index()])) {
                Some((function, Visit::New)) => {
                    visits[function.index()] = Visit::Open;
                    path.push((function, self.scan(function, &module.functions[function.index()])));
                }
                Some((function, Visit::Open)) => self.closes_cycle[function.index()] = true,
                Some((_, Visit::Done)) => {}
                None => {
                    let (function, _) =
                        path.pop().expect("only an open function runs out of callees");
                    visits[function.index()] = Visit::Done;
                    self.bottom_up.push(function);
                }
            }
            let Some((_, callees)) = path.last_mut() else { return };
            next = callees.pop();
        }
    }

    /// Notes the function's edges and pointers, and returns its direct callees.
    fn scan(&mut self, id: FunctionId, function: &Function) -> Vec<FunctionId> {
        let mut callees = Vec::new();
        for instruction in instructions(function) {
            let (callee, args) = match &instruction.op {
                Op::Call { callee, args, .. } => (*callee, &args[..]),
                Op::Intrinsic(Intrinsic::Internal(Internal::CallIf | Internal::LeaveIf), args) => {
                    (args[1], &args[2..])
                }
                other => {
                    other.for_each_operand(|&operand| self.note_pointer(operand));
                    continue;
                }
            };
            args.iter().for_each(|&argument| self.note_pointer(argument));
            if let Operand::Function(callee) = callee {
                self.callers[callee.index()].push(id);
                callees.push(callee);
            } else {
                self.indirect_callers.push(id);
            }
        }
        for block in &function.blocks {
            block.terminator.for_each_operand(|&operand| self.note_pointer(operand));
        }
        callees
    }

    fn note_pointer(&mut self, operand: Operand) {
        if let Operand::Function(function) = operand {
            self.pointed_to.push(function);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}
