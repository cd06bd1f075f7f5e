//! The Caches, Compare, Present and Share buttons.

use leptos::prelude::*;
use links::{Link, Side};
use models::simulate::Policy;

use super::address::keep_in_address;
use super::address_of;
use super::dialog::share_button;
use super::presentation::Presentation;
use crate::lab::session::Session;
use crate::lab::state::RunTab;
use crate::lab::visitor::side_of;
use crate::route::LinkUse;
use crate::topics;
use crate::widgets::{Glyph, Icon};

pub fn actions(session: Session) -> AnyView {
    let link = Signal::derive(move || Link { sides: vec![side_now(session)] });
    let playback = Signal::stored(session.playback);
    let presentation = Presentation::new(Signal::stored(Some(session.playback.stepper())));
    let problem = session.drafts.notice;
    if session.entry.is_visitor() {
        keep_in_address(link, presentation, problem);
    }
    let compare = move |_| match address_of(&untrack(|| with_rival(session)), LinkUse::Open) {
        Ok(address) => address.visit(),
        Err(error) => problem.set(Some(format!("This program cannot be compared. {error}"))),
    };
    let study_caches = move |_| {
        let setup = session.state.read_untracked().setup();
        match topics::address_of(&lessons::cache_lab::state_for(setup)) {
            Ok(address) => address.visit(),
            Err(error) => problem.set(Some(format!("This program cannot be sent. {error}"))),
        }
    };
    let is_graph = move || session.state.read().graph.is_some();
    view! {
        <div class="share-actions">
            <button type="button" class="button quiet small" title="Study this program in the cache lab" hidden=is_graph on:click=study_caches>
                <Icon glyph=Glyph::Layers />
                "Caches"
            </button>
            <button type="button" class="button quiet small" on:click=compare>
                <Icon glyph=Glyph::Compare />
                "Compare"
            </button>
            {presentation.buttons(true)}
            {share_button(link, playback)}
        </div>
    }
    .into_any()
}

/// A tracked read, which a playing trace does not disturb.
pub fn side_now(session: Session) -> Side {
    let Session { playback, simulation, .. } = session;
    let side = side_of(&session.state.read());
    let step = match session.run_tab.get() {
        // Another run's steps mean nothing in the simulation, which is what a link restores.
        _ if session.tool.get().is_some() => Some(0),
        RunTab::Measured => Some(0),
        RunTab::Simulated if playback.is_playing() => None,
        RunTab::Simulated if playback.frame().read().is_none() => side.step,
        RunTab::Simulated => Some(playback.position()),
    };
    Side { step, opened_folds: simulation.pictures.opened_folds.get(), ..side }
}

/// The same program twice, the second time under the policy that it is most often set against.
fn with_rival(session: Session) -> Link {
    let left = Side { step: Some(0), ..side_now(session) };
    let unsuitable = session.simulation.pictures.with_drawing(|it| it.unsuitable_policies.clone());
    let is_rival = |policy: &Policy| {
        let suits = unsuitable.as_ref().is_some_and(|all| all.iter().all(|it| it.0 != *policy));
        suits && *policy != left.setup.schedule.policy
    };
    let rivals = [Policy::StealContinuations, Policy::StaticLoops, Policy::StealChildren];
    let mut right = left.clone();
    right.setup.schedule.policy = rivals.into_iter().find(is_rival).unwrap_or(Policy::SharedQueue);
    Link { sides: vec![left, right] }
}
