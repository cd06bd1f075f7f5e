//! One setup of a figure, tied to the engine and to a player.

use leptos::prelude::*;
use models::graph::Place;
use protocol::{Report, Setup};

use super::Surroundings;
use crate::editor::{Document, Editor};
use crate::engine::{self, Status};
use crate::experiment::{OpenSource, Simulation, marks_of, playback_of};
use crate::figures::{Focus, Playback};
use crate::tools::Tools;

#[derive(Clone, Copy)]
pub struct LivePane {
    pub label: StoredValue<String>,
    pub setup: RwSignal<Setup>,
    pub simulation: Simulation,
    pub playback: Playback,
    pub focus: Focus,
    pub tools: Tools,
}

impl LivePane {
    pub fn new(label: String, setup: Setup, surroundings: Surroundings) -> LivePane {
        let setup = RwSignal::new(setup);
        let current = Memo::new(move |_| setup.get());
        let simulation = Simulation::once(surroundings.is_awake, current);
        let tools = Tools::new(current, simulation);
        let other_order = tools.other_order;
        let drawing =
            Signal::derive(move || other_order.drawing().or_else(|| simulation.pictures.drawing()));
        let restore = move |()| match untrack(|| other_order.drawing()) {
            Some(_) => other_order.pictures.restore(),
            None => simulation.pictures.restore(),
        };
        let playback = playback_of(drawing, Callback::new(restore));
        other_order.steer(playback);
        simulation.pictures.supply_frames_to(playback);
        LivePane {
            label: StoredValue::new(label),
            setup,
            simulation,
            playback,
            focus: Focus::new(),
            tools,
        }
    }

    /// Reads the report of the last version that compiled.
    pub fn reported<T>(self, read: impl FnOnce(&Report) -> Option<T>) -> Option<T> {
        read(&self.simulation.pictures.last_good()?.report)
    }

    pub fn makespan(self) -> Option<u64> {
        let of_race = self.tools.other_order.drawing().map(|drawing| drawing.summary.makespan);
        of_race.or_else(|| self.simulation.pictures.with_drawing(|it| it.summary.makespan))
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
        let (tools, jump) = (self.tools, RwSignal::new(None));
        let (marks, bars) = (tools.add_marks(marks, source.file), tools.line_bars(source.file));
        let place_of = |line: Option<u32>| Some(Place { file: 0, line: line? });
        let on_cursor = Callback::new(move |line| {
            self.focus.hover_line(place_of(line).filter(|_| is_played.get_untracked()));
        });
        let on_point = Callback::new(move |line| tools.source_line.set(place_of(line)));
        Effect::new(move || jump.set(tools.destination.get().map(|place| (place.line, 1))));
        let (read_only, on_edit) = (on_edit.is_none(), on_edit.unwrap_or(Callback::new(|_| {})));
        view! { <Editor document marks jump on_edit on_cursor read_only bars on_point skips_preamble=true /> }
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
