//! A schedule in which a race's two accesses change places.

use std::sync::Arc;

use leptos::prelude::*;
use protocol::inspection::{OtherOrderRequest, Race, RaceReport, Reversal};
use protocol::{Drawing, Position, Program, Request, View};

use super::Tools;
use super::race_words::{consequence, verb};
use crate::experiment::{Pictures, Query};
use crate::figures::{Flag, Playback};
use crate::widgets::with_code;

#[derive(Clone, Copy)]
pub struct OtherOrder {
    pub pictures: Pictures<ChosenRace>,
    /// Indexes the races. It outlasts an edit, so that a fix can be tried while watching.
    choice: RwSignal<Option<usize>>,
    chosen: Memo<Option<Arc<ChosenRace>>>,
}

#[derive(PartialEq)]
pub struct ChosenRace {
    pub program: Program,
    index: usize,
    pub(super) race: Race,
}

impl OtherOrder {
    pub(super) fn new(races: Query<RaceReport>) -> OtherOrder {
        let choice = RwSignal::new(None::<usize>);
        let chosen = Memo::new(move |_| {
            let (choice, report) = (choice.get()?, races.latest().filter(|it| it.can_be_drawn)?);
            let Request::Races(program) = races.latest_request()? else { return None };
            let index = choice.min(report.races.len().checked_sub(1)?);
            Some(Arc::new(ChosenRace { program, index, race: report.races[index].clone() }))
        });
        let pictures = Pictures::new(chosen, request);
        Effect::watch(move || chosen.track(), move |(), _, _| pictures.close_folds(), false);
        OtherOrder { pictures, choice, chosen }
    }

    pub fn choose(self, race: Option<usize>) {
        self.choice.set(race);
    }

    /// Which race is chosen, if the program has one. This and the rest are tracked reads.
    pub fn race(self) -> Option<usize> {
        Some(self.chosen.get()?.index)
    }

    pub fn drawing(self) -> Option<Arc<Drawing>> {
        self.chosen.get().and(self.pictures.drawing())
    }

    /// The program that [`OtherOrder::drawing`] is of.
    pub fn drawn(self) -> Option<Arc<ChosenRace>> {
        self.drawing().and(Some(self.pictures.last_good()?.source.clone()))
    }

    /// Sends the player to the moment of the race, whenever another race is drawn.
    pub fn steer(self, playback: Playback) {
        let moment =
            Memo::new(move |_| Some((self.drawn()?, self.drawing()?.reversal?.second.step)));
        Effect::new(move || {
            if let Some((_, step)) = moment.get() {
                untrack(|| playback.seek(Position::Step(step)));
            }
        });
    }

    /// The two strands, if the player shows a race.
    pub fn flags(playback: Playback) -> Signal<Vec<Flag>> {
        Signal::derive(move || {
            let flags = reversal(playback).map(|Reversal { first, second }| {
                [Flag { node: first.node, label: "A" }, Flag { node: second.node, label: "B" }]
            });
            flags.into_iter().flatten().collect()
        })
    }
}

/// Says what goes differently, and leads to the two moments.
#[component]
pub fn OtherOrderCaption(tools: Tools, playback: Playback) -> impl IntoView {
    let content = move || {
        let (drawn, Reversal { first, second }) = (tools.other_order.drawn()?, reversal(playback)?);
        let race = &drawn.race;
        let moment = |label: &'static str, when: &str, access, step: u32| {
            let text = format!("{} {when}", verb(access));
            view! {
                <button
                    class="button small"
                    aria-pressed=move || (playback.position() == step).to_string()
                    on:click=move |_| playback.seek(Position::Step(step))
                >
                    <span class="race-flag">{label}</span>" "{text}
                </button>
            }
        };
        let consequence = consequence(race, |place| tools.name_of(place));
        Some(view! {
            <div class="other-order" data-testid="other-order">
                <p>"Serially, A comes before B. " {with_code(&consequence)}</p>
                <div role="group" aria-label="Go to an access">
                    {moment("B", "first", race.second, second.step)}
                    {moment("A", "later", race.first, first.step)}
                </div>
            </div>
        })
    };
    content.into_any()
}

fn reversal(playback: Playback) -> Option<Reversal> {
    playback.drawing().get()?.reversal
}

fn request(chosen: &ChosenRace, view: View) -> Request {
    let (program, race) = (chosen.program.clone(), chosen.index as u32);
    Request::OtherOrder(OtherOrderRequest { program, race, view })
}
