//! Presentation mode. It is the same page, which `presentation.css` strips down and enlarges.

use leptos::html::Button;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::KeyboardEvent;

use crate::figures::Stepper;
use crate::route::{LinkUse, Route};
use crate::site::move_focus_to;
use crate::widgets::{Glyph, Icon, is_modified};

#[derive(Clone, Copy)]
pub struct Presentation {
    is_on: RwSignal<bool>,
    shows_code: RwSignal<bool>,
    player: Signal<Option<Stepper>>,
    /// The button that starts it, and that gets the focus back.
    button: NodeRef<Button>,
}

impl Presentation {
    pub fn new(player: Signal<Option<Stepper>>) -> Presentation {
        let presentation = Presentation {
            is_on: RwSignal::new(Route::current().purpose() == LinkUse::Present),
            shows_code: RwSignal::new(false),
            player,
            button: NodeRef::new(),
        };
        Effect::new(move || mark_page(presentation.is_on.get()));
        on_cleanup(|| mark_page(false));
        presentation.listen_to_keys();
        presentation
    }

    pub fn link_use(self) -> LinkUse {
        if self.is_on.get() { LinkUse::Present } else { LinkUse::Open }
    }

    /// `has_code` says that the page has a program to show beside its run.
    pub fn buttons(self, has_code: bool) -> AnyView {
        let Presentation { is_on, shows_code, .. } = self;
        view! {
            <button type="button" class="button quiet small" node_ref=self.button on:click=move |_| self.start()>
                <Icon glyph=Glyph::Present />
                "Present"
            </button>
            <Show when=move || is_on.get()>
                <div class="presenting" role="group" aria-label="Presentation">
                    <button type="button" class="button quiet small code-toggle" title="Show the code (C)" hidden=!has_code aria-pressed=move || shows_code.get().to_string() on:click=move |_| self.toggle_code()>
                        "Code"
                    </button>
                    <button type="button" class="button quiet square" aria-label="Full screen" title="Full screen (F)" on:click=|_| toggle_full_screen()>
                        <Icon glyph=Glyph::Fit />
                    </button>
                    <button type="button" class="button quiet small" aria-keyshortcuts="Escape" title="Escape" on:click=move |_| self.leave()>
                        "Leave"
                    </button>
                </div>
            </Show>
        }
        .into_any()
    }

    fn start(self) {
        if let Some(player) = self.player.get_untracked() {
            player.pause();
        }
        self.is_on.set(true);
        // The button goes, and on any other one Space would do more than play.
        if let Ok(Some(page)) = document().query_selector("main") {
            move_focus_to(&page);
        }
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }

    fn toggle_code(self) {
        self.shows_code.update(|shows| *shows = !*shows);
    }

    fn leave(self) {
        self.is_on.set(false);
        if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
        request_animation_frame(move || {
            if let Some(button) = self.button.try_get_untracked().flatten() {
                let _ = button.focus();
            }
        });
    }

    /// It hears each key first, so that a clicker works even while a slider has the focus.
    fn listen_to_keys(self) {
        let press = Closure::<dyn Fn(KeyboardEvent)>::new(move |event| self.press(&event));
        let press: js_sys::Function = press.into_js_value().unchecked_into();
        let _ = window().add_event_listener_with_callback_and_bool("keydown", &press, true);
        let press = StoredValue::new_local(press);
        on_cleanup(move || {
            press.try_with_value(|press| {
                window().remove_event_listener_with_callback_and_bool("keydown", press, true)
            });
        });
    }

    fn press(self, event: &KeyboardEvent) {
        if self.is_on.try_get_untracked() != Some(true) || is_modified(event) {
            return;
        }
        let is_typing = has_focus_in("input[type=text], textarea, .cm-editor");
        let arrows_are_free = !is_typing && !has_focus_in("input, select, .graph, .ir-listing");
        let is_in_menu = has_focus_in(".popover:has(> [aria-expanded=true])");
        match (event.key().as_str(), self.player.get_untracked()) {
            ("PageDown", Some(player)) => player.step(1),
            ("PageUp", Some(player)) => player.step(-1),
            ("ArrowDown", Some(player)) if arrows_are_free => player.step(1),
            ("ArrowUp", Some(player)) if arrows_are_free => player.step(-1),
            // A clicker's start button sends F5, and a reload would end the lecture.
            ("F5", _) => toggle_full_screen(),
            ("f" | "F", _) if !is_typing => toggle_full_screen(),
            ("c" | "C", _) if !is_typing => self.toggle_code(),
            ("Escape", _) if !is_typing && !is_in_menu => self.leave(),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    }
}

fn has_focus_in(selector: &str) -> bool {
    matches!(document().active_element().map(|it| it.closest(selector)), Some(Ok(Some(_))))
}

fn mark_page(is_presenting: bool) {
    if let Some(page) = document().document_element() {
        let _ = page.class_list().toggle_with_force("presentation", is_presenting);
    }
}

fn toggle_full_screen() {
    match (document().fullscreen_element(), document().document_element()) {
        (None, Some(page)) if document().fullscreen_enabled() => _ = page.request_fullscreen(),
        (Some(_), _) => document().exit_fullscreen(),
        _ => {}
    }
}
