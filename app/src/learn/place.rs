//! The reader's place in a chapter.
//!
//! Headings, figures and exercises are landmarks. The address follows the last one passed, so that
//! a reload and the Back button return there. The bookmark follows only downwards, because a reader
//! who is leaving scrolls up to the header first.

use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Element, HtmlElement};

use super::dom::select_all;
use super::logbook::{Logbook, now, use_logbook};
use crate::route::Route;
use crate::site::{focus_page, move_focus_to};
use crate::widgets::on_resize;

/// The class of a chapter that is being built, out of sight.
pub const ARRIVING: &str = "arriving";

const HEADINGS: &str = ".chapter-body > .prose > h2";
const LANDMARKS: &str = ".chapter-body > .prose > h2, .chapter-body > [id]";
/// A landmark is passed once its top is within this many pixels of the window's.
const READING_LINE: f64 = 160.0;

#[derive(Clone, Copy)]
pub struct Place {
    pub sections: RwSignal<Vec<Section>>,
    /// The id of the section being read.
    pub section: RwSignal<Option<String>>,
    chapter: StoredValue<String>,
    root: NodeRef<Div>,
    logbook: Logbook,
    scroll_position: StoredValue<f64>,
    /// The landmark to keep in place while exercises above it are still taking their size.
    held: StoredValue<Option<Element>, LocalStorage>,
}

#[derive(Clone, PartialEq)]
pub struct Section {
    pub id: String,
    pub title: String,
}

impl Place {
    /// It follows the reader from [`Place::arrive`] on.
    pub fn track(chapter: &str, root: NodeRef<Div>) -> Place {
        let place = Place {
            sections: RwSignal::default(),
            section: RwSignal::default(),
            chapter: StoredValue::new(chapter.to_string()),
            root,
            logbook: use_logbook(),
            scroll_position: StoredValue::new(0.0),
            held: StoredValue::new_local(None),
        };
        on_resize(root, move || place.hold_steady());
        let let_go = move || place.held.set_value(None);
        let listeners = [
            window_event_listener(ev::wheel, move |_| let_go()),
            window_event_listener(ev::pointerdown, move |_| let_go()),
            window_event_listener(ev::keydown, move |_| let_go()),
            window_event_listener(ev::hashchange, move |_| place.go_to_address()),
            window_event_listener(ev::scroll, move |_| place.follow_reader()),
        ];
        on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
        place
    }

    /// Shows the chapter, whose blocks are now all there, at the place in the address.
    pub fn arrive(self) -> Option<()> {
        let root = self.root.try_get_untracked()??;
        root.class_list().remove_1(ARRIVING).ok()?;
        self.sections.set(name_sections(&select_all(&root, HEADINGS)));
        self.go_to_address();
        Some(())
    }

    pub fn route_to(self, landmark: Option<&str>) -> Route {
        Route::chapter(&self.chapter.read_value(), landmark)
    }

    /// An unknown landmark, perhaps a heading that was since renamed, gives the top of the chapter.
    pub fn go_to(self, landmark: Option<&str>) {
        let element = landmark.and_then(|id| document().get_element_by_id(id));
        self.held.set_value(element.clone().filter(|_| is_settling()));
        match element {
            Some(element) => {
                move_focus_to(&element);
                element.scroll_into_view();
            }
            None => focus_page(),
        }
        self.mark(landmark);
    }

    fn hold_steady(self) {
        if let Some(element) = self.held.try_get_value().flatten() {
            element.scroll_into_view();
            self.held.set_value(Some(element).filter(|_| is_settling()));
        }
    }

    fn go_to_address(self) {
        if let Some(landmark) = self.addressed_landmark() {
            self.go_to(landmark.as_deref());
        }
    }

    /// `None` once the address has left this chapter.
    fn addressed_landmark(self) -> Option<Option<String>> {
        match Route::current() {
            Route::Chapter { chapter, section } if chapter == *self.chapter.try_read_value()? => {
                Some(section)
            }
            _ => None,
        }
    }

    fn follow_reader(self) {
        let (Some(addressed), Some(root)) = (self.addressed_landmark(), self.root.get_untracked())
        else {
            return;
        };
        if root.class_list().contains(ARRIVING) {
            return;
        }
        let last_passed = |selector| {
            let is_passed = |it: &HtmlElement| it.get_bounding_client_rect().top() < READING_LINE;
            select_all(&root, selector).into_iter().take_while(is_passed).last().map(|it| it.id())
        };
        let (section, landmark) = (last_passed(HEADINGS), last_passed(LANDMARKS));
        if *self.section.read_untracked() != section {
            self.section.set(section);
        }
        let position = window().scroll_y().unwrap_or_default();
        let before = std::mem::replace(&mut *self.scroll_position.write_value(), position);
        if landmark != addressed {
            self.route_to(landmark.as_deref()).replace_address();
            if position > before {
                self.mark(landmark.as_deref());
            }
        }
    }

    fn mark(self, landmark: Option<&str>) {
        let chapter = self.chapter.read_value();
        self.logbook.change(|progress| progress.move_bookmark(&chapter, landmark, now()));
    }
}

fn is_settling() -> bool {
    matches!(document().query_selector(".exercise-waiting:not([hidden])"), Ok(Some(_)))
}

/// Gives each heading an id, unless it has one.
fn name_sections(headings: &[HtmlElement]) -> Vec<Section> {
    let section = |heading: &HtmlElement| {
        let title = heading.text_content().unwrap_or_default();
        if heading.id().is_empty() {
            let mut id = slug(&title);
            while id.is_empty() || document().get_element_by_id(&id).is_some() {
                id.push_str("-again");
            }
            heading.set_id(&id);
        }
        Section { id: heading.id(), title }
    };
    headings.iter().map(section).collect()
}

fn slug(title: &str) -> String {
    let title = title.to_lowercase().replace(['’', '\''], "");
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_needs_no_escaping_in_an_address() {
        assert_eq!(slug("Amdahl’s law, and 2 ≥ 1?"), "amdahls-law-and-2-1");
    }
}
