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
    Machine,
    /// The list of topic labs.
    Topics,
    /// The code is the text of a `links::topic` link.
    Topic {
        lab: String,
        code: Option<String>,
        purpose: LinkUse,
    },
    /// The section is the id of a heading, a figure or an exercise.
    Chapter {
        chapter: String,
        section: Option<String>,
    },
    /// The code is the text of a `links::Link`.
    Link {
        purpose: LinkUse,
        code: String,
    },
    EmbeddedFigure {
        chapter: String,
        figure: String,
    },
    NotFound,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkUse {
    Open,
    Present,
    /// The view of this name, alone. A topic lab is embedded whole, and the name is empty.
    Embed(String),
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

    pub fn topic(lab: &str) -> Route {
        Route::Topic { lab: lab.to_string(), code: None, purpose: LinkUse::Open }
    }

    pub fn chapter(chapter: &str, section: Option<&str>) -> Route {
        Route::Chapter { chapter: chapter.to_string(), section: section.map(String::from) }
    }

    pub fn href(&self) -> String {
        match self {
            Route::Lab { example } => format!("#/lab/{example}"),
            Route::Learn => "#/learn".to_string(),
            Route::Glossary => "#/learn/glossary".to_string(),
            Route::Machine => "#/machine".to_string(),
            Route::Topics => "#/labs".to_string(),
            Route::Topic { lab, code: None, .. } => format!("#/labs/{lab}"),
            Route::Topic { lab, code: Some(code), purpose } => match purpose {
                LinkUse::Open => format!("#/labs/{lab}/{code}"),
                LinkUse::Present => format!("#/present/labs/{lab}/{code}"),
                LinkUse::Embed(_) => format!("#/embed/labs/{lab}/{code}"),
            },
            Route::Chapter { chapter, section: None } => format!("#/learn/{chapter}"),
            Route::Chapter { chapter, section: Some(section) } => {
                format!("#/learn/{chapter}/{section}")
            }
            Route::Link { purpose: LinkUse::Open, code } => format!("#/link/{code}"),
            Route::Link { purpose: LinkUse::Present, code } => format!("#/present/{code}"),
            Route::Link { purpose: LinkUse::Embed(view), code } => format!("#/embed/{view}/{code}"),
            Route::EmbeddedFigure { chapter, figure } => {
                format!("#/embed/learn/{chapter}/{figure}")
            }
            Route::NotFound => "#/".to_string(),
        }
    }

    /// The whole address, for use on other sites.
    pub fn url(&self) -> String {
        let here = window().location().href().unwrap_or_default();
        format!("{}{}", here.split('#').next().unwrap_or_default(), self.href())
    }

    pub fn purpose(&self) -> LinkUse {
        match self {
            Route::Link { purpose, .. } | Route::Topic { purpose, .. } => purpose.clone(),
            Route::EmbeddedFigure { figure, .. } => LinkUse::Embed(figure.clone()),
            _ => LinkUse::Open,
        }
    }

    pub fn is_embedded(&self) -> bool {
        matches!(self.purpose(), LinkUse::Embed(_))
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

    pub fn parse(hash: &str) -> Route {
        let path = hash.trim_start_matches('#').split('?').next().unwrap_or_default();
        let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let link = |purpose, code: &[&str]| Route::Link { purpose, code: code.join("/") };
        let topic_link = |purpose, lab: &str, code: &str| Route::Topic {
            lab: lab.into(),
            code: Some(code.into()),
            purpose,
        };
        match segments[..] {
            [] | ["lab"] => Route::home(),
            ["lab", example] => Route::lab(example),
            ["machine"] => Route::Machine,
            ["labs"] => Route::Topics,
            ["labs", lab] => Route::topic(lab),
            ["labs", lab, code] => topic_link(LinkUse::Open, lab, code),
            ["present", "labs", lab, code] => topic_link(LinkUse::Present, lab, code),
            ["embed", "labs", lab, code] => topic_link(LinkUse::Embed(String::new()), lab, code),
            ["learn"] => Route::Learn,
            ["learn", "glossary"] => Route::Glossary,
            ["learn", chapter] => Route::chapter(chapter, None),
            ["learn", chapter, section] => Route::chapter(chapter, Some(section)),
            ["link", ref code @ ..] => link(LinkUse::Open, code),
            ["present", ref code @ ..] => link(LinkUse::Present, code),
            ["embed", "learn", chapter, figure] => {
                Route::EmbeddedFigure { chapter: chapter.into(), figure: figure.into() }
            }
            ["embed", view, ref code @ ..] => link(LinkUse::Embed(view.into()), code),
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
        for purpose in [LinkUse::Open, LinkUse::Present, LinkUse::Embed(String::new())] {
            let route = Route::Topic { lab: "cache".into(), code: Some("1.a".into()), purpose };
            assert_eq!(Route::parse(&route.href()), route);
        }
    }
}
