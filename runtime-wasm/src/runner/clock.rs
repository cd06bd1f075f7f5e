//! One clock for all workers.

use std::time::Duration;

use wasm_bindgen::prelude::*;

/// Shorter waits spin, since a sleep overshoots by about this much.
const SHORTEST_SLEEP_MILLISECONDS: f64 = 0.15;
/// A waiting worker notices a stop this often.
const LONGEST_SLEEP_MILLISECONDS: f64 = 10.0;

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

    pub fn wait(self, milliseconds: f64, is_over: impl Fn() -> bool) {
        let deadline = self.milliseconds() + milliseconds;
        loop {
            let left = deadline - self.milliseconds();
            if left <= 0.0 || is_over() {
                return;
            }
            if left > SHORTEST_SLEEP_MILLISECONDS {
                let seconds = left.min(LONGEST_SLEEP_MILLISECONDS) / 1e3;
                std::thread::sleep(Duration::from_secs_f64(seconds));
            }
        }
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
