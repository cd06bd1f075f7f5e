//! The race detector, the scalability analyser and the compiler's view, for the Lab and the chapters.
//!
//! Each view asks the engine only while it is on the page.

mod demand;
mod ir;
mod marks;
mod other_order;
mod race_list;
mod race_words;
mod scalability;
mod verdict;

use leptos::prelude::*;
use models::graph::Place;
use protocol::inspection::{IrStage, RaceReport, Scalability, ScalabilityRequest};
use protocol::{Channel, Program, Reply, Request, Setup};

use crate::experiment::{Query, Simulation};
use demand::Demand;
pub use ir::IrView;
pub use other_order::{OtherOrder, OtherOrderCaption};
pub use race_list::RaceList;
pub use race_words::capitalised;
pub use scalability::{LineTable, RegionTable};
pub use verdict::{Verdict, VerdictBadge};

/// Give the same one to all the views of a program, and to its editor.
#[derive(Clone, Copy)]
pub struct Tools {
    pub verdict: Memo<Verdict>,
    pub other_order: OtherOrder,
    /// The line of the source that the reader is at in the editor.
    pub source_line: RwSignal<Option<Place>>,
    /// The line that the reader last asked to be taken to.
    pub destination: RwSignal<Option<Place>>,
    /// The line that the reader points at in a tool.
    pointed: RwSignal<Option<Place>>,
    program: Memo<Option<Program>>,
    simulation: Simulation,
    races: Tool<RaceReport>,
    scalability: Tool<Scalability>,
    ir: Tool<Vec<IrStage>>,
}

struct Tool<T> {
    demand: Demand,
    query: Query<T>,
}

impl Tools {
    pub fn new(setup: Memo<Setup>, simulation: Simulation) -> Tools {
        let program = Memo::new(move |_| setup.read().program().cloned());
        let compiled = once_it_compiles(program, simulation);
        let races = Tool::new(
            Channel::Races,
            move || compiled.get().map(Request::Races),
            |reply| if let Reply::Races(report) = reply { Some(report) } else { None },
        );
        let profile = move || {
            let settled = simulation.settled.get()?;
            let (program, workers) = (settled.program()?.clone(), settled.schedule.workers);
            Some(Request::Scalability(ScalabilityRequest { program, workers }))
        };
        let scalability = Tool::new(Channel::Scalability, profile, |reply| {
            if let Reply::Scalability(report) = reply { Some(report) } else { None }
        });
        let ir = Tool::new(
            Channel::Ir,
            move || compiled.get().map(Request::Ir),
            |reply| if let Reply::Ir(stages) = reply { Some(stages) } else { None },
        );
        Tools {
            verdict: verdict::follow(races.query, simulation),
            other_order: OtherOrder::new(races.query),
            source_line: RwSignal::new(None),
            destination: RwSignal::new(None),
            pointed: RwSignal::new(None),
            program,
            simulation,
            races,
            scalability,
            ir,
        }
    }

    /// Keeps the race check running until the calling component leaves the page.
    pub fn check_races(self) {
        self.races.demand.hold();
    }

    /// Ends whatever is being worked out.
    pub fn stop(self) {
        self.races.query.stop();
        self.scalability.query.stop();
    }

    /// The newest report, unless it is of another program.
    pub fn race_report(self) -> Option<std::sync::Arc<RaceReport>> {
        self.races.query.current()
    }

    /// What the newest race check printed, as if every continuation were stolen.
    pub fn stolen_output(self) -> Option<String> {
        Some(self.races.query.latest()?.output.clone())
    }

    /// "line 12", or "sort.c:12" among several files.
    pub fn name_of(self, Place { file, line }: Place) -> String {
        let program = self.program.read();
        let files = program.as_ref().map_or(&[][..], |program| &program.files);
        match files.get(file as usize) {
            Some(file) if files.len() > 1 => format!("{}:{line}", file.name),
            _ => format!("line {line}"),
        }
    }

    fn text_at(self, Place { file, line }: Place) -> Option<String> {
        let program = self.program.read();
        let text = &program.as_ref()?.files.get(file as usize)?.text;
        Some(text.lines().nth(line.checked_sub(1)? as usize)?.trim().to_owned())
    }

    /// The line's name and text. Pointing at it marks the line, and a click goes there.
    fn line_link(self, place: Place) -> AnyView {
        let point = move |place| _ = self.pointed.try_set(place);
        on_cleanup(move || point(None));
        view! {
            <button
                class="line-link"
                on:pointerenter=move |_| point(Some(place))
                on:pointerleave=move |_| point(None)
                on:focus=move |_| point(Some(place))
                on:blur=move |_| point(None)
                on:click=move |_| self.destination.set(Some(place))
            >
                <span>{untrack(|| self.name_of(place))}</span>
                " "
                <code>{untrack(|| self.text_at(place))}</code>
            </button>
        }
        .into_any()
    }
}

impl<T: Send + Sync + 'static> Tool<T> {
    fn new(
        channel: Channel,
        request: impl Fn() -> Option<Request> + Send + Sync + 'static,
        pick: fn(Reply) -> Option<T>,
    ) -> Tool<T> {
        let demand = Demand::new();
        let query = Query::new(channel, move || demand.is_held().then(&request).flatten(), pick);
        Tool { demand, query }
    }
}

/// The picture goes first, so that it has the processor to itself and a slip of the finger costs
/// one compilation. A slow picture is not waited for: its cause may be a fault that a check finds.
fn once_it_compiles(
    program: Memo<Option<Program>>,
    simulation: Simulation,
) -> Memo<Option<Program>> {
    Memo::new(move |before: Option<&Option<Program>>| {
        let (program, pictures) = (program.get(), simulation.pictures);
        let compiles = match pictures.is_current() {
            true => !simulation.has_errors(),
            false => pictures.is_slow() || before == Some(&program),
        };
        program.filter(|_| compiles)
    })
}

impl<T> Clone for Tool<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Tool<T> {}
