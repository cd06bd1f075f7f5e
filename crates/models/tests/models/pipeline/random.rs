//! Random listings and machines. They use few registers and arrays, so that hazards are common.

use models::pipeline::{Core, Machine};
use proptest::prelude::*;
use proptest::sample::select;

/// A counted loop on r0, and then stores that make every register matter.
pub fn listing() -> impl Strategy<Value = String> {
    let body = prop::collection::vec(instruction(), 1..9);
    (body, 1..10i32, select(&[1, 2, -1][..]), any::<prop::sample::Index>()).prop_map(
        |(mut body, trips, step, place)| {
            body.insert(place.index(body.len() + 1), format!("add r0, r0, {step}"));
            let ending: String = (0..5).map(|it| format!("store r{it}, out[{it}]\n")).collect();
            format!(
                "mov r0, 0\nloop:\n{}\nbne r0, {}, loop\n{ending}",
                body.join("\n"),
                trips * step
            )
        },
    )
}

fn instruction() -> impl Strategy<Value = String> {
    let mnemonics = ["load", "load", "store", "store", "add", "fadd", "fmul", "fdiv"];
    let addresses = ["x[r0]", "x[r0+1]", "x[r0-1]", "y[r0]", "z[r0]", "x[2]", "s"];
    (select(mnemonics.to_vec()), 1..5, 1..5, 0..5, select(addresses.to_vec())).prop_map(
        |(mnemonic, to, left, right, address)| match mnemonic {
            "load" | "store" => format!("{mnemonic} r{to}, {address}"),
            _ => format!("{mnemonic} r{to}, r{left}, r{right}"),
        },
    )
}

pub fn machine() -> impl Strategy<Value = Machine> {
    let shape = (select(Core::ALL.to_vec()), 1..=4u32, 1..=2u32, 5..20u8, 2..20u32);
    (shape, prop::array::uniform5(1..7u32), any::<[bool; 3]>()).prop_map(
        |((core, width, units, registers, window), cycles, [forwarding, prediction, renaming])| {
            Machine {
                core,
                width,
                units,
                registers,
                window,
                forwarding,
                prediction,
                renaming,
                load_delay: cycles[0],
                add_latency: cycles[1],
                multiply_latency: cycles[2],
                divide_latency: cycles[3],
                branch_delay: cycles[4],
            }
        },
    )
}
