//! The primitives that the protocols are made of. Under test they are the model checker's.

#[cfg(test)]
use shuttle as provider;
#[cfg(not(test))]
use std as provider;

pub use provider::hint::spin_loop;
pub use provider::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::SeqCst};
pub use provider::sync::{Condvar, Mutex};
