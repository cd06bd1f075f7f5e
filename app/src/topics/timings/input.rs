//! Where the table is typed, pasted or dropped.

use formats::timings::SIZE_LIMIT;
use leptos::prelude::*;
use leptos::task::spawn_local;
use models::fit::lab::EXAMPLES;
use protocol::Text;
use web_sys::{File, FileList, HtmlSelectElement};

use super::table::Table;
use crate::reader_files::text_of;
use crate::topics::Panel;
use crate::widgets::{FilePicker, Glyph, Icon, accept_drops, with_code};

/// A text box that holds more than this makes the page stutter.
const MOST_BYTES_SHOWN: usize = 24_000;

pub fn editor(panel: Panel, table: Table, problem: Memo<Option<String>>) -> AnyView {
    let (replaced, file_problem) = (RwSignal::new(None::<Text>), RwSignal::new(None::<String>));
    let replace = move |text: Text| {
        replaced.set(Some(table.text.get_untracked()));
        file_problem.set(None);
        table.set(text);
    };
    let edit = move |event| {
        replaced.set(None);
        file_problem.set(None);
        table.set(event_target_value(&event).into());
    };
    let undo = move |_| {
        if let Some(text) = replaced.get_untracked() {
            replace(text);
        }
    };
    let open = move |files: Option<FileList>| {
        let Some(file) = files.and_then(|files| files.get(0)) else { return };
        spawn_local(async move {
            match read(&file).await {
                _ if replaced.is_disposed() => {}
                Ok(text) => replace(text),
                Err(cause) => file_problem.set(Some(cause)),
            }
        });
    };
    let picker = FilePicker::new(".csv,.tsv,.txt,.dat,text/*");
    let is_dragging = accept_drops(open);
    let choose_example = move |event| {
        let menu: HtmlSelectElement = event_target(&event);
        if let Some((_, text)) = EXAMPLES.iter().find(|(name, _)| *name == menu.value()) {
            replace((*text).into());
        }
        menu.set_value("");
    };
    let is_large = Memo::new(move |_| table.text.read().size() > MOST_BYTES_SHOWN);
    let shown = move || {
        let content = table.text.get().content;
        content[..content.floor_char_boundary(MOST_BYTES_SHOWN)].to_owned()
    };
    // An empty box is waiting for a paste, and is no mistake.
    let message =
        move || file_problem.get().or(problem.get().filter(|_| table.text.read().size() > 0));
    let hint = move || match is_large.get() {
        true if table.text.read().attachment.is_some() => {
            "Only the start of this long table is shown. All of it is used, but it is too large for a draft or a link."
        }
        true => "Only the start of this long table is shown. All of it is used.",
        false => {
            "Paste two columns from a spreadsheet, or drop a CSV file here. Nothing leaves this device."
        }
    };

    view! {
        <section class="timings-input" class:card=panel.is_page()>
            <div class="timings-actions">
                <button class="button small" on:click=move |_| picker.show()>
                    <Icon glyph=Glyph::Folder />
                    "Open a file"
                </button>
                {picker.input("file-picker", open)}
                <select aria-label="Examples" on:change=choose_example>
                    <option value="" selected>"Examples"</option>
                    {EXAMPLES.map(|(name, _)| view! { <option>{name}</option> })}
                </select>
                <button class="button small quiet" on:click=move |_| replace(Text::default())>"Clear"</button>
                <button class="button small quiet" hidden=move || replaced.read().is_none() on:click=undo>"Undo"</button>
            </div>
            <textarea
                aria-label="Timings"
                aria-invalid=move || problem.read().is_some().to_string()
                placeholder="threads,seconds"
                spellcheck="false"
                wrap="off"
                readonly=is_large
                prop:value=shown
                on:input=edit
            />
            <div class="timings-status" role="status">
                {move || match message() {
                    Some(text) => view! { <div class="notice danger"><p>{with_code(&text)}</p></div> }.into_any(),
                    None => view! { <p class="hint">{hint}</p> }.into_any(),
                }}
            </div>
            <div class="drop-zone" hidden=move || !is_dragging.get()>"Drop a table of timings to open it"</div>
        </section>
    }
    .into_any()
}

async fn read(file: &File) -> Result<Text, String> {
    let name = file.name();
    if file.size() > SIZE_LIMIT as f64 {
        return Err(format!("{name} exceeds the limit of 64 MiB."));
    }
    text_of(file, links::MOST_BYTES).await.ok_or_else(|| format!("{name} could not be read."))
}
