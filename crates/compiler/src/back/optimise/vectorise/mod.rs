//! Runs simple loops over arrays sixteen bytes at a time.
//!
//! A loop qualifies if it counts up by one, has no branch inside, walks each array forwards, and
//! carries nothing but its counter from one iteration to the next. Each lane then does just what one
//! iteration would, so floating-point results do not change. A check beforehand sends arrays that
//! overlap closely to the original loop, which also does the last few iterations.

mod shapes;

use rustc_hash::FxHashMap;

use crate::back::builder::{Builder, vector_op};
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
    let loops = Loops::new(&graph, function.blocks.len());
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
            function.blocks[from.index()].terminator.for_each_successor_mut(|successor| {
                if *successor == each.header {
                    *successor = entry;
                }
            });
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

    /// Returns the block to enter in place of the header.
    fn emit(&self, function: &mut Function) -> BlockId {
        let mut builder = Builder::at_end(function, self.header);
        let [entry, header, body] = [(); 3].map(|()| builder.new_block());
        let (op, position, end) = self.comparison;
        let extra_lanes = i64::from(VECTOR_SIZE / self.width - 1);

        builder.block = entry;
        builder.current().instructions.extend_from_slice(&self.test);
        let has_iterations = self.test.last().and_then(|it| it.result).map(Operand::Reg);
        let left = builder.binary(BinaryOp::Sub, end, position);
        let fills_vector = builder.with_constant(BinaryOp::GreaterUnsigned, left, extra_lanes);
        let is_apart = self.check_overlap(&mut builder);
        let conditions = has_iterations.into_iter().chain([is_apart]);
        let condition =
            conditions.fold(fills_vector, |all, one| builder.binary(BinaryOp::And, all, one));
        let last_start = builder.with_constant(BinaryOp::Sub, end, extra_lanes);
        builder.end(Terminator::Branch { condition, then: header, otherwise: self.header });

        builder.block = header;
        builder.current().instructions.extend_from_slice(&self.test[..self.test.len() - 1]);
        let condition = builder.binary(op, position, last_start);
        builder.end(Terminator::Branch { condition, then: body, otherwise: self.header });

        builder.block = body;
        self.emit_body(&mut builder, entry);
        let next = builder.with_constant(BinaryOp::Add, self.counter, extra_lanes);
        builder.assign(self.counter, next);
        builder.end(Terminator::Jump(header));
        entry
    }

    /// All accesses move in step, so their distances in the first iteration hold for every one. Two
    /// are safe if they are the same element, or at least a vector apart.
    fn check_overlap(&self, builder: &mut Builder) -> Operand {
        let mut copies = FxHashMap::default();
        let mut accesses = Vec::new();
        for (instruction, shape) in &self.body {
            let mut op = instruction.op.clone();
            op.for_each_operand_mut(|operand| {
                *operand = copies.get(operand).copied().unwrap_or(*operand)
            });
            if let Op::Load(_, address) | Op::Store(_, address, _) = op {
                let first =
                    builder.with_constant(BinaryOp::Add, address.base, address.offset.into());
                accesses.push((first, matches!(op, Op::Store(..))));
            } else if let Some(reg) = instruction.result.filter(|_| *shape != Shape::Lanes) {
                copies.insert(
                    Operand::Reg(reg),
                    builder.value(builder.function.regs[reg.index()], op),
                );
            }
        }

        let mut all_safe = Operand::I32(1);
        for (position, &(later, later_stores)) in accesses.iter().enumerate() {
            for &(earlier, _) in
                accesses[..position].iter().filter(|earlier| later_stores || earlier.1)
            {
                // Lanes go wrong only if the later access reaches an element before the earlier does.
                let lead = builder.binary(BinaryOp::Sub, later, earlier);
                let lead = builder.with_constant(BinaryOp::Add, lead, i64::from(self.width) - 1);
                let is_same =
                    builder.with_constant(BinaryOp::Equal, lead, i64::from(self.width) - 1);
                let reach = i64::from(VECTOR_SIZE + self.width - 1);
                let is_far = builder.with_constant(BinaryOp::GreaterEqualUnsigned, lead, reach);
                let is_safe = builder.binary(BinaryOp::Or, is_same, is_far);
                all_safe = builder.binary(BinaryOp::And, all_safe, is_safe);
            }
        }
        all_safe
    }

    /// Fixed values that lanes use are spread over a vector once, in `entry`.
    fn emit_body(&self, builder: &mut Builder, entry: BlockId) {
        let mut vectors: FxHashMap<Operand, Operand> = FxHashMap::default();
        let vector_of =
            |builder: &mut Builder, vectors: &mut FxHashMap<Operand, Operand>, value: Operand| {
                *vectors.entry(value).or_insert_with(|| {
                    let splat = VectorOp::Splat(builder.function.type_of(value).scalar());
                    Builder::at_end(builder.function, entry)
                        .value(Type::Vector, vector_op(splat, &[value]))
                })
            };
        for (instruction, shape) in &self.body {
            builder.location = instruction.location;
            let op = match instruction.op {
                _ if *shape != Shape::Lanes => {
                    builder.keep(instruction.clone());
                    continue;
                }
                Op::Load(_, address) => Op::Load(Scalar::Vector, address),
                Op::Store(_, address, value) => {
                    Op::Store(Scalar::Vector, address, vector_of(builder, &mut vectors, value))
                }
                Op::Copy(value) => Op::Copy(vectors[&value]),
                Op::Binary(op, left, right) => {
                    let lane = builder.function.type_of(left).scalar();
                    let operands =
                        [left, right].map(|value| vector_of(builder, &mut vectors, value));
                    vector_op(VectorOp::Binary(op, lane), &operands)
                }
                _ => unreachable!("no other operation has lanes"),
            };
            if let Some(reg) = instruction.result {
                vectors.insert(Operand::Reg(reg), builder.value(Type::Vector, op));
            } else {
                builder.emit(None, op);
            }
        }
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
