//! The table's text. It is a setting, unless it is too long for a draft or a link.

use leptos::prelude::*;
use protocol::Text;

use crate::topics::Panel;

#[derive(Clone, Copy)]
pub struct Table {
    pub text: Memo<Text>,
    panel: Panel,
    /// It stands in for the setting, until that changes.
    attached: RwSignal<Option<Text>>,
}

impl Table {
    pub fn new(panel: Panel) -> Table {
        let (setting, attached) = (panel.text("table"), RwSignal::new(None));
        Effect::watch(move || setting.get(), move |_, _, _| attached.set(None), false);
        let text = Memo::new(move |_| attached.get().unwrap_or_else(|| setting.get().into()));
        Table { text, panel, attached }
    }

    pub fn set(self, text: Text) {
        if text.attachment.is_none() {
            self.panel.set("table", &text.content);
        }
        self.attached.set(text.attachment.map(|_| text));
    }
}
