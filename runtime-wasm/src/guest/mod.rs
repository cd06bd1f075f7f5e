//! Compiled programs on the browser's WebAssembly API.

mod machine;
mod memory;
mod trap;

pub use machine::BrowserMachine;
pub use memory::GuestMemory;
pub use trap::{reserve_call_stack, trap_of};
