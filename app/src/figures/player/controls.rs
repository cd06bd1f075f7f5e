//! The player's buttons, scrub slider and speed.

use charts::number;
use leptos::prelude::*;

use super::Playback;
use super::commands::{Command, Target};
use super::pace::SPEEDS;
use crate::widgets::{Glyph, Icon};

#[component]
pub fn PlayerControls(playback: Playback) -> impl IntoView {
    controls(playback.into())
}

pub(super) fn controls(target: Target) -> AnyView {
    let stepper = target.stepper;
    let position = Memo::new(move |_| stepper.position());
    let last = Memo::new(move |_| stepper.last_position());
    let count = move || {
        let [position, last] = [position, last].map(|it| number::grouped(it.get().into()));
        format!("{position} of {last}")
    };
    let fill =
        move || format!("{}%", 100.0 * f64::from(position.get()) / f64::from(last.get().max(1)));
    let scrub = move |event| {
        stepper.go_to(event_target_value(&event).parse().unwrap_or(0));
    };
    let speed_option = move |(index, (_, label)): (usize, (f64, &'static str))| {
        view! { <option value=index prop:selected=move || stepper.speed() == index>{label}</option> }
    };
    let choose_speed = move |event| {
        if let Ok(speed) = event_target_value(&event).parse() {
            stepper.set_speed(speed);
        }
    };
    let play_label = Signal::derive(move || if stepper.is_playing() { "Pause" } else { "Play" });
    let play_glyph =
        Signal::derive(move || if stepper.is_playing() { Glyph::Pause } else { Glyph::Play });
    let button = move |command, label: &'static str, glyph: Glyph, class| {
        command_button(target, command, Signal::stored(label), glyph.into(), class)
    };

    view! {
        <div class="player-controls" role="group" aria-label="Player">
            <div class="player-buttons">
                {button(Command::Start, "Go to start", Glyph::ToStart, "quiet square")}
                {button(Command::StepBack, "Step back", Glyph::Back, "quiet square")}
                {command_button(target, Command::PlayOrPause, play_label, play_glyph, "primary")}
                {button(Command::Step, "Step", Glyph::Forward, "quiet square")}
                {button(Command::End, "Go to end", Glyph::ToEnd, "quiet square")}
                {target.playback.map(|_| button(Command::NextSteal, "Next steal", Glyph::Steal, "quiet next-steal"))}
            </div>
            <div class="player-scrub">
                <input
                    type="range"
                    min="0"
                    max=last
                    aria-label="Position"
                    aria-valuetext=count
                    style=("--fill", fill)
                    prop:value=move || scrub_value(position.get(), last.get())
                    on:input=scrub
                />
                <span
                    class="player-count"
                    aria-hidden="true"
                    style=("--digits", move || number::grouped(last.get().into()).len().to_string())
                >
                    {count}
                </span>
                <select aria-label="Speed" title="Speed (< and >)" on:change=choose_speed>
                    {SPEEDS.into_iter().enumerate().map(speed_option).collect_view()}
                </select>
            </div>
        </div>
    }
    .into_any()
}

/// Depends on `last` so that it is set again after `max`, to which the browser has clamped it.
fn scrub_value(position: u32, last: u32) -> String {
    position.min(last).to_string()
}

/// It is never `disabled`, which would drop the keyboard's focus at either end of the trace.
fn command_button(
    target: Target,
    command: Command,
    label: Signal<&'static str>,
    glyph: Signal<Glyph>,
    class: &'static str,
) -> AnyView {
    let is_possible = Memo::new(move |_| command.is_possible(target));
    let key = command.key().replace("ArrowLeft", "←").replace("ArrowRight", "→");
    view! {
        <button
            class=format!("button {class}")
            title=move || format!("{} ({key})", label.get())
            aria-keyshortcuts=command.key()
            aria-disabled=move || (!is_possible.get()).to_string()
            on:click=move |_| command.run(target)
        >
            <Icon glyph />
            <span class:visually-hidden=class.contains("square")>{move || label.get()}</span>
        </button>
    }
    .into_any()
}
