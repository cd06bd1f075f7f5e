//! The list scheduler: in each cycle, of the instructions that are ready, the one with the longest
//! chain still behind it goes first. It sees one block at a time, and no values.

use std::cmp::Reverse;

use crate::pipeline::dependences::Kind;
use crate::pipeline::machine::Units;
use crate::pipeline::{Address, Instruction, Line, Machine, Program, Unit};

pub fn schedule(program: &Program, machine: &Machine) -> Program {
    let mut scheduled = program.clone();
    for block in program.blocks() {
        let lines = &program.lines[block.clone()];
        let order = best_order(lines, machine);
        scheduled.replace(block, order.into_iter().map(|index| lines[index].clone()).collect());
    }
    scheduled
}

fn best_order(lines: &[Line], machine: &Machine) -> Vec<usize> {
    let count = lines.len();
    let followers: Vec<Vec<(usize, u32)>> = (0..count)
        .map(|first| {
            let later = first + 1..count;
            later.filter_map(|it| Some((it, distance(&lines[first..=it], machine)?))).collect()
        })
        .collect();
    let (mut chain, mut unmet) = (vec![0; count], vec![0; count]);
    for index in (0..count).rev() {
        chain[index] = machine.latency(&lines[index].instruction);
        for &(follower, distance) in &followers[index] {
            chain[index] = chain[index].max(distance.max(1) + chain[follower]);
            unmet[follower] += 1;
        }
    }
    let mut waiting: Vec<usize> = (0..count).collect();
    waiting.sort_by_key(|&index| Reverse(chain[index]));

    let (mut order, mut ready_from) = (Vec::new(), vec![0; count]);
    let (mut units, mut cycle) = (Units::new(machine), 0);
    while !waiting.is_empty() {
        for _ in 0..machine.width {
            let Some(place) = waiting.iter().position(|&index| {
                unmet[index] == 0
                    && ready_from[index] <= cycle
                    && units.take(Unit::of(&lines[index].instruction), cycle)
            }) else {
                break;
            };
            let index = waiting.remove(place);
            for &(follower, distance) in &followers[index] {
                unmet[follower] -= 1;
                ready_from[follower] = ready_from[follower].max(cycle + distance);
            }
            order.push(index);
        }
        cycle += 1;
    }
    order
}

/// If the last of these lines must stay after the first: by how many cycles.
fn distance(lines: &[Line], machine: &Machine) -> Option<u32> {
    let (first, last) = (&lines[0].instruction, &lines[lines.len() - 1].instruction);
    let touches_memory = (first.is_store() || last.is_store())
        && first.address().zip(last.address()).is_some_and(|(a, b)| may_overlap(a, b, lines));
    let kinds = [
        first.written().filter(|&it| last.read().contains(it)).map(Kind::ReadAfterWrite),
        last.written().filter(|&it| first.read().contains(it)).map(Kind::WriteAfterRead),
        last.written().filter(|&it| first.written() == Some(it)).map(Kind::WriteAfterWrite),
        touches_memory.then_some(Kind::StoreAfterAccess),
    ];
    let distances = kinds.into_iter().flatten().map(|kind| kind.distance(machine, first, last));
    distances.chain(last.target().map(|_| 0)).max()
}

/// Two elements of an array are known to differ only if the same index has different offsets.
fn may_overlap(first: &Address, last: &Address, between: &[Line]) -> bool {
    let changes_index = |it: &Instruction| first.index.is_some() && it.written() == first.index;
    first.array == last.array
        && (first.index != last.index
            || first.offset == last.offset
            || between.iter().any(|line| changes_index(&line.instruction)))
}
