//! The editor's tabs, and files that are opened, dropped in or saved.

use leptos::ev::KeyboardEvent;
use leptos::html::{Div, Input};
use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::SourceFile;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{FileList, HtmlElement};

use super::file_list::{Exchange, MOST_BYTES, check_name};
use super::state::LabState;
use crate::download::save_file;
use crate::widgets::{FilePicker, Glyph, Icon, accept_drops};

#[derive(Clone, Copy)]
pub struct Files {
    state: RwSignal<LabState>,
    /// The last change that can be taken back, or why one was refused.
    outcome: RwSignal<Option<Result<Exchange, String>>>,
    is_renaming: RwSignal<bool>,
    tabs: NodeRef<Div>,
}

impl Files {
    pub fn new(state: RwSignal<LabState>) -> Files {
        Files {
            state,
            outcome: RwSignal::new(None),
            is_renaming: RwSignal::new(false),
            tabs: NodeRef::new(),
        }
    }

    pub fn tabs(self) -> AnyView {
        let state = self.state;
        let names = Memo::new(move |_| {
            state.read().draft.files.iter().map(|file| file.name.clone()).collect::<Vec<_>>()
        });
        let open = Memo::new(move |_| state.read().open_file);
        let tab = move |(index, name): (usize, String)| {
            let is_open = Memo::new(move |_| open.get() == index);
            let is_renamed = Memo::new(move |_| is_open.get() && self.is_renaming.get());
            move || match is_renamed.get() {
                true => self.name_field(name.clone()),
                false => self.tab(index, name.clone(), is_open, names.read_untracked().len() > 1),
            }
        };
        let add = move |_| {
            let added = state.write().add_file();
            self.is_renaming.set(added.is_ok());
            self.outcome.set(added.err().map(Err));
        };
        let picker = FilePicker::of_several(".c,.h");
        view! {
            <div class="file-tabs" role="group" aria-label="Files" node_ref=self.tabs>
                {move || names.get().into_iter().enumerate().map(tab).collect_view()}
            </div>
            <div class="file-actions">
                <button class="button quiet small square" aria-label="New file" title="New file" on:click=add>
                    <Icon glyph=Glyph::Plus />
                </button>
                <button
                    class="button quiet small square"
                    aria-label="Open files"
                    title="Open files, or drop them on the page"
                    on:click=move |_| picker.show()
                >
                    <Icon glyph=Glyph::Folder />
                </button>
                <button class="button quiet small square" aria-label="Save this file" title="Save this file" on:click=move |_| self.save()>
                    <Icon glyph=Glyph::Download />
                </button>
                {picker.input("file-picker", move |files| self.open(files))}
            </div>
        }
        .into_any()
    }

    pub fn notices(self) -> AnyView {
        let is_dragging = accept_drops(move |files| self.open(files));
        let dismiss = move |_| self.outcome.set(None);
        let notice = move || {
            let (class, text, exchange) = match self.outcome.get()? {
                Ok(exchange) => ("notice file-notice", describe(&exchange), Some(exchange)),
                Err(reason) => ("notice file-notice warning", reason, None),
            };
            let undo = exchange.map(|exchange| {
                let undo = move |_| {
                    self.state.write().take_back(exchange.clone());
                    self.outcome.set(None);
                    self.focus_open_tab();
                };
                view! { <button class="button small" on:click=undo>"Undo"</button> }
            });
            Some(view! {
                <div class=class>
                    <p>{text}</p>
                    {undo}
                    <button class="button quiet small square" aria-label="Dismiss" on:click=dismiss><Icon glyph=Glyph::Cross /></button>
                </div>
            })
        };
        view! {
            <div role="status" data-testid="file-notice">{notice}</div>
            <div class="drop-zone" hidden=move || !is_dragging.get()>"Drop .c and .h files to open them"</div>
        }
        .into_any()
    }

    fn tab(self, index: usize, name: String, is_open: Memo<bool>, can_close: bool) -> AnyView {
        let close = move |_| {
            let closed = self.state.write().close_file();
            self.outcome.set(closed.map(Ok));
            self.focus_open_tab();
        };
        let (rename_label, close_label) = (format!("Rename {name}"), format!("Close {name}"));
        view! {
            <div class="file-tab" class:open=is_open>
                <button
                    class="file-tab-name"
                    aria-current=move || is_open.get().then_some("true")
                    on:click=move |_| self.state.write().open_file = index
                    on:dblclick=move |_| self.is_renaming.set(true)
                >
                    {name}
                </button>
                <button class="button quiet small square" aria-label=rename_label title="Rename" hidden=move || !is_open.get() on:click=move |_| self.is_renaming.set(true)>
                    <Icon glyph=Glyph::Pencil />
                </button>
                <button class="button quiet small square" aria-label=close_label title="Close" hidden=move || !is_open.get() || !can_close on:click=close>
                    <Icon glyph=Glyph::Cross />
                </button>
            </div>
        }
        .into_any()
    }

    fn name_field(self, name: String) -> AnyView {
        let field = NodeRef::<Input>::new();
        field.on_load(|field| {
            request_animation_frame(move || {
                let _ = field.focus();
                field.select();
            });
        });
        let rename = move || {
            let Some(field) = field.try_get_untracked().flatten() else { return };
            if self.is_renaming.get_untracked() {
                let renamed = self.state.write().rename_file(&field.value());
                self.outcome.set(renamed.err().map(Err));
                self.is_renaming.set(false);
            }
        };
        let press = move |event: KeyboardEvent| {
            match event.key().as_str() {
                "Enter" => rename(),
                "Escape" => self.is_renaming.set(false),
                _ => return,
            }
            event.prevent_default();
            self.focus_open_tab();
        };
        view! {
            <input type="text" aria-label="File name" spellcheck="false" value=name node_ref=field on:keydown=press on:blur=move |_| rename() />
        }
        .into_any()
    }

    /// It waits for the tabs to be redrawn.
    fn focus_open_tab(self) {
        let focus = move || {
            let tab = self.tabs.try_get_untracked()??.query_selector("[aria-current]").ok()??;
            tab.unchecked_into::<HtmlElement>().focus().ok()
        };
        request_animation_frame(move || _ = focus());
    }

    fn save(self) {
        let file = self.state.read_untracked().file().clone();
        if save_file(&file.name, &file.text).is_err() {
            self.outcome.set(Some(Err("This browser would not save the file.".to_owned())));
        }
    }

    fn open(self, list: Option<FileList>) {
        let Some(list) = list.filter(|list| list.length() > 0) else { return };
        let picked: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        spawn_local(async move {
            let outcome = match read(picked).await {
                Ok(files) => self.state.try_update(|state| state.open_files(files)),
                Err(reason) => Some(Err(reason)),
            };
            let refusal = |reason| format!("Nothing was opened. {reason}");
            self.outcome.try_set(outcome.map(|outcome| outcome.map_err(refusal)));
        });
    }
}

async fn read(picked: Vec<web_sys::File>) -> Result<Vec<SourceFile>, String> {
    picked.iter().try_for_each(|file| check_name(&file.name()))?;
    if picked.iter().map(|file| file.size()).sum::<f64>() > MOST_BYTES as f64 {
        return Err("A program is limited to 4 MiB of source in all.".to_owned());
    }
    let mut files = Vec::new();
    for file in picked {
        let name = file.name();
        let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
        let text = text.ok_or_else(|| format!("{name} could not be read."))?;
        if text.contains('\0') {
            return Err(format!("{name} is not UTF-8 text."));
        }
        // The editor has only one kind of line end, and offsets must agree with it.
        files.push(SourceFile { name, text: text.replace("\r\n", "\n").replace('\r', "\n") });
    }
    Ok(files)
}

fn describe(Exchange { added, closed }: &Exchange) -> String {
    let name_all = |names: Vec<&str>| match names.len() {
        1..=3 => names.join(", "),
        count => format!("{count} files"),
    };
    let opened = name_all(added.iter().map(|file| file.name.as_str()).collect());
    let gone = name_all(closed.iter().map(|(_, file)| file.name.as_str()).collect());
    match (added.is_empty(), closed.is_empty()) {
        (true, _) => format!("Closed {gone}."),
        (false, true) => format!("Opened {opened}."),
        (false, false) => format!("Opened {opened} in the place of {gone}."),
    }
}
