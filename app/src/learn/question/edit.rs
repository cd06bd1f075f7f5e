//! Edit the code: an editor, with the program's graph and numbers following each keystroke.

use leptos::html::Div;
use leptos::prelude::*;
use protocol::course::Attempt;
use protocol::{Ending, Report, Setup, Subject};

use super::{Answering, Happening};
use crate::editor::{Document, Editor};
use crate::learn::figure::{LivePane, Surroundings, graph, metrics};
use crate::tools::VerdictBadge;

pub fn input(mut setup: Setup, earlier: Option<String>, answering: Answering) -> AnyView {
    let original = StoredValue::new(text_of(&setup));
    if let Some(earlier) = earlier {
        set_text(&mut setup, earlier);
    }
    let size = describe_size(&setup);
    let root = NodeRef::<Div>::new();
    let surroundings = Surroundings::of(root);
    let pane = LivePane::new(String::new(), setup, surroundings);
    let text = Memo::new(move |_| text_of(&pane.setup.read()));
    let is_edited = move || *text.read() != *original.read_value();
    Effect::new(move || answering.draft.set(Ok(Attempt::Edit(text.get()))));
    let on_edit = Callback::new(move |edited: String| {
        let kept = (edited != *original.read_value()).then(|| edited.clone());
        set_text(&mut pane.setup.write(), edited);
        answering.tell.run(Happening::Edited(kept));
    });
    let trouble = Memo::new(move |_| {
        pane.simulation.with_report(trouble_in).flatten().or_else(|| pane.tools.first_finding())
    });
    let trouble_text = move || trouble.get().map(|message| message.replace('`', "'"));
    let output = move || pane.reported(|report| Some(report.execution.as_ref()?.output.clone()));

    view! {
        <div class="workbench code pane still" class:broken=move || pane.simulation.has_errors() style=("--lines", original.read_value().lines().count().to_string()) node_ref=root>
            <div class="pane-scene">
                {surroundings.cell("view-source", move || pane.editor(Some(on_edit)))}
                {surroundings.cell("view-graph", move || graph(pane, false, true))}
            </div>
            {metrics(pane)}
            <div class="view-output" class:trouble=move || trouble.read().is_some()>
                <span class="eyebrow" aria-hidden="true">{move || if trouble.read().is_some() { "Problem" } else { "Output" }}</span>
                <pre tabindex="0" role="group" aria-label="Output and problems">{move || trouble_text().or_else(output)}</pre>
            </div>
            <div class="workbench-bar">
                <VerdictBadge tools=pane.tools />
                <p>{size}<span class="for-keys">"Esc, then Tab, leaves the editor."</span></p>
                <button
                    class="button quiet small"
                    title="Undo, in the editor, brings back what this removes"
                    aria-disabled=move || (!is_edited()).to_string()
                    on:click=move |_| on_edit.run(original.get_value())
                >
                    "Reset the code"
                </button>
            </div>
            {pane.status()}
        </div>
    }
    .into_any()
}

pub fn listing(text: String) -> AnyView {
    let document = Memo::new(move |_| Document { key: String::new(), text: text.clone() });

    view! {
        <div class="workbench solved-code">
            <Editor document read_only=true skips_preamble=true />
        </div>
    }
    .into_any()
}

/// A variant sets the program's sliders, so the `#define` in its text is not what runs.
fn describe_size(setup: &Setup) -> Option<String> {
    let sliders = &setup.program()?.sliders;
    let values: Vec<_> = sliders.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    (!values.is_empty()).then(|| format!("This question sets {}. ", values.join(", ")))
}

fn text_of(setup: &Setup) -> String {
    let file = setup.program().and_then(|program| program.files.first());
    file.map(|file| file.text.clone()).unwrap_or_default()
}

fn set_text(setup: &mut Setup, text: String) {
    if let Subject::Program(program) = &mut setup.subject
        && let Some(file) = program.files.first_mut()
    {
        file.text = text;
    }
}

/// The first error, or the fault that ended the run.
fn trouble_in(report: &Report) -> Option<String> {
    if let Some(error) = report.first_error() {
        let help = error.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
        return Some(format!("Line {}: {}{help}", error.line, error.message));
    }
    match &report.execution.as_ref()?.ending {
        Ending::Fault { message, place: Some(place) } => {
            Some(format!("Line {}: {message}", place.line))
        }
        Ending::Fault { message, place: None } => Some(format!("The run ended early: {message}")),
        Ending::Stopped => Some("The run was stopped before it ended.".to_string()),
        Ending::Exited(_) => None,
    }
}
