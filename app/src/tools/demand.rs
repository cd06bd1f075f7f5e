//! Counts the views that need an analysis, so that none runs unseen.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Demand(RwSignal<u32>);

impl Demand {
    pub fn new() -> Demand {
        Demand(RwSignal::new(0))
    }

    /// It lasts until the calling component leaves the page.
    pub fn hold(self) {
        self.0.update(|views| *views += 1);
        on_cleanup(move || _ = self.0.try_update(|views| *views -= 1));
    }

    /// A tracked read.
    pub fn is_held(self) -> bool {
        self.0.get() > 0
    }
}
