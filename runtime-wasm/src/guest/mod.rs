//! Compiled programs on the browser's WebAssembly API.

mod instance;
mod machine;
mod memory;
mod trap;

pub use instance::Instance;
pub use machine::BrowserMachine;
pub use memory::GuestMemory;
pub use trap::{reserve_call_stack, trap_of};
