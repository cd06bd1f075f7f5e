//! The picture of something that changes: a setup, or the recording of a real run.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use models::layout::FoldId;
use protocol::{Channel, Drawing, Picture, Progress, Reply, Report, Request, Totals, View};

use super::{Unanswered, ask_for};
use crate::engine::{self, Asker};
use crate::figures::Playback;

pub struct Pictures<Source: Send + Sync + 'static> {
    pub opened_folds: RwSignal<Vec<FoldId>>,
    /// How far an analysis has come, if it has said.
    pub progress: Signal<Option<Progress>>,
    asker: Asker,
    source: Memo<Option<Arc<Source>>>,
    latest: RwSignal<Option<Arc<Pictured<Source>>>>,
    last_good: RwSignal<Option<Arc<Pictured<Source>>>>,
    failure: RwSignal<Option<Unanswered>>,
    /// The number of the newest request, until it is answered.
    awaited: StoredValue<Option<u64>>,
    is_slow: RwSignal<bool>,
    attempt: Trigger,
    player: StoredValue<Option<Playback>>,
    request: fn(&Source, View) -> Request,
}

/// A [`Picture`], and what it is a picture of.
pub struct Pictured<Source> {
    pub source: Arc<Source>,
    pub report: Report,
    pub totals: Option<Totals>,
    /// It always has its scene.
    pub drawing: Option<Arc<Drawing>>,
    pub notices: Vec<String>,
    opened_folds: Vec<FoldId>,
}

/// After this long without an answer, the reader is told, and offered a stop.
const PATIENCE: Duration = Duration::from_millis(400);

/// A player for `drawing`. `restore` is called when the engine turns out to have dropped it.
pub fn playback_of(drawing: Signal<Option<Arc<Drawing>>>, restore: Callback<()>) -> Playback {
    let asker = Asker::new();
    Playback::new(drawing, move |request| async move {
        let frame = ask_for(asker, Request::Frame(request), |reply| match reply {
            Reply::Frame(frame) => Some(*frame),
            _ => None,
        });
        let frame = frame.await;
        if frame == Err(Unanswered::Forgotten) {
            restore.try_run(());
        }
        frame.ok()
    })
}

impl<Source: PartialEq + Send + Sync + 'static> Pictures<Source> {
    pub fn new(source: Memo<Option<Arc<Source>>>, request: fn(&Source, View) -> Request) -> Self {
        let asker = Asker::new();
        let pictures = Pictures {
            progress: asker.progress(Channel::Picture),
            asker,
            opened_folds: RwSignal::new(Vec::new()),
            source,
            latest: RwSignal::new(None),
            last_good: RwSignal::new(None),
            failure: RwSignal::new(None),
            awaited: StoredValue::new(None),
            is_slow: RwSignal::new(false),
            attempt: Trigger::new(),
            player: StoredValue::new(None),
            request,
        };
        Effect::new(move |previous: Option<u64>| {
            let number = previous.map_or(0, |previous| previous + 1);
            engine::generation().track();
            pictures.attempt.track();
            let opened_folds = pictures.opened_folds.get();
            pictures.failure.set(None);
            match source.get() {
                Some(source) => spawn_local(pictures.follow(number, source, opened_folds)),
                None => {
                    asker.stop();
                    pictures.last_good.set(None);
                }
            }
            number
        });
        pictures
    }

    /// Has each picture come with the frame that `playback` will need.
    pub fn supply_frames_to(self, playback: Playback) {
        self.player.set_value(Some(playback));
    }

    pub fn latest(self) -> Option<Arc<Pictured<Source>>> {
        self.latest.get()
    }

    /// The newest picture of a program that compiled.
    pub fn last_good(self) -> Option<Arc<Pictured<Source>>> {
        self.last_good.get()
    }

    pub fn drawing(self) -> Option<Arc<Drawing>> {
        self.last_good()?.drawing.clone()
    }

    pub fn with_drawing<T>(self, read: impl FnOnce(&Drawing) -> T) -> Option<T> {
        self.drawing().as_deref().map(read)
    }

    /// Whether the newest picture is of the source as it now stands.
    pub fn is_current(self) -> bool {
        self.latest().is_some_and(|latest| self.source.read().as_ref() == Some(&latest.source))
    }

    /// Why the source as it now stands has no picture.
    pub fn failure(self) -> Option<Unanswered> {
        self.failure.get()
    }

    /// Whether the reader has been waiting for the picture.
    pub fn is_slow(self) -> bool {
        self.is_slow.get()
    }

    /// A quick analysis is left to finish.
    pub fn stop_if_slow(self) {
        if self.is_slow.get_untracked() {
            self.asker.stop();
        }
    }

    pub fn retry(self) {
        self.attempt.notify();
    }

    pub fn close_folds(self) {
        self.opened_folds.maybe_update(|folds| !std::mem::take(folds).is_empty());
    }

    /// Has the engine draw the last good picture again, so that it can give its frames.
    pub fn restore(self) {
        let Some(good) = self.last_good.get_untracked() else { return };
        // A picture on its way will take its place, and this request would cancel that one.
        if !untrack(|| self.is_current()) {
            return;
        }
        spawn_local(async move {
            if let Ok(restored) = self.fetch(good.source.clone(), good.opened_folds.clone()).await {
                self.last_good.try_set(Some(restored));
            }
        });
    }

    async fn follow(self, number: u64, source: Arc<Source>, opened_folds: Vec<FoldId>) {
        self.awaited.try_set_value(Some(number));
        let is_newest = move || self.awaited.try_get_value() == Some(Some(number));
        set_timeout(move || _ = is_newest().then(|| self.is_slow.set(true)), PATIENCE);
        let answer = self.fetch(source, opened_folds).await;
        let is_newest = is_newest();
        if is_newest {
            self.awaited.set_value(None);
            self.is_slow.set(false);
        }
        match answer {
            Ok(pictured) => {
                if pictured.totals.is_some() {
                    self.last_good.try_set(Some(pictured.clone()));
                }
                self.latest.try_set(Some(pictured));
            }
            Err(Unanswered::Superseded) => {}
            Err(failure) if is_newest => self.failure.set(Some(failure)),
            Err(_) => {}
        }
    }

    async fn fetch(
        self,
        source: Arc<Source>,
        opened_folds: Vec<FoldId>,
    ) -> Result<Arc<Pictured<Source>>, Unanswered> {
        let known = self.last_good.try_get_untracked().ok_or(Unanswered::Superseded)?;
        let known = known.and_then(|known| known.drawing.clone());
        let known_scene = known.as_ref().map(|drawing| drawing.scene_id);
        let frame_at = self.player.get_value().map(|player| untrack(|| player.progress()));
        let view = View { opened: opened_folds.clone(), known_scene, frame_at };
        let request = (self.request)(&source, view);
        let picture = ask_for(self.asker, request, |reply| match reply {
            Reply::Picture(picture) | Reply::Measured(picture) | Reply::OtherOrder(picture) => {
                Some(*picture)
            }
            _ => None,
        });
        let Picture { report, totals, drawing, notices } = picture.await?;
        let drawing = drawing.map(|mut drawing| {
            drawing.scene = drawing.scene.or_else(|| known?.scene.clone());
            Arc::new(drawing)
        });
        Ok(Arc::new(Pictured { source, report, totals, drawing, notices, opened_folds }))
    }
}

impl<Source: Send + Sync> Clone for Pictures<Source> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Source: Send + Sync> Copy for Pictures<Source> {}
