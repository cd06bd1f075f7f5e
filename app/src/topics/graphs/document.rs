//! The graph's text, and its history.
//!
//! A short text is a setting, and so goes into drafts and links. A long one is kept on the device,
//! and the settings hold only its key.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use protocol::Text;

use crate::reader_files::{keep, recall};
use crate::topics::Panel;

const MOST_VERSIONS: usize = 500;
const MOST_BYTES_OF_HISTORY: usize = 128 << 20;

const NOT_KEPT: &str = "This browser has no room to keep so large a graph, so it will not survive \
    a reload. Keep your file, or export it as DOT.";
const NOT_HERE: &str = "This graph was too large to go in a link or a draft, and this browser has \
    no copy of it. Open its file again.";

#[derive(Clone, Copy)]
pub struct Document {
    /// `None` until a long text has been fetched.
    pub text: Memo<Option<Text>>,
    /// Why a file was not opened or kept.
    pub problem: RwSignal<Option<String>>,
    /// Fires when another graph takes this one's place.
    pub opened: Trigger,
    panel: Panel,
    /// With its key.
    long_text: RwSignal<Option<(Arc<str>, Text)>>,
    history: RwSignal<History>,
}

#[derive(Default)]
struct History {
    past: Vec<Text>,
    future: Vec<Text>,
    /// A run of keystrokes is undone as one.
    is_typing: bool,
}

impl Document {
    pub fn new(panel: Panel) -> Document {
        let (short_text, key) = (panel.text("graph"), panel.text("file"));
        let long_text = RwSignal::new(None::<(Arc<str>, Text)>);
        let text = Memo::new(move |_| match key.get() {
            key if key.is_empty() => Some(short_text.get().into()),
            key => long_text.get().filter(|(own, _)| *own == key).map(|(_, text)| text),
        });
        let (problem, history) = Default::default();
        let document =
            Document { text, problem, opened: Trigger::new(), panel, long_text, history };
        Effect::new(move || {
            let key = key.get();
            if text.read_untracked().is_none() {
                spawn_local(document.fetch(key));
            }
        });
        document
    }

    /// Another graph altogether.
    pub fn open(self, text: Text) {
        self.change(text, false);
        self.opened.notify();
    }

    pub fn change(self, text: Text, is_typing: bool) {
        self.history.update(|history| {
            if !(is_typing && history.is_typing) {
                history.remember(self.text.get_untracked());
            }
            history.future.clear();
            history.is_typing = is_typing;
        });
        self.show(text);
    }

    pub fn can_undo(self) -> bool {
        !self.history.read().past.is_empty()
    }

    pub fn can_redo(self) -> bool {
        !self.history.read().future.is_empty()
    }

    pub fn undo(self) {
        self.travel(|history| (&mut history.past, &mut history.future));
    }

    pub fn redo(self) {
        self.travel(|history| (&mut history.future, &mut history.past));
    }

    fn travel(self, ways: fn(&mut History) -> (&mut Vec<Text>, &mut Vec<Text>)) {
        let arrival = self.history.try_update(|history| {
            history.is_typing = false;
            let (ahead, behind) = ways(history);
            ahead.pop().inspect(|_| behind.extend(self.text.get_untracked()))
        });
        if let Some(text) = arrival.flatten() {
            self.show(text);
        }
    }

    fn show(self, text: Text) {
        self.problem.set(None);
        if text.attachment.is_none() {
            self.panel.set("graph", &text.content);
            return self.panel.set("file", "");
        }
        let key: Arc<str> = format!("{}-{}", js_sys::Date::now(), text.size()).into();
        self.long_text.set(Some((key.clone(), text.clone())));
        self.panel.set("graph", "");
        self.panel.set("file", &key);
        spawn_local(async move {
            if keep(&key, &text).await.is_none() {
                self.problem.try_set(Some(NOT_KEPT.into()));
            }
        });
    }

    async fn fetch(self, key: Arc<str>) {
        let text = recall(&key).await;
        // The reader may have opened another meanwhile.
        if self.text.try_get_untracked() != Some(None) {
            return;
        }
        match text {
            Some(text) => self.long_text.set(Some((key, text))),
            None => self.problem.set(Some(NOT_HERE.into())),
        }
    }
}

impl History {
    fn remember(&mut self, text: Option<Text>) {
        self.past.extend(text);
        let bytes = |texts: &[Text]| texts.iter().map(Text::size).sum::<usize>();
        while self.past.len() > MOST_VERSIONS || bytes(&self.past) > MOST_BYTES_OF_HISTORY {
            self.past.remove(0);
        }
    }
}
