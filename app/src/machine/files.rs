//! Exporting and importing a profile.

use formats::machine::{LARGEST_FILE_BYTES, TOO_LARGE};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Machine, use_machine};
use crate::download::save_file;
use crate::reader_files::text_of;
use crate::widgets::FilePicker;

/// Either way, a sentence for the reader.
pub type Outcome = RwSignal<Option<Result<String, String>>>;

pub fn file_buttons(outcome: Outcome) -> AnyView {
    let (machine, picker) = (use_machine(), FilePicker::new(".json,application/json"));
    let export = move |_| {
        let saved = save_file("spanlab-machine.json", &formats::machine::write(&machine.profile()));
        outcome.set(saved.err().map(|_| Err("This browser would not save the file.".to_owned())));
    };
    let pick = move |_| picker.show();
    let import_picked = move |files: Option<web_sys::FileList>| {
        let Some(file) = files.and_then(|files| files.get(0)) else { return };
        spawn_local(async move { _ = outcome.try_set(Some(import(machine, file).await)) });
    };
    view! {
        <button type="button" class="button quiet small" on:click=export>"Export profile"</button>
        <button type="button" class="button quiet small" on:click=pick>"Import profile"</button>
        {picker.input("file-picker", import_picked)}
    }
    .into_any()
}

async fn import(machine: Machine, file: web_sys::File) -> Result<String, String> {
    let refusal = |cause: &str| {
        format!("“{}” was not imported, because {cause}. Your profiles are unchanged.", file.name())
    };
    if file.size() > LARGEST_FILE_BYTES as f64 {
        return Err(refusal(TOO_LARGE));
    }
    let text = text_of(&file, usize::MAX).await.ok_or_else(|| refusal("it could not be read"))?;
    let profile = formats::machine::read(&text.content).map_err(|cause| refusal(&cause))?;
    let news = format!("Imported “{}”. The Roofline and the labs now use it.", profile.name);
    machine.change(|shelf| shelf.keep_custom(profile));
    Ok(news)
}
