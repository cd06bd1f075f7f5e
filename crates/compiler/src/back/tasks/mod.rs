//! Reduces the Cilk constructs to one simple form, or to none.
//!
//! After [`simplify`] there is no `ParallelFor`, every child is one block that calls a function, and
//! every `Sync` can have something to wait for.

mod elide;
mod outline;
mod parallel_for;
mod promote;
mod scopes;
mod team;
mod tree;

pub use elide::elide;
pub use parallel_for::{HALVES, LOOP_NAME};
pub use promote::{promote_slots, promote_slots_up_to};
pub use scopes::{Scope, remove_idle_syncs, scopes, spawns};
pub use team::Team;
pub use tree::TaskTree;

use super::Options;
use crate::ir::Module;

pub fn simplify(module: &mut Module, options: Options, team: Option<Team>) {
    // Outlining appends functions, which may have tasks of their own.
    let mut next = 0;
    while next < module.functions.len() {
        outline::outline_tasks(module, next, options, team);
        remove_idle_syncs(&mut module.functions[next]);
        next += 1;
    }
}
