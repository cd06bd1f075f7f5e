//! Fibonacci with no cut-off: nothing but the cost of a spawn.

use crate::support::Region;

const N: u32 = 34;

pub fn run(region: &mut Region) -> u64 {
    region.time(|| fib(N))
}

fn fib(n: u32) -> u64 {
    if n < 2 {
        return n.into();
    }
    let (a, b) = rayon::join(|| fib(n - 1), || fib(n - 2));
    a + b
}
