//! Long work on the page, a piece at a time. Each turn is a task of its own, and turns come in the
//! order asked, so the browser can paint and answer the reader in between.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures::channel::oneshot;
use leptos::prelude::*;

/// `action` answers `None` if it is no longer needed, and the turn then passes on.
pub fn on_turn(action: Action) {
    let was_idle = WAITING.with_borrow_mut(|waiting| {
        let was_idle = waiting.is_none();
        waiting.get_or_insert_default().push_back(action);
        was_idle
    });
    if was_idle {
        set_timeout(give_turn, Duration::ZERO);
    }
}

pub async fn next_turn() {
    let (call, called) = oneshot::channel();
    on_turn(Box::new(move || call.send(()).ok()));
    let _ = called.await;
}

/// Becomes true in its turn.
pub fn take_turn() -> Signal<bool> {
    let has_come = RwSignal::new(false);
    on_turn(Box::new(move || has_come.try_update(|it| *it = true)));
    has_come.into()
}

/// Nothing until its turn, and then `content`.
pub fn in_turn(content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    once(take_turn(), Box::new(content))
}

/// A list that may be long. The first `batch` rows come at once, and as many more in each turn.
pub fn in_batches(
    count: usize,
    batch: usize,
    row: Arc<dyn Fn(usize) -> AnyView + Send + Sync>,
) -> AnyView {
    let from = |start: usize| {
        let row = row.clone();
        let rows = move || (start..count.min(start + batch)).map(&*row).collect_view().into_any();
        if start == 0 { rows() } else { in_turn(rows) }
    };
    (0..count).step_by(batch).map(from).collect_view().into_any()
}

type Action = Box<dyn FnOnce() -> Option<()>>;

thread_local! {
    /// `None` while no timer is set.
    static WAITING: RefCell<Option<VecDeque<Action>>> = const { RefCell::new(None) };
}

/// One timer at a time, since a frame would have to wait for all that were set before it.
fn give_turn() {
    while let Some(action) = WAITING.with_borrow_mut(|waiting| waiting.as_mut()?.pop_front()) {
        if action().is_some() {
            return set_timeout(give_turn, Duration::ZERO);
        }
    }
    WAITING.set(None);
}

fn once(is_due: Signal<bool>, content: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
    (move || is_due.get().then(|| untrack(&content))).into_any()
}
