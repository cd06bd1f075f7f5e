//! The two plain inputs: a number, and a choice.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use protocol::course::{Attempt, Html, Mark};

use super::Answering;

/// It asks for no numeric keypad, which would lack the `/` and `%` that an answer may have.
pub fn number(unit: String, answering: Answering) -> AnyView {
    let read = move |event| {
        let text = event_target_value(&event);
        let is_blank = text.trim().is_empty();
        answering.draft.set(if is_blank {
            Err("Type a number first.")
        } else {
            Ok(Attempt::Number(text))
        });
    };
    // Beside a field, a cross would look like a button that clears it.
    let unit_in_words = if unit == "×" { "times".to_string() } else { unit };
    view! {
        <label class="answer-number">
            <span>"Your answer"</span>
            <input
                type="text"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="done"
                on:input=read
                on:keydown=submit_on_enter(answering)
            />
            <span>{unit_in_words}</span>
        </label>
    }
    .into_any()
}

pub fn choice(options: Vec<Html>, answering: Answering) -> AnyView {
    let group = unique_name();
    let option = |(index, option): (u32, Html)| {
        let is_marked = move |mark| {
            *answering.draft.read() == Ok(Attempt::Choice(index))
                && answering.assessment.read().as_ref().is_some_and(|it| it.mark == mark)
        };
        view! {
            <label class:right=move || is_marked(Mark::Right) class:wrong=move || is_marked(Mark::Wrong)>
                <input
                    type="radio"
                    name=group.clone()
                    on:change=move |_| answering.draft.set(Ok(Attempt::Choice(index)))
                    on:keydown=submit_on_enter(answering)
                />
                <span inner_html=option.0 />
            </label>
        }
    };
    view! {
        <div class="answer-choice" role="radiogroup" aria-label="Your answer">
            {(0..).zip(options).map(option).collect_view()}
        </div>
    }
    .into_any()
}

/// For a group of radio buttons.
pub fn unique_name() -> String {
    static GROUPS: AtomicU32 = AtomicU32::new(0);
    format!("options-{}", GROUPS.fetch_add(1, Ordering::Relaxed))
}

fn submit_on_enter(answering: Answering) -> impl Fn(KeyboardEvent) {
    move |event| {
        // With an input method for full-width digits, Enter first confirms the text.
        if event.key() == "Enter" && !event.is_composing() {
            answering.submit.run(());
        }
    }
}
