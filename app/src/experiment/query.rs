//! An answer from the engine that keeps up with a changing request.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::{Channel, Progress, Reply, Request};

use super::{Unanswered, ask_for};
use crate::engine::{self, Asker};

pub struct Query<T> {
    /// `None` unless the answer is slow in coming.
    pub progress: Signal<Option<Progress>>,
    asker: Asker,
    wanted: Memo<Option<Request>>,
    answered: RwSignal<Option<Answered<T>>>,
    attempt: Trigger,
}

struct Answered<T> {
    request: Request,
    answer: Result<Arc<T>, Unanswered>,
}

impl<T: Send + Sync + 'static> Query<T> {
    /// Asks whenever `request` gives a new one, and gives up when it gives `None`.
    pub fn new(
        channel: Channel,
        request: impl Fn() -> Option<Request> + Send + Sync + 'static,
        pick: fn(Reply) -> Option<T>,
    ) -> Query<T> {
        let wanted = Memo::new(move |_| request());
        let asker = Asker::new();
        let (answered, progress) = (RwSignal::new(None), asker.progress(channel));
        let query = Query { progress, asker, wanted, answered, attempt: Trigger::new() };
        Effect::new(move || {
            engine::generation().track();
            query.attempt.track();
            let Some(request) = wanted.get() else { return asker.stop() };
            spawn_local(async move {
                let answer = ask_for(asker, request.clone(), pick).await.map(Arc::new);
                let is_wanted = wanted.try_with_untracked(|it| it.as_ref() == Some(&request));
                let superseded = matches!(answer, Err(Unanswered::Superseded));
                if answer.is_ok() || (is_wanted == Some(true) && !superseded) {
                    query.answered.try_set(Some(Answered { request, answer }));
                }
            });
        });
        query
    }

    /// The newest answer, even if the request has moved on. Charts keep it up during a drag.
    pub fn latest(self) -> Option<Arc<T>> {
        self.answered.read().as_ref()?.answer.clone().ok()
    }

    /// The request that [`Query::latest`] answers.
    pub fn latest_request(self) -> Option<Request> {
        Some(self.answered.read().as_ref()?.request.clone())
    }

    /// The answer to the request as it now stands.
    pub fn current(self) -> Option<Arc<T>> {
        self.outcome()?.ok()
    }

    pub fn failure(self) -> Option<Unanswered> {
        self.outcome()?.err()
    }

    pub fn is_pending(self) -> bool {
        self.wanted.read().is_some() && self.outcome().is_none()
    }

    /// Whether the answer is awaited, and has taken long enough to report its progress.
    pub fn is_slow(self) -> bool {
        self.is_pending() && self.progress.read().is_some()
    }

    pub fn stop(self) {
        self.asker.stop();
    }

    pub fn retry(self) {
        self.answered.set(None);
        self.attempt.notify();
    }

    fn outcome(self) -> Option<Result<Arc<T>, Unanswered>> {
        let answered = self.answered.read();
        let answered = answered.as_ref()?;
        (self.wanted.read().as_ref() == Some(&answered.request)).then(|| answered.answer.clone())
    }
}

impl<T> Clone for Query<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Query<T> {}
