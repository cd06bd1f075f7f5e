//! The dialogs that hand out a link, or a snippet that embeds a figure.

use leptos::html::{Dialog, Textarea};
use leptos::prelude::*;
use leptos::task::spawn_local;
use links::{Link, LinkError};
use models::topics::Topic;
use protocol::Position;
use wasm_bindgen_futures::JsFuture;

use super::embed::{EMBEDDED_VIEWS, snippet};
use crate::figures::Playback;
use crate::route::{LinkUse, Route};
use crate::widgets::{Glyph, Icon, notice};

/// Past this many characters, mail and chat programs begin to cut links.
const LONG_LINK: usize = 4000;
/// In pixels: enough for a topic lab's controls and its main figure.
const TOPIC_HEIGHT: u32 = 900;

pub fn share_button(link: Signal<Link>, playback: Signal<Playback>) -> AnyView {
    let content = move || {
        // The link is to the step that stays on screen behind the dialog.
        let playback = playback.get();
        if playback.is_playing() {
            playback.seek(Position::Step(playback.position()));
        }
        let link = link.get();
        match link.encode() {
            Ok(code) => choices(code, link.sides.len()),
            Err(error) => refusal(error),
        }
    };
    dialog_button("Share", Glyph::Link, content)
}

/// `code` gives the text of the lab's link.
pub fn topic_share_button(
    topic: &'static Topic,
    code: impl Fn() -> Result<String, LinkError> + Send + Sync + 'static,
) -> AnyView {
    dialog_button("Share", Glyph::Link, move || {
        let code = match code() {
            Ok(code) => code,
            Err(error) => return refusal(error),
        };
        let address =
            |purpose| Route::Topic { lab: topic.id.into(), code: Some(code.clone()), purpose };
        let embedded = address(LinkUse::Embed(String::new()));
        let text = snippet(&embedded, topic.title, TOPIC_HEIGHT);
        view! {
            {link_section(&address, "It holds every setting, what you typed and the player's step.")}
            <section>{snippet_field(Signal::stored(text), Signal::stored(embedded.href()), "")}</section>
        }
        .into_any()
    })
}

fn refusal(error: LinkError) -> AnyView {
    notice::alert(&error.to_string())
}

/// For a chapter's figure. `height` measures it, so that the frame fits.
pub fn embed_button(
    address: Route,
    title: String,
    height: impl Fn() -> u32 + Send + Sync + 'static,
) -> AnyView {
    dialog_button("Embed", Glyph::Code, move || {
        let text = snippet(&address, &title, height());
        let remark = "The figure starts as it does in this chapter. ";
        snippet_field(Signal::stored(text), Signal::stored(address.href()), remark)
    })
}

fn dialog_button(
    label: &'static str,
    glyph: Glyph,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let (dialog, is_open) = (NodeRef::<Dialog>::new(), RwSignal::new(false));
    let open = move |_| {
        is_open.set(true);
        dialog.get_untracked().map(|dialog| dialog.show_modal());
    };
    let close = move || _ = dialog.get_untracked().map(|dialog| dialog.close());
    // Only the backdrop belongs to the dialog itself.
    let press = move |event: leptos::ev::MouseEvent| {
        if event_target::<web_sys::Element>(&event).tag_name() == "DIALOG" {
            close();
        }
    };
    view! {
        <button type="button" class="button quiet small" aria-haspopup="dialog" on:click=open>
            <Icon glyph />
            {label}
        </button>
        <dialog class="share-dialog" aria-label=label node_ref=dialog on:mousedown=press on:close=move |_: web_sys::Event| is_open.set(false)>
            <div>
                <header>
                    <h2>{label}</h2>
                    <button type="button" class="button quiet small" on:click=move |_| close()>"Close"</button>
                </header>
                {move || is_open.get().then(|| untrack(&content))}
            </div>
        </dialog>
    }
    .into_any()
}

fn choices(code: String, side_count: usize) -> AnyView {
    let code = StoredValue::new(code);
    let address = move |purpose| Route::Link { purpose, code: code.get_value() };
    let chosen = RwSignal::new(0);
    let view = move || &EMBEDDED_VIEWS[chosen.get()];
    let embedded = move || address(LinkUse::Embed(view().key.into()));
    let text = move || snippet(&embedded(), view().title, view().height(side_count));
    let options = EMBEDDED_VIEWS.iter().enumerate();
    let options = options.map(|(index, view)| view! { <option value=index>{view.title}</option> });
    view! {
        {link_section(&address, "It holds the program, every setting and this step of the simulation.")}
        <section>
            <label class="field">
                <span>"Figure to embed"</span>
                <select aria-label="Figure to embed" on:change=move |event| chosen.set(event_target_value(&event).parse().unwrap_or(0))>
                    {options.collect_view()}
                </select>
            </label>
            {snippet_field(Signal::derive(text), Signal::derive(move || embedded().href()), "")}
        </section>
    }
    .into_any()
}

fn link_section(address: &dyn Fn(LinkUse) -> Route, contents: &'static str) -> AnyView {
    let (plain, presented) = (address(LinkUse::Open).url(), address(LinkUse::Present).url());
    let is_long = plain.len() > LONG_LINK;
    let presents = RwSignal::new(false);
    let link = move || if presents.get() { presented.clone() } else { plain.clone() };
    view! {
        <section>
            {copy_field("Link", 1, Signal::derive(link))}
            <p class="hint">
                {contents}
                " Nothing is uploaded. "
                {is_long.then_some("It is long, so check that your mail or chat program sends all of it.")}
            </p>
            <label class="check">
                <input type="checkbox" on:change=move |event| presents.set(event_target_checked(&event)) />
                "Open as a presentation"
            </label>
        </section>
    }
    .into_any()
}

fn snippet_field(text: Signal<String>, preview: Signal<String>, remark: &'static str) -> AnyView {
    view! {
        {copy_field("Snippet", 3, text)}
        <p class="hint">
            "Paste it into the HTML of any page. "
            {remark}
            <a href=preview target="_blank">"Preview"</a>
        </p>
    }
    .into_any()
}

fn copy_field(label: &'static str, rows: u32, text: Signal<String>) -> AnyView {
    let field = NodeRef::<Textarea>::new();
    let select = move || _ = field.get_untracked().map(|field| field.select());
    let outcome = RwSignal::new("");
    Effect::watch(move || text.track(), move |(), _, _| outcome.set(""), false);
    let copy = move |_| {
        select();
        let text = text.get_untracked();
        spawn_local(async move {
            // A page that is not secure has no clipboard.
            let clipboard = window().navigator().clipboard();
            let is_copied = !clipboard.is_undefined()
                && JsFuture::from(clipboard.write_text(&text)).await.is_ok();
            outcome.try_set(if is_copied {
                "Copied"
            } else {
                "Selected: copy it with the keyboard"
            });
        });
    };
    view! {
        <div class="copy-field">
            <span aria-hidden="true">{label}</span>
            <span role="status">{outcome}</span>
            <textarea readonly rows=rows aria-label=label node_ref=field prop:value=text on:focus=move |_| select() />
            <button type="button" class="button" class:primary={rows == 1} on:click=copy>
                {format!("Copy {}", label.to_lowercase())}
            </button>
        </div>
    }
    .into_any()
}
