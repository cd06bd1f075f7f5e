//! Figures and facts of the topic labs.

use models::topics::{Topic, facts_of};
use protocol::TopicState;
use protocol::course::TopicFigure;

use super::figure::own_layers;
use super::scope::MOST_OPERATIONS;
use super::setup::{change, pane};
use super::source::FigureSource;
use super::{Flaw, Scope, Text};
use crate::cache_lab;

impl Scope<'_> {
    /// `None` unless a layer names a lab. Later layers override earlier ones.
    pub(super) fn topic_state(&self, layers: &[&FigureSource]) -> Result<Option<TopicState>, Flaw> {
        let starts_afresh =
            |layer: &&FigureSource| layer.lab.is_some() || layer.subject_count() > 0;
        let layers = &layers[layers.iter().rposition(starts_afresh).unwrap_or(0)..];
        let Some(id) = layers.first().and_then(|layer| layer.lab.as_ref()) else {
            let stray = layers.iter().find_map(|layer| layer.settings.values().next());
            return stray.map_or(Ok(None), |value| Err(value.flaw("`settings` needs a `lab`")));
        };
        let unknown = || id.flaw(format!("there is no topic lab `{}`", id.text));
        let mut state = TopicState::new(Topic::find(&id.text).ok_or_else(unknown)?);
        state.setup = pane(own_layers(layers), self)?.map(|pane| pane.setup);
        for (name, value) in layers.iter().flat_map(|layer| &layer.settings) {
            self.turn_knob(&mut state, name, value)?;
        }
        Ok(Some(state))
    }

    /// Words and texts may hold placeholders. Any other value is an expression.
    pub(super) fn turn_knob(
        &self,
        state: &mut TopicState,
        name: &str,
        value: &Text,
    ) -> Result<(), Flaw> {
        let knob = state.topic().knob(name).map_err(|message| value.flaw(message))?;
        let text =
            if knob.is_worded() { self.plain(value)? } else { self.number(value)?.to_string() };
        state.settings.set(knob, &text).map_err(|message| value.flaw(message))
    }

    pub(super) fn topic_figure(
        &self,
        state: TopicState,
        source: &FigureSource,
    ) -> Result<TopicFigure, Flaw> {
        let topic = state.topic();
        if source.sides().next().is_some() {
            return Err("a lab's figure takes no `left` or `right`".into());
        }
        if let Some(view) = source.views.iter().find(|it| !topic.views.contains(&&*it.text)) {
            return Err(view.flaw(format!("this lab's views are {}", topic.views.join(", "))));
        }
        for name in &source.controls {
            topic.knob(&name.text).map_err(|message| name.flaw(message))?;
        }
        // Asking for any fact makes the model read its texts, so a bad one fails the build.
        self.topic_fact(state.clone(), &[], "")?;

        let words = |texts: &[Text]| texts.iter().map(|it| it.text.clone()).collect::<Vec<_>>();
        let mut views = words(&source.views);
        if views.is_empty() {
            views.extend(topic.views.first().map(|&view| view.to_owned()));
        }
        let (controls, step) = (words(&source.controls), self.first_step(source)?);
        Ok(TopicFigure { state, views, controls, step })
    }

    /// `None` if the lab has no fact of this name. A knob that holds a number is a fact too.
    pub(super) fn topic_fact(
        &self,
        mut state: TopicState,
        changes: &[(&str, &str)],
        name: &str,
    ) -> Result<Option<f64>, String> {
        let topic = state.topic();
        for (setting, value) in changes {
            match (topic.knob(setting), &mut state.setup) {
                (Ok(knob), _) => state.settings.set(knob, value)?,
                (Err(_), Some(setup)) => change(setup, setting, value, self)?,
                (Err(unknown), None) => return Err(unknown),
            }
        }
        if topic.knob(name).is_ok_and(|knob| !knob.is_worded()) {
            return Ok(Some(state.settings.number(name)));
        }
        // Its facts come from running a program, which `models` cannot do.
        if topic.id == models::cache::lab::TOPIC.id {
            let setup = cache_lab::setup(&state);
            let report = self.bench.borrow_mut().simulate_caches(&setup, MOST_OPERATIONS)?;
            return Ok(cache_lab::fact(&report, name));
        }
        facts_of(topic.id).map_or(Ok(None), |facts| facts(&state.settings, name))
    }
}
