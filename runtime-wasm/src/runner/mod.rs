//! Runs programs on real workers.
//!
//! A coordinator and a pool of workers share one instance of the engine. The coordinator sets up a
//! [`pass::Pass`], each worker calls [`participant::work`], and the coordinator reads the result.

mod clock;
mod coordinator;
mod graph_run;
mod pace;
mod participant;
mod pass;
mod tracer;
mod warm_up;

pub use clock::RunClock;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = engineModule)]
pub fn engine_module() -> JsValue {
    wasm_bindgen::module()
}

#[wasm_bindgen(js_name = engineMemory)]
pub fn engine_memory() -> JsValue {
    wasm_bindgen::memory()
}
