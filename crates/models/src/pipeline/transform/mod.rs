//! Rewrites of a program. Each keeps to the dependences that it can see, and
//! [`Study`](super::Study) then checks the result against the interpreter.

mod loops;
mod reorder;
mod schedule;
mod split;
mod unroll;

pub use reorder::Order;
pub use schedule::schedule;
pub use split::split;
pub use unroll::{Unrolled, unroll};
