//! A lab's own page: its heading, its draft and its link.

use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use links::LinkError;
use models::topics::Topic;
use protocol::TopicState;

use super::{Panel, catalogue, sharing};
use crate::learn::Surroundings;
use crate::route::{LinkUse, Route};
use crate::site::set_title;
use crate::storage::{Slot, StorageError, not_kept};
use crate::widgets::{Glyph, Icon, notice};

const DRAFT_VERSION: u32 = 1;
/// A drag changes the state at every frame, and only where it ends is worth keeping.
const SAVE_DELAY: Duration = Duration::from_millis(200);

/// With a link's code it opens as the link says, and leaves the reader's own draft alone.
#[component]
pub fn TopicPage(topic: &'static Topic, code: Option<String>) -> impl IntoView {
    set_title(topic.title);
    let notice = RwSignal::new(None::<String>);
    let is_visitor = code.is_some();
    let (state, step) = open(topic, code).unwrap_or_else(|problem| {
        notice.set(Some(problem));
        (TopicState::new(topic), None)
    });
    let mut panel = Panel::new(state, Surroundings::whole_page());
    panel.linked_step = step;
    keep(panel, is_visitor, notice);

    let chapter = (!topic.chapter.is_empty()).then(|| {
        let href = Route::chapter(topic.chapter, None).href();
        view! { <a class="button quiet small" href=href>"Read the chapter"</a> }
    });
    let actions = match Route::current().is_embedded() {
        true => sharing::way_out_of_frame(panel),
        false => view! { {chapter} {reset_button(panel)} {sharing::buttons(panel)} }.into_any(),
    };
    view! {
        <div class="topic-page">
            {page_heading(topic.title, topic.summary, actions)}
            {move || notice.get().map(|text| notice::alert(&text))}
            <div class="topic" data-topic=topic.id>{catalogue::draw(panel)}</div>
        </div>
    }
    .into_any()
}

pub fn address_of(state: &TopicState) -> Result<Route, LinkError> {
    let code = Some(links::topic::encode(state)?);
    Ok(Route::Topic { lab: state.lab.clone(), code, purpose: LinkUse::Open })
}

pub fn page_heading(title: &'static str, summary: &'static str, actions: AnyView) -> AnyView {
    view! {
        <header class="topic-heading">
            <h1>{title}</h1>
            <p>{summary}</p>
            <div class="topic-actions">{actions}</div>
        </header>
    }
    .into_any()
}

/// The state, and the step that a link names.
fn open(topic: &Topic, code: Option<String>) -> Result<(TopicState, Option<u32>), String> {
    if let Some(code) = code {
        return links::topic::decode_with_step(topic, &code).map_err(|error| error.to_string());
    }
    let unreadable = || {
        let cause = StorageError::Unreadable;
        format!("Your saved draft could not be read: {cause}. A change here will replace it.")
    };
    match slot(topic).load::<String>() {
        Ok(Some(code)) => links::topic::decode_with_step(topic, &code).map_err(|_| unreadable()),
        Ok(None) | Err(StorageError::Blocked) => Ok((TopicState::new(topic), None)),
        Err(_) => Err(unreadable()),
    }
}

/// Saves after each change, and not before. A visitor's changes are kept in the address.
fn keep(panel: Panel, is_visitor: bool, notice: RwSignal<Option<String>>) {
    let unsaved = ArcStoredValue::new(None::<TopicState>);
    let pending = unsaved.clone();
    let save = move || {
        let Some(state) = pending.write_value().take() else { return };
        let problem = save(&state, is_visitor).err();
        notice.try_set(problem.map(|cause| not_kept(&cause)));
    };
    let timer = StoredValue::new(None::<TimeoutHandle>);
    let (later, on_leaving) = (save.clone(), save.clone());
    // Writing back what came from another tab could undo that tab's next change.
    let adopted = StoredValue::new(None::<TopicState>);
    let adopt_stored = move || {
        // A notice means that what is on screen may be stored nowhere.
        if let (Ok((stored, _)), None) = (open(panel.topic, None), notice.get_untracked()) {
            adopted.set_value(Some(stored.clone()));
            panel.restore(stored);
        }
    };
    if !is_visitor {
        slot(panel.topic).follow(Rc::new(adopt_stored));
    }
    let note_change = move |state: &TopicState, _: Option<&_>, _| {
        let is_own = adopted.write_value().take().as_ref() != Some(state);
        unsaved.set_value(is_own.then(|| state.clone()));
        timer.get_value().inspect(|timer| timer.clear());
        timer.set_value(set_timeout_with_handle(later.clone(), SAVE_DELAY).ok());
    };
    Effect::watch(move || panel.state(), note_change, false);
    let listener = window_event_listener(leptos::ev::pagehide, move |_| on_leaving());
    on_cleanup(move || {
        listener.remove();
        save();
    });
}

fn save(state: &TopicState, is_visitor: bool) -> Result<(), String> {
    let slot = slot(state.topic());
    if !is_visitor && *state == TopicState::new(state.topic()) {
        // With storage blocked there is nothing to clear.
        let _ = slot.clear();
        return Ok(());
    }
    let code = links::topic::encode(state).map_err(|_| "they are too large to store")?;
    if !is_visitor {
        return slot.save(&code).map_err(|error| error.to_string());
    }
    // The reader may have left by now.
    if let Route::Topic { lab, code: Some(_), purpose } = Route::current()
        && lab == state.lab
    {
        Route::Topic { lab, code: Some(code), purpose }.replace_address();
    }
    Ok(())
}

fn slot(topic: &Topic) -> Slot {
    Slot::new(&format!("lab.{}", topic.id), DRAFT_VERSION)
}

/// Until the next change, it undoes itself.
fn reset_button(panel: Panel) -> Option<AnyView> {
    let discarded = RwSignal::new(None::<TopicState>);
    let is_original = Memo::new(move |_| panel.state() == TopicState::new(panel.topic));
    let undoes = move || is_original.get() && discarded.read().is_some();
    let press = move |_| {
        if !is_original.get_untracked() {
            discarded.set(Some(untrack(|| panel.state())));
            panel.restore(TopicState::new(panel.topic));
        } else if let Some(state) = discarded.try_update(Option::take).flatten() {
            panel.restore(state);
        }
    };
    let is_idle = move || (is_original.get() && !undoes()).to_string();
    let button = view! {
        <button type="button" class="button quiet small" aria-disabled=is_idle on:click=press>
            <Icon glyph=Glyph::Undo />
            {move || if undoes() { "Undo reset" } else { "Reset" }}
        </button>
    };
    (!panel.topic.knobs.is_empty()).then(|| button.into_any())
}
