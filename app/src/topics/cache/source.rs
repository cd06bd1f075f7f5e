//! The program's text, with the line of the last access marked. The reader's own can be edited.

use leptos::prelude::*;
use links::{Link, Side};
use models::cache::Cause;
use models::graph::CostModel;
use protocol::{Setup, Subject};

use super::{Steps, Study};
use crate::editor::{Document, Editor, Marks, RunningLine};
use crate::lab::address_of;
use crate::route::LinkUse;

pub fn editor(study: Study, steps: Option<Steps>) -> AnyView {
    let panel = study.panel;
    let subject = panel.text("subject");
    let names = Memo::new(move |_| {
        let program = study.program.read();
        program.iter().flat_map(|it| &it.files).map(|it| it.name.clone()).collect::<Vec<_>>()
    });
    let chosen = RwSignal::new(0_usize);
    let file = Memo::new(move |_| chosen.get().min(names.read().len().saturating_sub(1)));
    let document = Memo::new(move |_| {
        let program = study.program.read();
        let text =
            program.as_ref().and_then(|it| it.files.get(file.get())).map(|it| it.text.clone());
        Document {
            key: format!("{}/{}", subject.get(), file.get()),
            text: text.unwrap_or_default(),
        }
    });
    let running = Memo::new(move |_| {
        let line = || {
            let shown = steps?.shown.get().filter(|_| !study.is_outdated.get())?;
            let access = shown.frame.access?;
            match shown.report.catalogue.origins.get(access.origin as usize)?.cause {
                Cause::Line(place) if place.file as usize == file.get() => Some(RunningLine {
                    from: place.line,
                    line: place.line,
                    workers: vec![access.worker.into()],
                }),
                _ => None,
            }
        };
        line().into_iter().collect::<Vec<_>>()
    });
    let marks = Marks { running: running.into(), ..Marks::default() };
    let on_edit = Callback::new(move |text: String| {
        let Some(mut setup) = untrack(|| as_setup(study)) else { return };
        if let Subject::Program(program) = &mut setup.subject {
            program.files[file.get_untracked()].text = text;
        }
        panel.setup.set(Some(setup));
    });
    let is_own = Memo::new(move |_| panel.is_page() && **subject.read() == *"program");
    let editor = move || {
        let read_only = !is_own.get();
        view! { <Editor document marks on_edit read_only /> }
    };
    let tab = move |(index, name): (usize, String)| {
        let is_open = move || (file.get() == index).to_string();
        view! { <button type="button" class="button quiet small" aria-pressed=is_open on:click=move |_| chosen.set(index)>{name}</button> }
    };
    let href = move || {
        let link = Link { sides: vec![Side::new(as_setup(study)?)] };
        address_of(&link, LinkUse::Open).ok().map(|route| route.href())
    };
    let header = panel.is_page().then(|| {
        view! {
            <header>
                {move || names.get().into_iter().enumerate().map(tab).collect_view()}
                <a class="button quiet small" href=href>"Open in the Lab"</a>
            </header>
        }
    });
    view! { {header} {editor} }.into_any()
}

/// The program as it stands, sliders and all.
fn as_setup(study: Study) -> Option<Setup> {
    let subject = Subject::Program(study.program.get()?);
    Some(match study.panel.setup.get() {
        Some(sent) => Setup { subject, ..sent },
        None => Setup::new(subject, CostModel::Operations, 4),
    })
}
