//! The three texts: this device's units, described units, and tasks.

use charts::number::counted;
use leptos::prelude::*;
use models::Provenance::{self, Measured, Model};
use models::mapping::text::write_units;

use super::{Lab, describer, heading, trial};
use crate::editor::{Document, Editor, Marks, Problem};
use crate::experiment::extent_of_line;
use crate::widgets::{Glyph, Icon, with_code};

pub fn units(lab: Lab) -> AnyView {
    let advice = view! {
        <p class="hint">"Hardware that you do not have. Edit it, or add more: it is only ever simulated."</p>
    };
    view! {
        {device(lab)}
        {editor(lab, "described", Model.into(), advice.into_any())}
    }
    .into_any()
}

pub fn tasks(lab: Lab) -> AnyView {
    let tools = lab.panel.offers("tasks").then(|| describer::view(lab));
    editor(lab, "tasks", Model.into(), tools.into_any())
}

/// The text counts as measured only while it is just what was measured.
fn device(lab: Lab) -> AnyView {
    let (job, text) = (trial::job_with_progress("Measuring"), lab.panel.text("device"));
    let measured = RwSignal::new(None);
    let measure = move |_| {
        trial::start(lab, job, 0, move |report| {
            let workers = counted(report.equipment.workers.into(), "worker");
            let units = write_units(&report.platform);
            let text = format!("# Timed on {workers}. Power is described.\n{units}");
            lab.panel.set("device", &text);
            measured.set(Some((text, report)));
        });
    };
    let provenance = Memo::new(move |_| match &*measured.read() {
        Some((written, _)) if **written == **text.read() => Measured,
        _ => Model,
    });
    let tools = view! {
        <button type="button" class="button small" hidden=move || job.is_running() on:click=measure>
            <Icon glyph=Glyph::Bolt />"Measure this device"
        </button>
        {job.status()}
        {move || trial::missing_workers(&measured.read().as_ref()?.1)}
    };
    editor(lab, "device", provenance.into(), lab.panel.offers("device").then_some(tools).into_any())
}

fn editor(
    Lab { panel, problem, .. }: Lab,
    name: &'static str,
    provenance: Signal<Provenance>,
    tools: AnyView,
) -> AnyView {
    let (text, label) = (panel.text(name), panel.knob(name).label);
    // A description is coloured as a listing is: a word, some numbers, and comments after `#`.
    let document =
        Memo::new(move |_| Document { key: "listing.s".to_owned(), text: text.get().to_string() });
    let on_edit = Callback::new(move |edited: String| {
        if *edited != **text.read_untracked() {
            panel.set(name, &edited);
        }
    });
    let error =
        Memo::new(move |_| problem.get().filter(|(setting, _)| *setting == name).map(|it| it.1));
    let mark = move || {
        let error = error.get()?;
        let (from, to) = extent_of_line(&text.read(), error.line as u32)?;
        Some(Problem { from, to, severity: "error", message: error.message })
    };
    let marks = Marks {
        problems: Signal::derive(move || Some(Vec::from_iter(mark()))),
        ..Marks::default()
    };
    let message = move || {
        let error = error.get()?;
        let text = format!("Line {}: {}.", error.line, error.message);
        Some(view! { <div class="notice danger"><p>{with_code(&text)}</p></div> })
    };
    view! {
        <div class="mapping-editor" role="group" aria-label=label>
            {heading(label, provenance, ().into_any())}
            <div class="mapping-tools">{tools}</div>
            <Editor document marks on_edit read_only=!panel.offers(name) />
            <div class="mapping-problem" role="status">{message}</div>
        </div>
    }
    .into_any()
}
