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
use protocol::{Drawing, FrameRequest, PictureId, Position, step_at};

use super::pace::{SPEEDS, USUAL_SPEED, steps_per_second};

#[derive(Clone, Copy)]
pub struct Playback {
    /// The newest drawing. It is shown once its first frame has come.
    latest: Signal<Option<Arc<Drawing>>>,
    /// From 0 to 1. Unlike a position, it keeps its meaning when a slider changes the trace.
    progress: RwSignal<f64>,
    playing: RwSignal<bool>,
    speed: RwSignal<usize>,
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
    /// Whether an animation frame is already booked.
    ticking: bool,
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
        let requests = Requests { fetch, wanted: None, in_flight: false, ticking: false };
        let playback = Self {
            latest: drawing.into(),
            progress: RwSignal::new(0.0),
            playing: RwSignal::new(false),
            speed: RwSignal::new(USUAL_SPEED),
            scene: RwSignal::new(None),
            drawing: RwSignal::new(None),
            frame: RwSignal::new(None),
            requests: StoredValue::new_local(requests),
        };
        Effect::new(move || match playback.latest.get() {
            Some(drawing) => untrack(|| playback.take_up(drawing)),
            None => playback.show_nothing(),
        });
        playback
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
        step_at(self.progress(), self.last_position())
    }

    /// The same as a share of the trace, from 0 to 1.
    pub fn progress(self) -> f64 {
        self.progress.get()
    }

    pub fn last_position(self) -> u32 {
        self.latest.read().as_ref().map_or(0, |drawing| drawing.summary.last_position)
    }

    pub fn is_playing(self) -> bool {
        self.playing.get()
    }

    /// Whether steps pass too quickly for anything to glide.
    pub fn is_hurried(self) -> bool {
        self.is_playing() && steps_per_second(self.last_position(), self.speed()) > 8.0
    }

    /// Indexes [`SPEEDS`].
    pub fn speed(self) -> usize {
        self.speed.get()
    }

    pub fn set_speed(self, speed: usize) {
        self.speed.set(speed.min(SPEEDS.len() - 1));
    }

    /// Starts again from the beginning if it is at the end.
    pub fn play(self) {
        if untrack(|| self.position() > 0 && self.position() >= self.last_position()) {
            self.move_to(0.0);
        }
        self.playing.set(true);
        if self.requests.try_update_value(|it| std::mem::replace(&mut it.ticking, true))
            == Some(false)
        {
            self.book_tick(now());
        }
    }

    pub fn pause(self) {
        if self.playing.get_untracked() {
            self.playing.set(false);
        }
    }

    pub fn toggle(self) {
        if self.playing.get_untracked() { self.pause() } else { self.play() }
    }

    /// Pauses there. To put two players on one clock, send one to the time of each of the other's frames.
    pub fn seek(self, seek: Position) {
        self.pause();
        match (seek, untrack(|| self.last_position())) {
            (Position::Step(position), last @ 1..) => self.move_to(share(position, last)),
            _ => self.want(Wanted::Other(seek)),
        }
    }

    pub fn step(self, steps: i32) {
        self.seek(Position::Step(untrack(|| self.position()).saturating_add_signed(steps)));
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

    fn book_tick(self, last_tick: f64) {
        request_animation_frame(move || untrack(|| self.tick(last_tick)));
    }

    fn tick(self, last_tick: f64) {
        if self.playing.try_get() != Some(true) {
            self.requests.try_update_value(|requests| requests.ticking = false);
            return;
        }
        let (steps, before, this_tick) = (self.last_position(), self.position(), now());
        // A hidden tab gets no ticks, and should not leap ahead when it returns.
        let seconds = ((this_tick - last_tick) / 1000.0).min(0.25);
        if steps > 0 {
            let gain = seconds * steps_per_second(steps, self.speed()) / f64::from(steps);
            self.progress.update(|progress| *progress += gain);
            if self.position() >= steps {
                self.pause();
                self.move_to(1.0);
            } else if self.position() != before {
                self.want(Wanted::Progress);
            }
        }
        self.book_tick(this_tick);
    }

    fn move_to(self, progress: f64) {
        self.progress.set(progress);
        self.want(Wanted::Progress);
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
            self.progress.set(share(frame.position, frame.last_position));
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

fn share(position: u32, last_position: u32) -> f64 {
    (f64::from(position) / f64::from(last_position.max(1))).min(1.0)
}

fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}
