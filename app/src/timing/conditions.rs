//! What the browser lets on about the conditions of a run.

use std::cell::Cell;

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;

use crate::engine::runner;

#[derive(Clone, Copy)]
pub struct Conditions {
    pub cores: u32,
    /// The smallest step of the clock.
    pub tick_milliseconds: f64,
}

/// Notices a tab that is hidden, even if it comes back before anyone asks.
pub struct HiddenWatch {
    changes: u32,
}

/// Ends the search for a step of a clock that stands still.
const MOST_CLOCK_READINGS: u32 = 2_000_000;

thread_local! {
    static VISIBILITY_CHANGES: Cell<u32> = count_visibility_changes();
    static CLOCK_TICK: f64 = clock_tick();
}

impl Conditions {
    pub fn here() -> Conditions {
        Conditions { cores: runner::core_count(), tick_milliseconds: CLOCK_TICK.with(|tick| *tick) }
    }
}

impl HiddenWatch {
    pub fn start() -> HiddenWatch {
        HiddenWatch { changes: VISIBILITY_CHANGES.get() }
    }

    pub fn was_hidden(&self) -> bool {
        document().hidden() || VISIBILITY_CHANGES.get() != self.changes
    }
}

fn count_visibility_changes() -> Cell<u32> {
    let count = || VISIBILITY_CHANGES.set(VISIBILITY_CHANGES.get() + 1);
    let listener = Closure::<dyn Fn()>::new(count).into_js_value();
    _ = document().add_event_listener_with_callback("visibilitychange", listener.unchecked_ref());
    Cell::new(0)
}

/// The least of a few steps, since the page can be interrupted between two readings.
fn clock_tick() -> f64 {
    let Some(clock) = window().performance() else { return 0.0 };
    let step = |_| {
        let start = clock.now();
        (0..MOST_CLOCK_READINGS).map(|_| clock.now() - start).find(|&step| step > 0.0)
    };
    (0..3).filter_map(step).reduce(f64::min).unwrap_or(0.0)
}
