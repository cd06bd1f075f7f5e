//! Where a player is in its trace, and the frame for that place.
//!
//! Frames come from the engine, one request at a time. Moves made meanwhile only change where the
//! next request points, so a slow engine skips frames and never builds a queue.

use std::rc::Rc;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use models::WorkerId;
use models::graph::Lines;
use models::layout::Scene;
use models::player::Frame;
use protocol::{Drawing, FrameRequest, PictureId, Position};

use super::Stepper;

#[derive(Clone, Copy)]
pub struct Playback {
    /// The newest drawing. It is shown once its first frame has come.
    latest: Signal<Option<Arc<Drawing>>>,
    pub(super) stepper: Stepper,
    // These three change together, so a figure never sees a frame of another scene.
    scene: RwSignal<Option<Arc<Scene>>>,
    drawing: RwSignal<Option<Arc<Drawing>>>,
    frame: RwSignal<Option<Arc<Frame>>>,
    requests: StoredValue<Requests, LocalStorage>,
}

struct Requests {
    fetch: Rc<dyn Fn(FrameRequest) -> LocalBoxFuture<'static, Option<Frame>>>,
    /// The latest move that has not been asked for yet.
    wanted: Option<Wanted>,
    in_flight: bool,
}

#[derive(Clone, Copy)]
enum Wanted {
    /// The step that `progress` names when the request goes out.
    Progress,
    /// A place whose step only the engine knows, or one asked for before there was a drawing.
    Other(Position),
}

impl Playback {
    /// The drawing must have its scene. `fetch` asks the engine, and gives `None` on failure.
    pub fn new<Reply: Future<Output = Option<Frame>> + 'static>(
        drawing: impl Into<Signal<Option<Arc<Drawing>>>>,
        fetch: impl Fn(FrameRequest) -> Reply + 'static,
    ) -> Self {
        let fetch = Rc::new(move |request| fetch(request).boxed_local());
        let requests = Requests { fetch, wanted: None, in_flight: false };
        let latest: Signal<Option<Arc<Drawing>>> = drawing.into();
        let last = move || latest.read().as_ref().map_or(0, |it| it.summary.last_position);
        let playback = Self {
            latest,
            stepper: Stepper::new(Signal::derive(last)),
            scene: RwSignal::new(None),
            drawing: RwSignal::new(None),
            frame: RwSignal::new(None),
            requests: StoredValue::new_local(requests),
        };
        playback.stepper.on_move(move || playback.want(Wanted::Progress));
        Effect::new(move || match playback.latest.get() {
            Some(drawing) => untrack(|| playback.take_up(drawing)),
            None => playback.show_nothing(),
        });
        playback
    }

    pub fn stepper(self) -> Stepper {
        self.stepper
    }

    pub fn scene(self) -> Signal<Option<Arc<Scene>>> {
        self.scene.into()
    }

    pub fn drawing(self) -> Signal<Option<Arc<Drawing>>> {
        self.drawing.into()
    }

    pub fn frame(self) -> Signal<Option<Arc<Frame>>> {
        self.frame.into()
    }

    pub fn picture(self) -> Signal<Option<PictureId>> {
        Signal::derive(move || self.drawing.get().map(|drawing| drawing.id))
    }

    /// The lines that each busy worker runs. This and the other getters are tracked reads.
    pub fn running_lines(self) -> Vec<(WorkerId, Lines)> {
        let Some(frame) = self.frame.get() else { return Vec::new() };
        let workers = (0..).zip(&frame.workers);
        workers.filter_map(|(id, worker)| Some((id, worker.running.as_ref()?.lines?))).collect()
    }

    /// Where the player has been sent. The frame may be a moment behind.
    pub fn position(self) -> u32 {
        self.stepper.position()
    }

    /// The same as a share of the trace, from 0 to 1.
    pub fn progress(self) -> f64 {
        self.stepper.progress()
    }

    pub fn last_position(self) -> u32 {
        self.stepper.last_position()
    }

    pub fn is_playing(self) -> bool {
        self.stepper.is_playing()
    }

    pub fn is_hurried(self) -> bool {
        self.stepper.is_hurried()
    }

    pub fn play(self) {
        self.stepper.play();
    }

    pub fn pause(self) {
        self.stepper.pause();
    }

    /// Pauses there. To put two players on one clock, send one to the time of each of the other's frames.
    pub fn seek(self, seek: Position) {
        self.pause();
        match (seek, untrack(|| self.last_position())) {
            (Position::Step(position), 1..) => self.stepper.go_to(position),
            _ => self.want(Wanted::Other(seek)),
        }
    }

    /// Shows a new drawing at once if it brought the right frame, and otherwise asks for that.
    fn take_up(self, drawing: Arc<Drawing>) {
        let (wanted, in_flight) = self.requests.with_value(|it| (it.wanted, it.in_flight));
        // The answer to a request in flight would come later, and put the old drawing back.
        let is_settled = wanted.is_none() && !in_flight;
        match drawing.frame.clone() {
            Some(frame) if is_settled && frame.position == self.position() => {
                self.show(drawing, frame)
            }
            _ => self.want(wanted.unwrap_or(Wanted::Progress)),
        }
    }

    fn want(self, wanted: Wanted) {
        let was_in_flight = self.requests.try_update_value(|requests| {
            requests.wanted = Some(wanted);
            std::mem::replace(&mut requests.in_flight, true)
        });
        if was_in_flight == Some(false) {
            spawn_local(async move {
                while self.fetch_wanted().await.is_some() {}
                self.requests.try_update_value(|requests| requests.in_flight = false);
            });
        }
    }

    /// `None` when nothing more is wanted, or the player has left the page.
    async fn fetch_wanted(self) -> Option<()> {
        let drawing = self.latest.try_get_untracked()??;
        let wanted = self.requests.try_update_value(|requests| requests.wanted.take())??;
        let at = match wanted {
            Wanted::Progress => Position::Step(untrack(|| self.position())),
            Wanted::Other(position) => position,
        };
        let fetch = self.requests.with_value(|requests| requests.fetch.clone());
        let Some(frame) = fetch(FrameRequest { picture: drawing.id, at }).await else {
            return Some(());
        };
        let later = self.requests.try_with_value(|requests| requests.wanted)?;
        if matches!(wanted, Wanted::Other(_)) && !matches!(later, Some(Wanted::Progress)) {
            self.stepper.follow(frame.position, frame.last_position);
        }
        if self.latest.try_with_untracked(Option::is_some)? {
            self.show(drawing, Arc::new(frame));
        }
        Some(())
    }

    fn show(self, drawing: Arc<Drawing>, frame: Arc<Frame>) {
        let shown = self.drawing.get_untracked();
        if shown.as_ref().is_none_or(|shown| shown.scene_id != drawing.scene_id) {
            self.scene.set(drawing.scene.clone());
        }
        if shown.is_none_or(|shown| !Arc::ptr_eq(&shown, &drawing)) {
            self.drawing.set(Some(drawing));
        }
        self.frame.set(Some(frame));
    }

    fn show_nothing(self) {
        self.scene.set(None);
        self.drawing.set(None);
        self.frame.set(None);
    }
}
