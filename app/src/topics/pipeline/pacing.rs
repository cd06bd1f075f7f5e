//! Keeps a long listing from holding the page up, by sharing its work out over turns.

use std::sync::Arc;

use js_sys::Date;
use leptos::prelude::*;
use models::knobs::Settings;
use models::pipeline::Study;

use crate::widgets::{next_turn, on_turn};

/// Every view of a shorter run is drawn at once.
const MANY_INSTRUCTIONS: usize = 48;
const MILLISECONDS_PER_TURN: f64 = 8.0;

/// Work that runs the listing many times.
pub struct Errand {
    settings: Settings,
    wanted: Memo<Settings>,
    resumed_at: f64,
}

/// Follows `study`, but takes a turn of its own for a long one.
pub fn staggered(study: Memo<Option<Arc<Study>>>) -> Memo<Option<Arc<Study>>> {
    let shown = RwSignal::new(study.get_untracked());
    let catch_up = move || {
        let latest = study.try_get_untracked()?;
        let is_behind = shown.try_with_untracked(|it| {
            it.as_ref().map(Arc::as_ptr) != latest.as_ref().map(Arc::as_ptr)
        })?;
        is_behind.then(|| shown.set(latest))
    };
    Effect::new(move || {
        match study.get().is_some_and(|it| it.timing.passages.len() > MANY_INSTRUCTIONS) {
            true => on_turn(Box::new(catch_up)),
            false => _ = catch_up(),
        }
    });
    Memo::new(move |_| shown.get())
}

impl Errand {
    /// A tracked read of the settings, which it also gives.
    pub fn new(wanted: Memo<Settings>) -> (Errand, Settings) {
        (Errand { settings: wanted.get(), wanted, resumed_at: Date::now() }, wanted.get())
    }

    /// Comes before each run. `None` once the settings have moved on.
    pub async fn pause(&mut self) -> Option<()> {
        if Date::now() - self.resumed_at > MILLISECONDS_PER_TURN {
            next_turn().await;
            self.resumed_at = Date::now();
        }
        self.wanted.try_with_untracked(|wanted| *wanted == self.settings)?.then_some(())
    }
}
