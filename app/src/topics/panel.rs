//! What a lab is given to draw: its state, and whether it is a whole page or a figure.

use std::sync::Arc;

use leptos::prelude::*;
use models::knobs::{Knob, Settings};
use models::topics::Topic;
use protocol::course::TopicFigure;
use protocol::{Setup, TopicState};

use super::controls;
use crate::figures::Stepper;
use crate::learn::Surroundings;
use crate::theme::prefers_reduced_motion;

#[derive(Clone, Copy)]
pub struct Panel {
    pub topic: &'static Topic,
    pub settings: RwSignal<Settings>,
    /// For a lab that studies a program: a chapter's, or the one that the Lab sent.
    pub setup: RwSignal<Option<Setup>>,
    /// In a chapter, put each view in `surroundings.cell`, so that it waits until it is near.
    pub surroundings: Surroundings,
    /// Fires when Reset replaces the whole state.
    pub restored: Trigger,
    /// `None` on the lab's own page.
    pub(super) figure: StoredValue<Option<TopicFigure>>,
    pub(super) plays_by_itself: bool,
    /// The step that the page's link names.
    pub(super) linked_step: Option<u32>,
    /// What a link's step and a presenter's keys refer to. Some labs have none.
    pub(super) player: RwSignal<Option<Stepper>>,
    ignored: RwSignal<Vec<Ignored>>,
}

/// A knob's name, and why it has no effect just now.
type Ignored = (&'static str, Signal<Option<String>>);

impl Panel {
    pub(super) fn new(state: TopicState, surroundings: Surroundings) -> Panel {
        Panel {
            topic: state.topic(),
            settings: RwSignal::new(state.settings),
            setup: RwSignal::new(state.setup),
            surroundings,
            restored: Trigger::new(),
            figure: StoredValue::new(None),
            plays_by_itself: true,
            linked_step: None,
            player: RwSignal::new(None),
            ignored: RwSignal::new(Vec::new()),
        }
    }

    pub fn is_page(self) -> bool {
        self.figure.read_value().is_none()
    }

    /// The page shows every view.
    pub fn shows(self, view: &str) -> bool {
        self.figure.read_value().as_ref().is_none_or(|it| it.views.iter().any(|it| it == view))
    }

    /// Whether the reader gets this knob. A lab asks before it offers an editor or a button.
    pub fn offers(self, name: &str) -> bool {
        self.figure.read_value().as_ref().is_none_or(|it| it.controls.iter().any(|it| it == name))
    }

    /// A row of controls on the page. A figure has its own row, and so gets nothing here.
    pub fn controls(self, names: &[&'static str]) -> AnyView {
        let knobs = names.iter().map(|name| controls::control(self, self.knob(name)));
        let row = || view! { <div class="figure-controls">{knobs.collect_view()}</div> };
        self.is_page().then(row).into_any()
    }

    /// Disables a knob's control whenever `reason` gives one.
    pub fn ignore(
        self,
        name: &'static str,
        reason: impl Fn(&Settings) -> Option<&'static str> + Send + Sync + 'static,
    ) {
        let reason = Signal::derive(move || reason(&self.settings.read()).map(String::from));
        self.ignored.write().push((name, reason));
    }

    pub fn text(self, name: &'static str) -> Memo<Arc<str>> {
        Memo::new(move |_| self.settings.read().text(name).clone())
    }

    /// A value that the knob does not take changes nothing.
    pub fn set(self, name: &str, value: &str) {
        let _ = self.settings.write().set(self.knob(name), value);
    }

    /// It opens at the figure's or the link's step. Otherwise, on the page and after a prediction,
    /// it plays by itself.
    pub fn stepper(self, last: Signal<u32>) -> Stepper {
        let stepper = Stepper::new(last);
        self.player.set(Some(stepper));
        on_cleanup(move || _ = self.player.try_set(None));
        let figure_step = self.figure.read_value().as_ref().map(|figure| figure.step);
        let first = self.linked_step.or(figure_step.filter(|&step| step > 0));
        let is_in_view = self.surroundings.is_in_view;
        Effect::new(move |has_begun: Option<bool>| {
            if has_begun == Some(true) {
                if !is_in_view.get() {
                    stepper.pause();
                }
                return true;
            }
            let plays = first.is_none() && self.plays_by_itself && !prefers_reduced_motion();
            if last.get() == 0 || (plays && !is_in_view.get()) {
                return false;
            }
            is_in_view.track();
            if plays {
                stepper.play()
            } else {
                stepper.go_to(first.unwrap_or(0))
            }
            true
        });
        stepper
    }

    /// A tracked read.
    pub fn state(self) -> TopicState {
        let (settings, setup) = (self.settings.get(), self.setup.get());
        TopicState { lab: self.topic.id.to_owned(), settings, setup }
    }

    pub(super) fn restore(self, state: TopicState) {
        self.settings.set(state.settings);
        self.setup.set(state.setup);
        self.restored.notify();
    }

    pub(super) fn why_ignored(self, name: &str) -> Option<String> {
        self.ignored.read().iter().filter(|(it, _)| *it == name).find_map(|(_, why)| why.get())
    }

    pub(super) fn knob(self, name: &str) -> &'static Knob {
        self.topic.knob(name).expect("a lab names only its own knobs")
    }
}
