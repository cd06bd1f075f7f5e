//! A figure of a simulated run, or of two on one clock.

use leptos::prelude::*;
use links::Side;
use models::player::Frame;
use protocol::Position;
use protocol::course::{FigureView, RunFigure};

use super::{LivePane, Surroundings, controls, timing, views};
use crate::figures::{Playback, PlayerControls};
use crate::theme::prefers_reduced_motion;

#[derive(Clone, Copy)]
pub struct Run {
    pub figure: StoredValue<RunFigure>,
    pub surroundings: Surroundings,
    panes: StoredValue<Vec<LivePane>>,
    /// The pane that the player drives, and that the others follow in time.
    leader: RwSignal<usize>,
}

impl Run {
    pub fn new(figure: RunFigure, surroundings: Surroundings, plays_by_itself: bool) -> Run {
        let panes = figure.panes.iter();
        let panes = panes.map(|it| LivePane::new(it.label.clone(), it.setup.clone(), surroundings));
        let run = Run::of_panes(panes.collect(), figure, surroundings);
        run.play_only_in_view(plays_by_itself && !prefers_reduced_motion());
        run
    }

    /// For panes whose setups come from elsewhere than the figure.
    pub fn of_panes(panes: Vec<LivePane>, figure: RunFigure, surroundings: Surroundings) -> Run {
        let (panes, step) = (StoredValue::new(panes), figure.step);
        let run =
            Run { figure: StoredValue::new(figure), surroundings, panes, leader: RwSignal::new(0) };
        run.clock().seek(Position::Step(step));
        run.keep_one_clock();
        run
    }

    /// Opens a link's folds, and goes to its step once it is known which pane leads.
    pub fn restore(self, sides: &[Side]) {
        for (pane, side) in self.panes().iter().zip(sides) {
            pane.simulation.pictures.opened_folds.set(side.opened_folds.clone());
        }
        let steps: Vec<_> = sides.iter().map(|side| side.step.unwrap_or(0)).collect();
        Effect::new(move |is_done: Option<bool>| {
            if is_done == Some(true) {
                return true;
            }
            let (panes, leader) = (self.panes(), self.leader.get());
            let is_ready = panes.iter().all(|pane| pane.playback.frame().read().is_some())
                && panes[leader].makespan() == self.makespan();
            if let Some(&step) = steps.get(leader).filter(|_| is_ready) {
                self.clock().seek(Position::Step(step));
            }
            is_ready
        });
    }

    pub fn pane_view(self, pane: LivePane) -> AnyView {
        views::pane(pane, self)
    }

    pub fn panes(self) -> Vec<LivePane> {
        self.panes.get_value()
    }

    pub fn first_pane(self) -> LivePane {
        self.panes.read_value()[0]
    }

    pub fn shows(self, view: FigureView) -> bool {
        self.figure.read_value().views.contains(&view)
    }

    pub fn clock(self) -> Playback {
        self.panes.read_value()[self.leader.get_untracked()].playback
    }

    /// A tracked read.
    pub fn is_playing(self) -> bool {
        self.panes().iter().any(|pane| pane.playback.is_playing())
    }

    /// When the last pane's run ends. A tracked read.
    pub fn makespan(self) -> Option<u64> {
        self.panes().into_iter().filter_map(LivePane::makespan).max()
    }

    pub fn view(self) -> AnyView {
        let panes = self.panes();
        let is_pair = panes.len() > 1;
        view! {
            {controls::view(&self.figure.read_value().controls, self)}
            {is_pair.then(|| self.player())}
            <div class="panes" class:pair=is_pair>
                {panes.into_iter().map(|pane| views::pane(pane, self)).collect_view()}
            </div>
            {self.shows(FigureView::Timing).then(|| timing::view(self))}
        }
        .into_any()
    }

    /// The buttons and the scrubber, if the figure has them.
    pub fn player(self) -> Option<AnyView> {
        let controls = move || {
            self.leader.track();
            view! { <PlayerControls playback=self.clock() /> }.into_any()
        };
        let press = move |event| self.clock().obey_key(&event);
        self.shows(FigureView::Player).then(|| {
            view! { <div class="figure-player" on:keydown=press>{controls}</div> }.into_any()
        })
    }

    /// The pane that ends last takes the lead, so that playing shows the whole of both.
    fn keep_one_clock(self) {
        Effect::new(move |_| {
            let (panes, leader) = (self.panes(), self.leader.get());
            let (lead, frame) = (panes[leader], panes[leader].playback.frame().get()?);
            for (index, pane) in panes.iter().enumerate().filter(|(index, _)| *index != leader) {
                let ends_later = pane.makespan() > lead.makespan();
                pane.playback.seek(same_moment_as(&frame));
                if ends_later {
                    lead.playback.pause();
                    self.leader.set(index);
                }
            }
            Some(())
        });
    }

    fn play_only_in_view(self, plays_at_first_sight: bool) {
        Effect::new(move |should_resume: Option<bool>| {
            let should_resume = should_resume.unwrap_or(plays_at_first_sight);
            let clock = self.clock();
            if self.surroundings.is_in_view.get() {
                if should_resume {
                    clock.play();
                }
                return false;
            }
            let was_playing = untrack(|| clock.is_playing());
            clock.pause();
            should_resume || was_playing
        });
    }
}

/// Several steps can share the first time or the last, so those two go by step.
fn same_moment_as(frame: &Frame) -> Position {
    match frame.position {
        0 => Position::Step(0),
        position if position == frame.last_position => Position::Step(u32::MAX),
        _ => Position::Time(frame.time),
    }
}
