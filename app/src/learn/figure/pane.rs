//! One setup of a figure, tied to the engine and to a player.

use leptos::prelude::*;
use protocol::{Report, Setup};

use super::Surroundings;
use crate::editor::{Document, Editor};
use crate::engine::{self, Status};
use crate::experiment::{OpenSource, Simulation, marks_of, playback_of};
use crate::figures::{Focus, Playback};

#[derive(Clone, Copy)]
pub struct LivePane {
    pub label: StoredValue<String>,
    pub setup: RwSignal<Setup>,
    pub simulation: Simulation,
    pub playback: Playback,
    pub focus: Focus,
}

impl LivePane {
    pub fn new(label: String, setup: Setup, surroundings: Surroundings) -> LivePane {
        let setup = RwSignal::new(setup);
        let simulation = Simulation::once(surroundings.is_awake, Memo::new(move |_| setup.get()));
        let drawing = Signal::derive(move || simulation.pictures.drawing());
        let playback = playback_of(drawing, Callback::new(move |()| simulation.pictures.restore()));
        simulation.pictures.supply_frames_to(playback);
        LivePane {
            label: StoredValue::new(label),
            setup,
            simulation,
            playback,
            focus: Focus::new(),
        }
    }

    /// Reads the report of the last version that compiled.
    pub fn reported<T>(self, read: impl FnOnce(&Report) -> Option<T>) -> Option<T> {
        read(&self.simulation.pictures.last_good()?.report)
    }

    pub fn makespan(self) -> Option<u64> {
        self.simulation.pictures.with_drawing(|drawing| drawing.summary.makespan)
    }

    /// The program's text, marked as it runs. Without `on_edit` it can only be read.
    pub fn editor(self, on_edit: Option<Callback<String>>) -> AnyView {
        let program = Memo::new(move |_| self.setup.read().program().cloned().unwrap_or_default());
        let document = Memo::new(move |_| {
            let text = program.read().files.first().map(|file| file.text.clone());
            Document { key: String::new(), text: text.unwrap_or_default() }
        });
        let is_played = Memo::new(move |_| {
            let played = self.simulation.pictures.last_good();
            played.is_some_and(|it| {
                it.source.program().map(|it| &it.files) == Some(&program.read().files)
            })
        });
        let source = OpenSource { program, file: Memo::new(|_| 0), is_played };
        let marks = marks_of(source, self.simulation, self.playback, self.focus);
        let on_cursor = Callback::new(move |line: Option<u32>| {
            self.focus.hover_line(line.filter(|_| is_played.get_untracked()));
        });
        let (read_only, on_edit) = (on_edit.is_none(), on_edit.unwrap_or(Callback::new(|_| {})));
        view! { <Editor document marks jump=RwSignal::new(None) on_edit on_cursor read_only skips_preamble=true /> }
            .into_any()
    }

    /// Laid over the pane: that it is still being worked out, or why it has no picture.
    pub fn status(self) -> AnyView {
        let pictures = self.simulation.pictures;
        let problem = Memo::new(move |_| match (pictures.failure(), pictures.last_good()) {
            (Some(failure), _) => Some(failure.reason()),
            (None, Some(good)) if good.drawing.is_none() => Some(good.notices.join(" ")),
            _ => None,
        });
        let is_slow = move || pictures.is_slow();
        let is_busy =
            move || problem.read().is_none() && (pictures.latest().is_none() || is_slow());
        let retry = move |_| match engine::status().get_untracked() {
            Status::Failed(_) => engine::restart(),
            _ => pictures.retry(),
        };
        view! {
            <div class="notice pane-status busy" hidden=move || !is_busy()>
                <span class="spinner" />
                <p>"Working it out…"</p>
                <button type="button" class="button small" hidden=move || !is_slow() on:click=move |_| pictures.stop_if_slow()>
                    "Stop"
                </button>
            </div>
            <div class="notice warning pane-status" hidden=move || problem.read().is_none()>
                <p>{problem}</p>
                <button type="button" class="button small" hidden=move || pictures.failure().is_none() on:click=retry>
                    "Try again"
                </button>
            </div>
        }
        .into_any()
    }
}
