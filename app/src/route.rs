//! Addresses. They live after the `#`, so any static host can serve the site under any path.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Lab {
        example: String,
    },
    /// The course's home page.
    Learn,
    Glossary,
    /// The section is the id of a heading, a figure or an exercise.
    Chapter {
        chapter: String,
        section: Option<String>,
    },
    NotFound,
}

/// The example that a first visit opens.
const FIRST_EXAMPLE: &str = "fib";

/// The route in the address bar, as it changes.
pub fn track_route() -> Memo<Route> {
    let route = RwSignal::new(Route::current());
    let listener = window_event_listener(ev::hashchange, move |_| route.set(Route::current()));
    on_cleanup(move || listener.remove());
    Memo::new(move |_| route.get())
}

impl Route {
    pub fn current() -> Route {
        Route::parse(&window().location().hash().unwrap_or_default())
    }

    pub fn home() -> Route {
        Route::lab(FIRST_EXAMPLE)
    }

    pub fn lab(example: &str) -> Route {
        Route::Lab { example: example.to_string() }
    }

    pub fn chapter(chapter: &str, section: Option<&str>) -> Route {
        Route::Chapter { chapter: chapter.to_string(), section: section.map(String::from) }
    }

    pub fn href(&self) -> String {
        match self {
            Route::Lab { example } => format!("#/lab/{example}"),
            Route::Learn => "#/learn".to_string(),
            Route::Glossary => "#/learn/glossary".to_string(),
            Route::Chapter { chapter, section: None } => format!("#/learn/{chapter}"),
            Route::Chapter { chapter, section: Some(section) } => {
                format!("#/learn/{chapter}/{section}")
            }
            Route::NotFound => "#/".to_string(),
        }
    }

    pub fn visit(&self) {
        let _ = window().location().set_hash(&self.href());
    }

    /// Changes the address, but neither the page nor the length of the history.
    pub fn replace_address(&self) {
        if let Ok(history) = window().history() {
            let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&self.href()));
        }
    }

    fn parse(hash: &str) -> Route {
        let path = hash.trim_start_matches('#').split('?').next().unwrap_or_default();
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        match segments[..] {
            [] | ["lab"] => Route::home(),
            ["lab", example] => Route::lab(example),
            ["learn"] => Route::Learn,
            ["learn", "glossary"] => Route::Glossary,
            ["learn", chapter] => Route::chapter(chapter, None),
            ["learn", chapter, section] => Route::chapter(chapter, Some(section)),
            _ => Route::NotFound,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_addresses() {
        for hash in ["", "#", "#/", "#/lab", "#/lab/"] {
            assert_eq!(Route::parse(hash), Route::home(), "{hash}");
        }
        assert_eq!(Route::parse("#/lab/queens/?from=mail"), Route::lab("queens"));
        assert_eq!(Route::parse("#/lab/queens/8"), Route::NotFound);
        assert_eq!(Route::parse("#/learn/races/locks/more"), Route::NotFound);
    }

    #[test]
    fn reads_its_own_addresses() {
        let chapters = [None, Some("locks")].map(|section| Route::chapter("races", section));
        for route in [Route::lab("queens"), Route::Learn, Route::Glossary].iter().chain(&chapters) {
            assert_eq!(&Route::parse(&route.href()), route);
        }
    }
}
