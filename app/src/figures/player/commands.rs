//! What a reader can ask of a player, by button or by key.

use leptos::prelude::*;
use protocol::Position;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::{Playback, Stepper};
use crate::widgets::is_modified;

/// What the commands act on. Only a trace's player has steals to go to.
#[derive(Clone, Copy)]
pub struct Target {
    pub stepper: Stepper,
    pub playback: Option<Playback>,
}

impl Target {
    /// Does what the key asks, if it is one of the player's.
    pub fn obey_key(self, event: &KeyboardEvent) {
        if let Some(command) = Command::for_key(event) {
            event.prevent_default();
            command.run(self);
        }
    }
}

impl From<Playback> for Target {
    fn from(playback: Playback) -> Target {
        Target { stepper: playback.stepper, playback: Some(playback) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Start,
    StepBack,
    PlayOrPause,
    Step,
    PreviousSteal,
    NextSteal,
    End,
    Slower,
    Faster,
}

impl Command {
    /// The command for a key, unless the key belongs to what has the keyboard's focus.
    pub fn for_key(event: &KeyboardEvent) -> Option<Self> {
        if is_modified(event) || event.default_prevented() || event.is_composing() {
            return None;
        }
        let is_in = |selector: &str| {
            let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
            target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
        };
        if is_in("input:not([type=range]), textarea, select, [contenteditable], dialog") {
            return None;
        }
        let key = event.key();
        let owns_arrows = || is_in("input, [role=region][tabindex], pre[tabindex]");
        Some(match key.as_str() {
            " " if !is_in("button, summary, [role=region][tabindex]") => Self::PlayOrPause,
            "ArrowLeft" if !owns_arrows() => Self::StepBack,
            "ArrowRight" if !owns_arrows() => Self::Step,
            "Home" if !owns_arrows() => Self::Start,
            "End" if !owns_arrows() => Self::End,
            "s" | "S" if event.shift_key() => Self::PreviousSteal,
            "s" | "S" => Self::NextSteal,
            "<" => Self::Slower,
            ">" => Self::Faster,
            _ => return None,
        })
    }

    /// In the notation of `aria-keyshortcuts`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Start => "Home",
            Self::StepBack => "ArrowLeft",
            Self::PlayOrPause => "Space",
            Self::Step => "ArrowRight",
            Self::PreviousSteal => "Shift+S",
            Self::NextSteal => "S",
            Self::End => "End",
            Self::Slower => "<",
            Self::Faster => ">",
        }
    }

    /// A tracked read.
    pub fn is_possible(self, Target { stepper, playback }: Target) -> bool {
        match self {
            Self::Start | Self::StepBack => stepper.position() > 0,
            Self::Step | Self::End => stepper.position() < stepper.last_position(),
            Self::PreviousSteal | Self::NextSteal => {
                playback.and_then(|it| self.steal(it)).is_some()
            }
            Self::PlayOrPause | Self::Slower | Self::Faster => stepper.last_position() > 0,
        }
    }

    pub fn run(self, Target { stepper, playback }: Target) {
        untrack(|| match self {
            Self::Start => stepper.go_to(0),
            Self::StepBack => stepper.step(-1),
            Self::PlayOrPause => stepper.toggle(),
            Self::Step => stepper.step(1),
            Self::End => stepper.go_to(u32::MAX),
            Self::Slower => stepper.set_speed(stepper.speed().saturating_sub(1)),
            Self::Faster => stepper.set_speed(stepper.speed() + 1),
            Self::PreviousSteal | Self::NextSteal => {
                if let Some(playback) = playback
                    && let Some(position) = self.steal(playback)
                {
                    playback.seek(position);
                }
            }
        });
    }

    /// After the last steal, the next is the first.
    fn steal(self, playback: Playback) -> Option<Position> {
        let frame = playback.frame().get()?;
        if self == Self::PreviousSteal {
            return frame.previous_steal.map(Position::Step);
        }
        let first = (frame.steals_so_far > 0).then_some(Position::NextSteal(0));
        frame.next_steal.map(Position::Step).or(first)
    }
}
