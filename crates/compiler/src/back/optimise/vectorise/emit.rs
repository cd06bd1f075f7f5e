//! Puts vector loops in front of a loop that qualifies: one that does several vectors in each turn,
//! and one for the single vectors that are left.

use rustc_hash::FxHashMap;

use super::Plan;
use super::shapes::Shape;
use super::windows::{self, Window};
use crate::back::builder::{Builder, vector_op, word};
use crate::ir::*;

/// The first loop does as many vectors in a turn as fit in about this many instructions.
const TURN_SIZE: u32 = 48;
const MOST_VECTORS_A_TURN: u32 = 4;
/// Below this many iterations, the bytes that they cover fit an `I32`.
const MOST_ITERATIONS: i64 = 1 << 27;

/// What the vector loops share.
struct Walk {
    /// The place of each load and store in the first iteration.
    starts: Vec<Address>,
    /// The bytes that the vectors have covered so far, and that the whole loop covers.
    done: Operand,
    total: Operand,
    /// The fixed values that lanes use, each spread over a vector.
    splats: FxHashMap<Operand, Operand>,
    windows: Vec<Window>,
}

impl Plan {
    /// Returns the block to enter in place of the header.
    pub(super) fn emit(&self, function: &mut Function) -> BlockId {
        let mut builder = Builder::at_end(function, self.header);
        let entry = builder.new_block();
        builder.block = entry;
        builder.current().instructions.extend_from_slice(&self.test);
        let count = self.require_a_vector(&mut builder);
        let starts = self.find_starts(&mut builder);
        let is_apart = self.check_overlap(&mut builder, &starts);
        self.require(&mut builder, is_apart);
        let windows = self.open_windows(&mut builder, &starts);

        let count = builder.convert(count, Type::I32);
        let walk = Walk {
            starts,
            done: builder.value(Type::I32, Op::Copy(word(0))),
            total: builder.with_constant(BinaryOp::Mul, count, self.width.into()),
            splats: self.spread_fixed_values(&mut builder),
            windows,
        };
        let vectors_a_turn = (TURN_SIZE / self.lane_code().count() as u32).min(MOST_VECTORS_A_TURN);
        if vectors_a_turn > 1 {
            self.emit_loop(&mut builder, &walk, 1 << vectors_a_turn.ilog2());
        }
        self.emit_loop(&mut builder, &walk, 1);

        let turns =
            builder.with_constant(BinaryOp::ShiftRight, walk.done, self.width.ilog2().into());
        let turns = builder.convert(turns, builder.function.type_of(self.counter));
        builder.emit(self.counter.reg(), Op::Binary(BinaryOp::Add, self.counter, turns));
        builder.end(Terminator::Jump(self.header));
        entry
    }

    fn lane_code(&self) -> impl Iterator<Item = &Instruction> {
        self.body.iter().filter(|(_, shape)| *shape == Shape::Lanes).map(|(it, _)| it)
    }

    /// For each access, whether it is a store.
    fn which_are_stores(&self) -> Vec<bool> {
        let accesses = self.lane_code().filter(|it| !it.op.is_pure());
        accesses.map(|it| matches!(it.op, Op::Store(..))).collect()
    }

    /// Goes to the original loop unless the condition holds.
    fn require(&self, builder: &mut Builder, condition: Operand) {
        let then = builder.new_block();
        builder.end(Terminator::Branch { condition, then, otherwise: self.header });
        builder.block = then;
    }

    /// Returns the number of iterations.
    fn require_a_vector(&self, builder: &mut Builder) -> Operand {
        let (op, position, end) = self.comparison;
        let includes_end = matches!(op, BinaryOp::LessEqual | BinaryOp::LessEqualUnsigned);
        let has_iterations = builder.binary(op, position, end);
        self.require(builder, has_iterations);
        let distance = builder.binary(BinaryOp::Sub, end, position);
        let count = builder.with_constant(BinaryOp::Add, distance, includes_end.into());
        let spare = builder.with_constant(BinaryOp::Sub, count, (VECTOR_SIZE / self.width).into());
        let is_in_range = builder.with_constant(BinaryOp::LessUnsigned, spare, MOST_ITERATIONS);
        self.require(builder, is_in_range);
        count
    }

    /// Runs the first iteration's address arithmetic, on registers of its own.
    fn find_starts(&self, builder: &mut Builder) -> Vec<Address> {
        let mut copies = FxHashMap::default();
        let mut starts = Vec::new();
        for (instruction, shape) in &self.body {
            let mut op = instruction.op.clone();
            op.for_each_operand_mut(|it| *it = copies.get(it).copied().unwrap_or(*it));
            if let Op::Load(_, address) | Op::Store(_, address, _) = op {
                starts.push(address);
            } else if let Some(reg) = instruction.result.filter(|_| *shape != Shape::Lanes) {
                let copy = builder.value(builder.function.regs[reg.index()], op);
                copies.insert(Operand::Reg(reg), copy);
            }
        }
        starts
    }

    /// All accesses move in step, so their distances in the first iteration hold for every one. Two
    /// are safe if they are the same element, or at least a vector apart.
    fn check_overlap(&self, builder: &mut Builder, starts: &[Address]) -> Operand {
        let stores = self.which_are_stores();
        let slack = i64::from(self.width) - 1;
        let mut all_safe = word(1);
        for (position, later) in starts.iter().enumerate() {
            let earlier = starts[..position].iter().zip(&stores);
            for (earlier, _) in
                earlier.filter(|&(it, &is_store)| it != later && (is_store || stores[position]))
            {
                // Lanes go wrong only if the later access reaches an element before the earlier does.
                let lead = builder.binary(BinaryOp::Sub, later.base, earlier.base);
                let offsets = i64::from(later.offset) - i64::from(earlier.offset);
                let lead = builder.with_constant(BinaryOp::Add, lead, offsets + slack);
                let is_same = builder.with_constant(BinaryOp::Equal, lead, slack);
                let reach = i64::from(VECTOR_SIZE) + slack;
                let is_far = builder.with_constant(BinaryOp::GreaterEqualUnsigned, lead, reach);
                let is_safe = builder.binary(BinaryOp::Or, is_same, is_far);
                all_safe = builder.binary(BinaryOp::And, all_safe, is_safe);
            }
        }
        all_safe
    }

    fn open_windows(&self, builder: &mut Builder, starts: &[Address]) -> Vec<Window> {
        let is_store = self.which_are_stores();
        let early_loads = is_store.iter().take_while(|&&is_store| !is_store).count();
        let windows = windows::find(builder.function, &starts[..early_loads]);
        if !windows.is_empty() {
            let stores = starts.iter().zip(is_store).filter_map(|(&it, is)| is.then_some(it));
            let is_safe = windows::check_stores(builder, &windows, &stores.collect::<Vec<_>>());
            self.require(builder, is_safe);
            windows.iter().for_each(|window| window.open(builder));
        }
        windows
    }

    fn spread_fixed_values(&self, builder: &mut Builder) -> FxHashMap<Operand, Operand> {
        let is_fixed = |value: &Operand| {
            value.reg().is_none() || self.lane_code().all(|it| it.result != value.reg())
        };
        let mut splats = FxHashMap::default();
        for instruction in self.lane_code() {
            let values = match instruction.op {
                Op::Binary(_, left, right) => [left, right],
                Op::Store(_, _, value) => [value; 2],
                _ => continue,
            };
            for value in values.into_iter().filter(is_fixed) {
                let splat = VectorOp::Splat(builder.function.type_of(value).scalar());
                splats
                    .entry(value)
                    .or_insert_with(|| builder.value(Type::Vector, vector_op(splat, &[value])));
            }
        }
        splats
    }

    /// Leaves the builder after the loop. `vectors` is a power of two.
    fn emit_loop(&self, builder: &mut Builder, walk: &Walk, vectors: u32) {
        let stride = i64::from(vectors * VECTOR_SIZE);
        let [body, after] = [(); 2].map(|()| builder.new_block());
        let limit = builder.with_constant(BinaryOp::And, walk.total, -stride);
        let repeat_or_leave = |builder: &mut Builder| {
            let condition = builder.binary(BinaryOp::NotEqual, walk.done, limit);
            builder.end(Terminator::Branch { condition, then: body, otherwise: after });
        };
        repeat_or_leave(builder);

        builder.block = body;
        let moved = |start: &Address| Address {
            base: builder.binary(BinaryOp::Add, start.base, walk.done),
            ..*start
        };
        let places: Vec<_> = walk.starts.iter().map(moved).collect();
        for vector in 0..vectors {
            self.emit_vector(builder, walk, &places, vector * VECTOR_SIZE);
        }
        builder.emit(walk.done.reg(), Op::Binary(BinaryOp::Add, walk.done, word(stride as u32)));
        repeat_or_leave(builder);
        builder.block = after;
    }

    fn emit_vector(&self, builder: &mut Builder, walk: &Walk, places: &[Address], ahead: u32) {
        let mut vectors = walk.splats.clone();
        let places: Vec<_> =
            places.iter().map(|it| Address { offset: it.offset + ahead, ..*it }).collect();
        let shared: FxHashMap<_, _> =
            walk.windows.iter().flat_map(|window| window.slide(builder, &places)).collect();
        let mut accesses = places.into_iter().enumerate();
        let mut next_access = || accesses.next().expect("each access has a place");
        for instruction in self.lane_code() {
            builder.location = instruction.location;
            let lane_of = |value| builder.function.type_of(value).scalar();
            let op = match instruction.op {
                Op::Load(..) => {
                    let (number, place) = next_access();
                    shared.get(&number).map_or(Op::Load(Scalar::Vector, place), |&it| Op::Copy(it))
                }
                Op::Store(_, _, value) => {
                    Op::Store(Scalar::Vector, next_access().1, vectors[&value])
                }
                Op::Copy(value) => Op::Copy(vectors[&value]),
                Op::Unary(op, value) => {
                    vector_op(VectorOp::Unary(op, lane_of(value)), &[vectors[&value]])
                }
                Op::Binary(op, left, right) => vector_op(
                    VectorOp::Binary(op, lane_of(left)),
                    &[vectors[&left], vectors[&right]],
                ),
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
