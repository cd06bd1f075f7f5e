//! Addresses. They live after the `#`, so any static host can serve the site under any path.

use leptos::ev;
use leptos::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Lab { example: String },
    NotFound,
}

/// The example that a first visit opens.
const FIRST_EXAMPLE: &str = "fib";

/// The route in the address bar, as it changes.
pub fn track_route() -> Memo<Route> {
    let read_hash = || window().location().hash().unwrap_or_default();
    let hash = RwSignal::new(read_hash());
    let listener = window_event_listener(ev::hashchange, move |_| hash.set(read_hash()));
    on_cleanup(move || listener.remove());
    Memo::new(move |_| hash.with(|hash| Route::parse(hash)))
}

impl Route {
    pub fn home() -> Route {
        Route::lab(FIRST_EXAMPLE)
    }

    pub fn lab(example: &str) -> Route {
        Route::Lab { example: example.to_string() }
    }

    pub fn href(&self) -> String {
        match self {
            Route::Lab { example } => format!("#/lab/{example}"),
            Route::NotFound => "#/".to_string(),
        }
    }

    pub fn visit(&self) {
        let _ = window().location().set_hash(&self.href());
    }

    fn parse(hash: &str) -> Route {
        let path = hash.trim_start_matches('#').split('?').next().unwrap_or_default();
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        match segments[..] {
            [] | ["lab"] => Route::home(),
            ["lab", example] => Route::lab(example),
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
        assert_eq!(Route::parse(&Route::lab("queens").href()), Route::lab("queens"));
        assert_eq!(Route::parse("#/lab/queens/?from=mail"), Route::lab("queens"));
        assert_eq!(Route::parse("#/lab/queens/8"), Route::NotFound);
    }
}
