//! The controls that save a figure or a table as a file.

use formats::table::Table;
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::download::{file_name, save_file};
use crate::widgets::{Glyph, Icon, Popover};

/// One entry of an [`ExportMenu`].
pub struct Export {
    label: &'static str,
    save: Callback<(), Option<()>>,
}

impl Export {
    /// `save` gives `None` if there is nothing to save.
    pub fn new(label: &'static str, save: impl Fn() -> Option<()> + Send + Sync + 'static) -> Self {
        Self { label, save: Callback::new(move |()| untrack(&save)) }
    }
}

#[component]
pub fn ExportMenu(label: &'static str, exports: Vec<Export>) -> impl IntoView {
    let (open, has_failed) = (RwSignal::new(false), RwSignal::new(false));
    let menu = NodeRef::<html::Div>::new();
    // The entry that has the focus is about to be hidden.
    let focus_opener = move || {
        let opener = menu.get_untracked()?.query_selector("button").ok()??;
        opener.unchecked_into::<web_sys::HtmlElement>().focus().ok()
    };
    let entry = move |Export { label, save }| {
        let choose = move |_| {
            let is_saved = save.run(()).is_some();
            has_failed.set(!is_saved);
            if is_saved {
                focus_opener();
                open.set(false);
            }
        };
        view! { <button class="button quiet" on:click=choose>{label}</button> }
    };
    let complaint = move || has_failed.get().then_some("There is nothing to save yet.");
    view! {
        <div class="export-menu" node_ref=menu>
            <Popover label glyph=Glyph::Download compact=true open>
                {exports.into_iter().map(entry).collect_view()}
                <p class="hint" aria-live="polite">{complaint}</p>
            </Popover>
        </div>
    }
    .into_any()
}

/// Saves a table, which is made only when it is asked for.
#[component]
pub fn CsvButton(
    /// Names the file, and tells this button from others.
    name: &'static str,
    table: Callback<(), Option<Table>>,
) -> impl IntoView {
    let save = move |_| {
        if let Some(table) = untrack(|| table.run(())) {
            save_table(name, &table);
        }
    };
    let label = format!("Download {name} as CSV");
    view! {
        <button type="button" class="button small quiet csv-button" title=label.clone() aria-label=label on:click=save>
            <Icon glyph=Glyph::Download />
            "CSV"
        </button>
    }
    .into_any()
}

/// For a small table that is drawn afresh whenever its data changes.
pub fn csv_button(name: &'static str, table: Table) -> AnyView {
    view! { <CsvButton name table=Callback::new(move |()| Some(table.clone())) /> }.into_any()
}

pub fn save_table(title: &str, table: &Table) -> Option<()> {
    save_file(&file_name(title, "csv"), &table.to_csv()).ok()
}
