//! Runs serial and instrumented programs on the calling worker.

use std::cell::Cell;
use std::ptr;

use compiler::abi::{HALT, Image};
use host::{Host, Machine, Memory, Observer, Outcome, Start};
use js_sys::{Uint8Array, WebAssembly};
use wasm_bindgen::JsValue;

use super::{GuestMemory, Instance, reserve_call_stack, trap_of};

#[derive(Default)]
pub struct BrowserMachine {
    /// The last run's memory. Browsers are slow to collect a discarded one.
    spare_memory: Option<GuestMemory>,
}

impl Machine for BrowserMachine {
    fn run(&mut self, image: &Image, host: &Host, observer: &mut dyn Observer) -> Outcome {
        let mut memory = match self.zeroed_memory() {
            Ok(memory) => memory,
            Err(exception) => return Outcome::Fault(trap_of(&exception).into()),
        };
        let outcome = match host.prepare(&mut memory) {
            Ok(start) => {
                let result = execute(image, start, Run { host, observer, memory: &mut memory });
                host.finish(result.map_err(|thrown| trap_of(&thrown)))
            }
            Err(fault) => Outcome::Fault(fault),
        };
        // A memory cannot shrink, and small programs should not pay to zero a large one.
        if memory.size() <= 2 * u64::from(host.used_extent()) {
            self.spare_memory = Some(memory);
        }
        outcome
    }
}

impl BrowserMachine {
    fn zeroed_memory(&mut self) -> Result<GuestMemory, JsValue> {
        let mut memory = self.spare_memory.take().map_or_else(GuestMemory::empty, Ok)?;
        memory.zero_up_to(u32::MAX);
        Ok(memory)
    }
}

struct Run<'run> {
    host: &'run Host,
    observer: &'run mut dyn Observer,
    memory: &'run mut GuestMemory,
}

thread_local! {
    /// The [`Run`] that `execute` is in, or null.
    static CURRENT: Cell<*mut ()> = const { Cell::new(ptr::null_mut()) };
}

fn execute(image: &Image, start: Start, mut run: Run) -> Result<i32, JsValue> {
    let module = WebAssembly::Module::new(&Uint8Array::from(&image.wasm[..]))?;
    let instance = Instance::new(&module, run.memory, &[("call", "machine_call")])?;
    CURRENT.set((&raw mut run).cast());
    let status = start.run(image.flavour, |name, arguments| instance.call(name, arguments));
    CURRENT.set(ptr::null_mut());
    status
}

#[unsafe(no_mangle)]
extern "C" fn machine_call(service: i32, a: i64, b: i64, c: i64, d: i64) -> i64 {
    reserve_call_stack();
    // SAFETY: `execute` keeps the run alive and untouched while this points to it, and no service
    // calls back into the program.
    let run = unsafe { CURRENT.get().cast::<Run>().as_mut() };
    run.map_or(HALT, |run| run.host.call(run.memory, run.observer, service, [a, b, c, d]))
}
