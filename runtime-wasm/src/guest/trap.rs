//! What a program's traps mean, and how the engine keeps out of them.

use host::Trap;
use wasm_bindgen::{JsCast, JsValue};

/// Reads the exception that a call into a program threw.
pub fn trap_of(exception: &JsValue) -> Trap {
    match exception.dyn_ref::<js_sys::Error>() {
        Some(error) => classify(error.message().into()),
        None => Trap::Other(format!("{exception:?}")),
    }
}

/// Overflows the call stack now, if a service might overflow it later.
///
/// A program deep in recursion calls the engine on the same stack. An overflow here is a clean
/// trap of that program; one inside a service could leave the allocator locked.
#[inline]
pub fn reserve_call_stack() {
    descend(RESERVED_FRAMES);
}

/// At 32 bytes or more each, this leaves a service at least 16 KiB.
const RESERVED_FRAMES: u32 = 512;

#[inline(never)]
fn descend(frames: u32) {
    static ANYTHING: u8 = 0;
    if frames > 0 {
        descend(frames - 1);
        // SAFETY: a static is readable. This read keeps the optimiser from removing the recursion.
        unsafe { (&raw const ANYTHING).read_volatile() };
    }
}

/// Traps carry no code, only each browser's own words.
fn classify(message: String) -> Trap {
    let lower = message.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    if says(&["call stack", "too much recursion"]) {
        Trap::CallStackExhausted
    } else if says(&["table index", "signature", "null function", "indirect"]) {
        Trap::BadFunctionPointer
    } else if says(&["out of bounds"]) {
        Trap::OutOfBounds
    } else if says(&["by zero"]) {
        Trap::DivisionByZero
    } else if says(&["integer overflow", "divide result unrepresentable"]) {
        Trap::DivisionOverflow
    } else if says(&["unaligned"]) {
        Trap::UnalignedAtomic
    } else if says(&["unreachable"]) {
        Trap::Unreachable
    } else {
        Trap::Other(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_words_of_chromium_and_firefox() {
        for (messages, expected) in [
            (["Maximum call stack size exceeded", "too much recursion"], Trap::CallStackExhausted),
            (["memory access out of bounds", "index out of bounds"], Trap::OutOfBounds),
            (["table index is out of bounds", "indirect call to null"], Trap::BadFunctionPointer),
            (["remainder by zero", "integer divide by zero"], Trap::DivisionByZero),
            (["divide result unrepresentable", "integer overflow"], Trap::DivisionOverflow),
            (
                ["operation does not support unaligned accesses", "unaligned memory access"],
                Trap::UnalignedAtomic,
            ),
            (["unreachable", "unreachable executed"], Trap::Unreachable),
        ] {
            for message in messages {
                assert_eq!(classify(message.to_owned()), expected, "{message}");
            }
        }
    }
}
