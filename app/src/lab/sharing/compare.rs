//! Two programs, or two policies, side by side on one clock.

use charts::number::{grouped, short};
use leptos::ev;
use leptos::prelude::*;
use links::{Link, Side};
use protocol::course::{FigureView, RunFigure};

use super::actions::side_now;
use super::address::keep_in_address;
use super::dialog::share_button;
use super::presentation::Presentation;
use crate::lab::Entry;
use crate::lab::drafts::Drafts;
use crate::lab::more::{More, PolicyField};
use crate::lab::session::Session;
use crate::lab::toolbar::Sliders;
use crate::lab::visitor::state_of;
use crate::learn::{LivePane, Run, Surroundings, lab_link};
use crate::site::set_title;
use crate::widgets::{Glyph, Popover, notice};

const NAMES: [&str; 2] = ["A", "B"];
const VIEWS: [FigureView; 5] = [
    FigureView::Graph,
    FigureView::Workers,
    FigureView::Player,
    FigureView::Timeline,
    FigureView::Metrics,
];

pub fn page(link: Link) -> AnyView {
    set_title("Compare");
    let sessions = [0, 1].map(|index| open(link.sides[index].clone()));
    let figure = RunFigure {
        panes: Vec::new(),
        views: VIEWS.to_vec(),
        controls: Vec::new(),
        step: 0,
        critical_path: true,
    };
    let panes = sessions.map(pane_of);
    let run = Run::of_panes(panes.to_vec(), figure, Surroundings::whole_page());
    run.restore(&link.sides);
    let playback = Signal::derive(move || run.clock());
    let keys = window_event_listener(ev::keydown, move |event| run.clock().obey_key(&event));
    on_cleanup(move || keys.remove());

    let link = Signal::derive(move || Link { sides: sessions.map(|it| side(it, run)).to_vec() });
    let presentation = Presentation::new(Signal::derive(move || Some(run.clock().stepper())));
    let problem = RwSignal::new(None);
    keep_in_address(link, presentation, problem);
    view! {
        <div class="compare">
            <header>
                <h1>"Compare"</h1>
                <p data-testid="verdict">{move || problem.get().or_else(|| verdict(sessions))}</p>
                <div class="share-actions">{presentation.buttons(false)} {share_button(link, playback)}</div>
            </header>
            <div class="card compare-player">{run.player()}</div>
            {[0, 1].map(|index| column(NAMES[index], sessions[index], panes[index], run))}
        </div>
    }
    .into_any()
}

/// Its player waits to be told the time.
fn open(side: Side) -> Session {
    let step = side.step.or(Some(0));
    Session::open(Entry::visiting(state_of(Side { step, open_file: 0, tool: None, ..side })))
}

/// The side that follows is always paused, so only the run knows whether it is playing.
fn side(session: Session, run: Run) -> Side {
    let side = side_now(session);
    Side { step: side.step.filter(|_| !run.is_playing()), ..side }
}

fn pane_of(session: Session) -> LivePane {
    let Session { simulation, playback, focus, tools, state, .. } = session;
    let setup = RwSignal::new(state.read_untracked().setup());
    Effect::new(move || setup.set(state.read().setup()));
    LivePane { label: StoredValue::new(String::new()), setup, simulation, playback, focus, tools }
}

fn column(name: &'static str, session: Session, pane: LivePane, run: Run) -> AnyView {
    let is_program = session.select(|state| state.graph.is_none());
    let editor = move || {
        let edit = Callback::new(move |text| session.state.write().edit(text));
        let is_program = is_program.get();
        untrack(|| pane.editor(is_program.then_some(edit)))
    };
    let error = move || {
        let message =
            session.simulation.with_report(|it| Some(it.first_error()?.message.clone()))??;
        Some(notice::alert(&format!("It does not compile: {message}")))
    };
    view! {
        <section class="card compare-side" aria-label=format!("Side {name}")>
            <div class="compare-choices">
                <h2>{name}</h2>
                {program_menu(session)}
                <PolicyField session />
                <Popover label="More" glyph=Glyph::Settings><More session is_compared=true /></Popover>
            </div>
            <Sliders session />
            {error}
            <div class="compare-run" class:outdated=move || session.simulation.has_errors()>{run.pane_view(pane)}</div>
            <div class="compare-source">{editor}</div>
            <div class="figure-links">{lab_link(pane, Signal::derive(move || side(session, run)))}</div>
        </section>
    }
    .into_any()
}

/// An example comes as the reader last left it. The policy, workers and costs stay.
fn program_menu(session: Session) -> AnyView {
    let first = session.state.get_untracked();
    let first_name = format!("{}, as opened", first.file().name);
    let choose = move |event| {
        let entry = Entry::find(&event_target_value(&event));
        let mut state = session.state.write();
        state.replace_draft(entry.map_or_else(|| first.draft.clone(), |it| Drafts::new(it).load()));
        state.schedule.priority.clear();
        match entry {
            Some(entry) => (state.example, state.graph) = (entry.id.into(), None),
            None => {
                (state.example, state.graph) = (first.example.clone(), first.graph.clone());
                (state.sliders, state.grain) = (first.sliders.clone(), first.grain);
                state.schedule.priority = first.schedule.priority.clone();
            }
        }
    };
    let option = |entry: Entry| view! { <option value=entry.id>{entry.title}</option> };
    view! {
        <select aria-label="Program" on:change=choose>
            <option value="">{first_name}</option>
            {Entry::all().map(option).collect_view()}
        </select>
    }
    .into_any()
}

fn verdict(sessions: [Session; 2]) -> Option<String> {
    let [a, b] = sessions.map(|session| session.simulation);
    if a.totals()?.cost != b.totals()?.cost {
        return Some(
            "The two sides count cost in different units. Make them alike under More.".into(),
        );
    }
    let [a, b] = [a, b].map(|it| it.pictures.with_drawing(|drawing| drawing.summary.makespan));
    let (a, b) = (a?, b?);
    let (first, sooner, later) = if a < b { (NAMES[0], a, b) } else { (NAMES[1], b, a) };
    Some(match a == b {
        true => format!("In the simulation both finish at time {}.", grouped(a)),
        false => format!(
            "In the simulation {first} finishes first, at time {} against {}. It is {} times as fast.",
            grouped(sooner),
            grouped(later),
            short(later as f64 / sooner.max(1) as f64)
        ),
    })
}
