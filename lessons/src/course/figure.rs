//! From an author's keys to a figure.
//!
//! A figure is described by layers: its own table, after any whose setup it inherits.

use protocol::course::{Figure, FigureKind, FigureView, Pane, RunFigure};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use super::setup::pane;
use super::source::FigureSource;
use super::{Flaw, Scope, Text, controls, law};

const DEFAULT_VIEWS: [FigureView; 2] = [FigureView::Graph, FigureView::Player];
const SIDES: [&str; 2] = ["left.", "right."];

impl Scope<'_> {
    /// Lets expressions reach the figure's facts after this prefix. Nothing is compiled yet.
    pub fn name_figure(&mut self, prefix: &str, layers: &[&FigureSource]) -> Result<(), Flaw> {
        if let Some(state) = self.topic_state(layers)? {
            self.name_topic(prefix, state);
        }
        let layers = own_layers(layers);
        if let Some(shared) = pane(layers, self)? {
            self.name_setup(prefix, shared.setup);
        }
        for (side, pane) in SIDES.into_iter().zip(sides(layers, self)?) {
            self.name_setup(&format!("{prefix}{side}"), pane.setup);
        }
        Ok(())
    }

    /// The last layer's caption must already be markup.
    pub fn figure(&self, id: &str, layers: &[&FigureSource]) -> Result<Figure, Flaw> {
        let source = layers.last().ok_or("a figure needs a table")?;
        let kind = match (&source.law, self.topic_state(layers)?) {
            (Some(name), _) => FigureKind::Law(law::law(name, source, self)?),
            (None, Some(state)) => FigureKind::Topic(Box::new(self.topic_figure(state, source)?)),
            (None, None) => FigureKind::Run(self.run_figure(source, own_layers(layers))?),
        };
        let caption = source.caption.as_ref().map(|caption| self.markup(caption)).transpose()?;
        let title = source.title.clone();
        Ok(Figure { id: id.to_owned(), title, caption: caption.unwrap_or_default(), kind })
    }

    fn run_figure(
        &self,
        source: &FigureSource,
        layers: &[&FigureSource],
    ) -> Result<RunFigure, Flaw> {
        let mut panes = sides(layers, self)?;
        if panes.is_empty() {
            panes.push(pane(layers, self)?.ok_or(NO_SUBJECT)?);
        }
        let examined = panes.iter().map(|pane| self.examine(&pane.setup));
        let examined = examined.collect::<Result<Vec<_>, _>>()?;
        let controls = source.controls.iter().map(|text| {
            controls::parse(&text.text, &examined, self).map_err(|message| text.flaw(message))
        });
        let views = source.views.iter().map(view).collect::<Result<Vec<_>, _>>()?;
        let views = if views.is_empty() { DEFAULT_VIEWS.to_vec() } else { views };
        if panes.iter().any(|pane| pane.setup.program().is_none())
            && let Some(view) = views.iter().find(|view| view.needs_program())
        {
            return Err(format!("the view {view:?} needs a program").into());
        }
        if views.contains(&FigureView::OtherOrder) {
            for pane in &panes {
                if self.check(&pane.setup)?.races.is_empty() {
                    return Err("other-order needs a program that has a race".into());
                }
            }
        }
        Ok(RunFigure {
            panes,
            views,
            controls: controls.collect::<Result<_, _>>()?,
            step: self.first_step(source)?,
            critical_path: source.critical_path.unwrap_or(true),
        })
    }

    pub(super) fn first_step(&self, source: &FigureSource) -> Result<u32, Flaw> {
        match &source.step {
            None => Ok(0),
            Some(step) if step.text == "end" => Ok(u32::MAX),
            Some(step) => self.whole(step),
        }
    }
}

const NO_SUBJECT: &str = "give an `example`, a `program`, a `graph`, a `lab` or a `law`";

fn view(name: &Text) -> Result<FigureView, Flaw> {
    let word = StrDeserializer::<value::Error>::new(&name.text);
    FigureView::deserialize(word).map_err(|error| name.flaw(error.to_string()))
}

/// A table that names its own program or graph inherits nothing.
pub(super) fn own_layers<'a, 'b>(layers: &'a [&'b FigureSource]) -> &'a [&'b FigureSource] {
    &layers[layers.iter().rposition(|layer| layer.subject_count() > 0).unwrap_or(0)..]
}

/// Both panes of a pair, or else none.
fn sides(layers: &[&FigureSource], scope: &Scope) -> Result<Vec<Pane>, Flaw> {
    if layers.iter().any(|layer| layer.sides().count() == 1) {
        return Err("give both `left` and `right`".into());
    }
    if layers.iter().all(|layer| layer.left.is_none()) {
        return Ok(Vec::new());
    }
    let side = |index| {
        let with_sides =
            layers.iter().flat_map(|&layer| [layer].into_iter().chain(layer.sides().nth(index)));
        match pane(&with_sides.collect::<Vec<_>>(), scope)?.ok_or(NO_SUBJECT)? {
            pane if pane.label.is_empty() => Err("`left` and `right` each need a `label`".into()),
            pane => Ok(pane),
        }
    };
    (0..SIDES.len()).map(side).collect()
}
