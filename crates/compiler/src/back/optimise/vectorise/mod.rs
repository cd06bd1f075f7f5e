//! Runs simple loops over arrays sixteen bytes at a time.
//!
//! A loop qualifies if it counts up by one, has no branch inside, walks each array forwards, and
//! carries nothing but its counter from one iteration to the next. Each lane then does just what one
//! iteration would, so floating-point results do not change. A check beforehand sends arrays that
//! overlap closely to the original loop, which also does the last few iterations.

mod emit;
mod shapes;
mod windows;

use rustc_hash::FxHashMap;

use crate::back::flow::{Graph, Liveness, Loop, Loops, definitions};
use crate::ir::*;
use shapes::{Shape, Shapes};

/// The overlap check compares each store with every other access.
const MOST_ACCESSES: usize = 12;

struct Plan {
    header: BlockId,
    counter: Operand,
    /// The header's instructions; the last is `position < end` or the like.
    test: Vec<Instruction>,
    comparison: (BinaryOp, Operand, Operand),
    /// Each with the shape of its result.
    body: Vec<(Instruction, Shape)>,
    /// The size of each lane.
    width: u32,
}

pub fn vectorise(function: &mut Function) {
    let graph = Graph::new(function);
    let loops = Loops::new(&graph);
    if loops.all.is_empty() {
        return;
    }
    let liveness = Liveness::new(function, &graph);
    for each in &loops.all {
        let Some(plan) = Plan::new(function, each, &liveness) else { continue };
        let entry = plan.emit(function);
        for from in
            graph.predecessors(each.header).iter().filter(|from| !each.blocks.contains(from))
        {
            function.blocks[from.index()].terminator.redirect(each.header, entry);
        }
    }
}

impl Plan {
    fn new(function: &Function, each: &Loop, liveness: &Liveness) -> Option<Plan> {
        let &[header, body_id] = &each.blocks[..] else { return None };
        let (test, body) = (&function.blocks[header.index()], &function.blocks[body_id.index()]);
        let (last, before) = test.instructions.split_last()?;
        let (
            Op::Binary(op, position, end),
            Terminator::Branch { condition, then, .. },
            Terminator::Jump(_),
        ) = (&last.op, &test.terminator, &body.terminator)
        else {
            return None;
        };
        use BinaryOp::{Less, LessEqual, LessEqualUnsigned, LessUnsigned};
        let counts_up = matches!(op, Less | LessUnsigned | LessEqual | LessEqualUnsigned);
        if !counts_up || *then != body_id || condition.reg() != last.result {
            return None;
        }

        let changing = definitions(function, &each.blocks);
        let mut carried = liveness.live_in(header).iter().filter(|reg| changing.contains_key(reg));
        let counter = *carried.next().filter(|&counter| changing[counter] == 1)?;
        if carried.next().is_some() || !rises_by_one(body, counter) {
            return None;
        }

        let mut shapes =
            Shapes { function, changing, known: FxHashMap::default(), widths: Vec::new() };
        shapes.known.insert(counter, Shape::Stepping(1));
        // Only a widened counter is sure to step in all its bits.
        let is_widening = |it: &Instruction| {
            matches!(it.op, Op::Unary(UnaryOp::Convert { to: Type::I64, .. }, _))
        };
        before.iter().try_for_each(|it| shapes.add(it).filter(|_| is_widening(it)).map(drop))?;
        if (shapes.of(*position)?, shapes.of(*end)?) != (Shape::Stepping(1), Shape::Fixed)
            || !shapes.widths.is_empty()
        {
            return None;
        }
        let shaped = body.instructions.iter().map(|it| Some((it.clone(), shapes.add(it)?)));
        let body: Vec<_> = shaped.collect::<Option<_>>()?;
        let width = *shapes.widths.first()?;
        let is_uniform = shapes.widths.len() <= MOST_ACCESSES
            && shapes.widths.iter().all(|&other| other == width);
        let (test, comparison) = (test.instructions.clone(), (*op, *position, *end));
        is_uniform.then_some(Plan {
            header,
            counter: Operand::Reg(counter),
            test,
            comparison,
            body,
            width,
        })
    }
}

fn rises_by_one(body: &Block, counter: Reg) -> bool {
    let definition = |reg: Reg| {
        let mut all = body.instructions.iter().filter(move |it| it.result == Some(reg));
        all.next().filter(|_| all.next().is_none()).map(|it| &it.op)
    };
    let op = match definition(counter) {
        Some(Op::Copy(Operand::Reg(from))) => definition(*from),
        other => other,
    };
    matches!(op, Some(Op::Binary(BinaryOp::Add, from, step)) if from.reg() == Some(counter) && step.integer() == Some(1))
}
