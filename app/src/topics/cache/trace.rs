//! A trace that is typed, pasted, opened or dropped.

use charts::number::bytes;
use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::Text;
use protocol::cache::TRACE_LIMIT;
use web_sys::{ClipboardEvent, FileList};

use super::Study;
use crate::engine::attachments::attach_if_long;
use crate::reader_files::text_of;
use crate::widgets::{FilePicker, Glyph, Icon, accept_drops, notice};

#[derive(Clone, PartialEq)]
pub struct LargeTrace {
    name: String,
    pub text: Text,
}

const PREVIEW_LINES: usize = 200;
const PASTED: &str = "The pasted trace";

/// On the page, a file that is dropped anywhere becomes the trace.
pub fn drop_zone(study: Study) -> AnyView {
    let is_dragging = accept_drops(move |files| open(study, files));
    view! {
        <div class="drop-zone" hidden=move || !is_dragging.get()>"Drop a lackey trace to simulate it"</div>
        {move || study.refusal.get().map(|text| notice::alert(&text))}
    }
    .into_any()
}

pub fn editor(study: Study) -> AnyView {
    let panel = study.panel;
    let typed = panel.text("trace");
    let text = move || match study.large_trace.get() {
        Some(large) => {
            let lines = large.text.content.lines().take(PREVIEW_LINES);
            lines.flat_map(|line| line.chars().take(80).chain(['\n'])).collect()
        }
        None => typed.get().to_string(),
    };
    let paste = move |event: ClipboardEvent| {
        let clipboard = event.clipboard_data();
        let pasted =
            clipboard.and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        let replaces =
            pasted.len() > Text::LONGEST_EDITED || study.large_trace.read_untracked().is_some();
        if replaces && panel.offers("trace") {
            event.prevent_default();
            take(study, PASTED, attach_if_long(&pasted));
        }
    };
    let picker = FilePicker::new("");
    let header = panel.is_page().then(|| {
        view! {
            <header>
                <button type="button" class="button quiet small" on:click=move |_| picker.show()>
                    <Icon glyph=Glyph::Folder />"Open a trace"
                </button>
                {picker.input("trace-picker", move |files| open(study, files))}
            </header>
        }
    });
    let note = move || {
        let LargeTrace { name, text } = study.large_trace.get()?;
        let size = bytes(text.size() as u64);
        Some(view! {
            <div class="notice">
                <p>{format!("{name} has {size}. Only its start is shown, and it is not kept in drafts or links.")}</p>
                <button type="button" class="button small" on:click=move |_| study.large_trace.set(None)>"Close"</button>
            </div>
        })
    };
    view! {
        {header}
        <textarea
            aria-label="Trace"
            spellcheck="false"
            wrap="off"
            readonly=move || !panel.offers("trace") || study.large_trace.read().is_some()
            prop:value=text
            on:paste=paste
            on:input=move |event| take(study, PASTED, attach_if_long(&event_target_value(&event)))
        />
        {note}
    }
    .into_any()
}

fn open(study: Study, files: Option<FileList>) {
    let Some(file) = files.and_then(|files| files.get(0)) else { return };
    let name = file.name();
    if file.size() > TRACE_LIMIT as f64 {
        return refuse(study, too_large(&name));
    }
    if name.ends_with(".c") {
        return refuse(
            study,
            format!("{name} is a program. Open it in the Lab, and press Caches."),
        );
    }
    spawn_local(async move {
        match text_of(&file, Text::LONGEST_EDITED).await {
            _ if study.refusal.is_disposed() => {}
            Some(text) => take(study, &name, text),
            None => refuse(study, format!("{name} could not be read.")),
        }
    });
}

fn take(study: Study, name: &str, text: Text) {
    if text.size() > TRACE_LIMIT {
        return refuse(study, too_large(name));
    }
    study.refusal.set(None);
    super::controls::choose(study, "trace");
    if text.attachment.is_some() {
        study.large_trace.set(Some(LargeTrace { name: name.to_owned(), text }));
    } else {
        study.large_trace.set(None);
        study.panel.set("trace", &text.content);
    }
}

fn too_large(name: &str) -> String {
    format!(
        "{name} is larger than the limit of 64 MiB. The command spanlab cache takes any length."
    )
}

fn refuse(study: Study, reason: String) {
    study.refusal.set(Some(format!("Nothing was opened. {reason}")));
}
