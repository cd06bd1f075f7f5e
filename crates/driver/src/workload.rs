//! Finds a program's place on a Roofline.

use std::collections::BTreeMap;

use analysis::place;
use compiler::ir::{Function, Instruction, Intrinsic, Module, Op, Scalar, Type, VectorOp};
use host::Machine;
use models::machine::Arithmetic;
use protocol::cache::TrafficRequest;
use protocol::inspection::ScalabilityRequest;
use protocol::roofline::{Workload, WorkloadRequest};
use protocol::{Failure, Program, Size};

use crate::{Driver, Watcher};

/// For each program: a second or so of simulating. A longer run's traffic is estimated.
const MOST_ACCESSES: u64 = 32_000_000;
/// With fewer FLOPs than one in this many operations, a program is about integers.
const OPERATIONS_FOR_A_FLOP: u64 = 200;

impl<M: Machine> Driver<M> {
    pub fn workloads(
        &mut self,
        WorkloadRequest { programs, hierarchy, is_thorough }: &WorkloadRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Vec<Workload>, Failure> {
        let most_accesses = if *is_thorough { u64::MAX } else { MOST_ACCESSES };
        // The programs are versions of one, and finding its precision can take a run of its own.
        let mut precision = None;
        let workload = |program: &Program| {
            let request = TrafficRequest { program: program.clone(), hierarchy: hierarchy.clone() };
            let traffic = self.traffic(&request, most_accesses, watcher)?;
            if let Some(sentence) = traffic.ending.fault_sentence() {
                return Err(Failure::Refused(sentence));
            }
            let arithmetic = match precision {
                _ if traffic.flops <= traffic.operations / OPERATIONS_FOR_A_FLOP => {
                    Arithmetic::Integer
                }
                Some(known) => known,
                None => *precision.insert(self.precision(program, watcher)?),
            };
            Ok(Workload { traffic, arithmetic })
        };
        programs.iter().map(workload).collect()
    }

    /// A program often computes in floats and checks in doubles, so the busier lines decide.
    fn precision(
        &mut self,
        program: &Program,
        watcher: &mut dyn Watcher,
    ) -> Result<Arithmetic, Failure> {
        let lines = precision_of_lines(&self.compile(program).program()?.module);
        let uses = |wanted| lines.values().any(|&arithmetic| arithmetic == wanted);
        if !uses(Arithmetic::F32) || !uses(Arithmetic::F64) {
            return Ok(if uses(Arithmetic::F32) { Arithmetic::F32 } else { Arithmetic::F64 });
        }
        let program = Program { size: Size::Small, ..program.clone() };
        let shares = self.scalability(&ScalabilityRequest { program, workers: 1 }, watcher)?.lines;
        if watcher.should_stop() {
            return Err(Failure::Stopped);
        }
        let work_in = |wanted| -> u64 {
            let shares = shares.iter();
            let own =
                shares.filter(|it| lines.get(&(it.place.file, it.place.line)) == Some(&wanted));
            own.map(|share| share.work).sum()
        };
        let is_single = work_in(Arithmetic::F32) > work_in(Arithmetic::F64);
        Ok(if is_single { Arithmetic::F32 } else { Arithmetic::F64 })
    }
}

/// By file and line, for the lines that do floating-point arithmetic. One with both counts as f64.
fn precision_of_lines(module: &Module) -> BTreeMap<(u32, u32), Arithmetic> {
    let mut lines = BTreeMap::new();
    for function in &module.functions {
        let instructions = function.blocks.iter().flat_map(|block| &block.instructions);
        for instruction in instructions.filter(|it| it.location.is_known()) {
            let Some(precision) = precision_of(function, instruction) else { continue };
            let at = place(instruction.location);
            let so_far = lines.entry((at.file, at.line)).or_insert(precision);
            if precision == Arithmetic::F64 {
                *so_far = precision;
            }
        }
    }
    lines
}

fn precision_of(function: &Function, instruction: &Instruction) -> Option<Arithmetic> {
    match instruction.op {
        Op::Binary(op, left, _) if !op.is_comparison() => match function.type_of(left) {
            Type::F32 => Some(Arithmetic::F32),
            Type::F64 => Some(Arithmetic::F64),
            _ => None,
        },
        Op::Intrinsic(
            Intrinsic::Vector(VectorOp::Binary(_, lane) | VectorOp::MultiplyAdd(lane)),
            _,
        ) if lane.is_float() => {
            Some(if lane == Scalar::F32 { Arithmetic::F32 } else { Arithmetic::F64 })
        }
        _ => None,
    }
}
