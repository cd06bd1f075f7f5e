//! Calls a loop's function chunk by chunk, for the schedules that do not steal:
//!
//! ```c
//! long lanes = team_begin(count, grain, schedule, has_reducers);
//! if (lanes) {
//!   cilk_for (long number = 0; number < lanes; number++)  // at grain 1
//!     for (struct lane *lane = team_lane(number); team_next(lane);)
//!       loop(lane->low, lane->high, WHOLE, captures...);
//!   team_end();
//! } else {
//!   loop(0, count, WHOLE, captures...);
//! }
//! ```
//!
//! `libc/src/team.c` deals the chunks.

use super::outline::Outlined;
use super::parallel_for::{self, Call, Range};
use crate::abi::LoopSchedule;
use crate::abi::support::{TEAM_BEGIN, TEAM_END, TEAM_LANE, TEAM_NEXT};
use crate::back::builder::{Builder, new_function, word};
use crate::back::support::library_function;
use crate::ir::*;

/// A grain at which the loop's function splits nothing.
const WHOLE: Operand = Operand::I64(i64::MAX);
/// The places of `low` and `high` in a lane.
const BOUNDS: [u32; 2] = [0, 8];

#[derive(Clone, Copy)]
pub struct Team {
    schedule: LoopSchedule,
    has_reducers: bool,
    begin: FunctionId,
    lane: FunctionId,
    next: FunctionId,
    end: FunctionId,
}

impl Team {
    /// `None` if loops are to be stolen.
    pub fn new(module: &Module, schedule: LoopSchedule, has_reducers: bool) -> Option<Team> {
        (schedule != LoopSchedule::Stealing).then(|| {
            let [begin, lane, next, end] = [TEAM_BEGIN, TEAM_LANE, TEAM_NEXT, TEAM_END]
                .map(|name| library_function(module, name));
            Team { schedule, has_reducers, begin, lane, next, end }
        })
    }

    /// Emits this in place of `call`. The function that it returns must get the number `id`.
    pub(super) fn lower(self, caller: &mut Builder, call: &Call, id: FunctionId) -> Function {
        let how = [word(self.schedule as u32), word(self.has_reducers.into())];
        let arguments = [[call.count, call.grain], how].concat();
        let count = caller.call_value(Type::I64, self.begin, &arguments);

        let index = caller.function.new_reg(Type::I64);
        let body = self.lane_body(caller.function, call, index);
        let range = Range { index, count, grain: Some(Operand::I64(1)) };
        let (lanes, call_of_lanes) = parallel_for::lower(caller, body, range, id);

        let has_team = caller.with_constant(BinaryOp::NotEqual, count, 0);
        caller.when(has_team, |caller| {
            call_of_lanes.emit(caller);
            caller.call(self.end, &[]);
        });
        let is_alone = caller.with_constant(BinaryOp::Equal, count, 0);
        caller.when(is_alone, |caller| Call { grain: WHOLE, ..call.clone() }.emit(caller));
        lanes
    }

    fn lane_body(self, caller: &Function, call: &Call, index: Reg) -> Outlined {
        let (mut function, [number]) = new_function("lane", [Type::I64], None);
        function.span = caller.span;
        let mut passed_on = Vec::new();
        for &capture in &call.captures {
            let param = function.new_reg(caller.type_of(capture));
            function.params.push(param);
            passed_on.push(Operand::Reg(param));
        }

        let mut builder = Builder::at_entry(&mut function);
        let [first, header, chunk, exit] = [(); 4].map(|()| builder.new_block());
        builder.end(Terminator::Jump(first));

        builder.block = first;
        let lane = builder.call_value(Type::I32, self.lane, &[number]);
        builder.end(Terminator::Jump(header));

        builder.block = header;
        let condition = builder.call_value(Type::I32, self.next, &[lane]);
        builder.end(Terminator::Branch { condition, then: chunk, otherwise: exit });

        builder.block = chunk;
        let [low, high] = BOUNDS.map(|offset| builder.load(Scalar::I64, lane, offset));
        builder.call(call.function, &[&[low, high, WHOLE], &passed_on[..]].concat());
        builder.end(Terminator::Jump(header));

        let captures = [&[Operand::Reg(index)], &call.captures[..]].concat();
        Outlined { function, captures, exits: vec![exit] }
    }
}
