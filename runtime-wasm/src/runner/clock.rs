//! One clock for all workers.

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[derive(Clone, Copy)]
pub struct RunClock {
    /// In milliseconds since 1970.
    started: f64,
}

impl RunClock {
    pub fn start() -> RunClock {
        RunClock { started: time_origin() + now() }
    }

    /// Since the start. Each worker's `now` counts from its own origin, and the two large numbers
    /// are subtracted first, so that no digits are lost.
    pub fn milliseconds(self) -> f64 {
        (time_origin() - self.started + now()).max(0.0)
    }

    pub fn nanoseconds(self) -> u64 {
        (self.milliseconds() * 1e6) as u64
    }
}

impl host::Clock for RunClock {
    fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds())
    }

    fn start_time(&self) -> Duration {
        Duration::from_secs_f64(self.started / 1e3)
    }
}

fn time_origin() -> f64 {
    TIME_ORIGIN.with(|origin| *origin)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(thread_local_v2, js_namespace = performance, js_name = timeOrigin)]
    static TIME_ORIGIN: f64;
}
