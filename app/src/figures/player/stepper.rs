//! A position that plays, pauses and steps. It knows nothing of what is at each step.

use leptos::prelude::*;
use protocol::step_at;

use super::pace::{SPEEDS, USUAL_SPEED, steps_per_second};

#[derive(Clone, Copy)]
pub struct Stepper {
    last: Signal<u32>,
    /// From 0 to 1. Unlike a position, it keeps its meaning when a slider changes the length.
    progress: RwSignal<f64>,
    playing: RwSignal<bool>,
    speed: RwSignal<usize>,
    /// Whether an animation frame is already booked.
    ticking: StoredValue<bool>,
    on_move: StoredValue<Option<Callback<()>>>,
}

impl Stepper {
    /// Its positions go from 0 to `last`.
    pub fn new(last: Signal<u32>) -> Stepper {
        Stepper {
            last,
            progress: RwSignal::new(0.0),
            playing: RwSignal::new(false),
            speed: RwSignal::new(USUAL_SPEED),
            ticking: StoredValue::new(false),
            on_move: StoredValue::new(None),
        }
    }

    /// Runs at once after each move to another step, where an effect would run later.
    pub(super) fn on_move(self, react: impl Fn() + Send + Sync + 'static) {
        self.on_move.set_value(Some(Callback::new(move |()| react())));
    }

    /// This and the other getters are tracked reads. It changes at every animation frame, so
    /// put it in a memo.
    pub fn position(self) -> u32 {
        step_at(self.progress(), self.last_position())
    }

    /// From 0 to 1. While playing it moves between steps too, for things that glide.
    pub fn progress(self) -> f64 {
        self.progress.get()
    }

    pub fn last_position(self) -> u32 {
        self.last.get()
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
        if self.ticking.try_update_value(|it| std::mem::replace(it, true)) == Some(false) {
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

    /// Pauses there. A position past the end is the end.
    pub fn go_to(self, position: u32) {
        self.pause();
        self.move_to(share(position, self.last.get_untracked()));
    }

    pub fn step(self, steps: i32) {
        self.go_to(untrack(|| self.position()).saturating_add_signed(steps));
    }

    /// Takes a position that is already on screen.
    pub(super) fn follow(self, position: u32, last_position: u32) {
        self.progress.set(share(position, last_position));
    }

    fn book_tick(self, last_tick: f64) {
        request_animation_frame(move || untrack(|| self.tick(last_tick)));
    }

    fn tick(self, last_tick: f64) {
        if self.playing.try_get() != Some(true) {
            self.ticking.try_set_value(false);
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
                self.announce_move();
            }
        }
        self.book_tick(this_tick);
    }

    fn move_to(self, progress: f64) {
        self.progress.set(progress);
        self.announce_move();
    }

    fn announce_move(self) {
        if let Some(react) = self.on_move.get_value() {
            react.run(());
        }
    }
}

fn share(position: u32, last_position: u32) -> f64 {
    (f64::from(position) / f64::from(last_position.max(1))).min(1.0)
}

fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}
