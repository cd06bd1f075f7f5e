//! A reader's text, which may run to 64 MiB.
//!
//! Copying so much would hold the page up. So the page keeps only the start of a long text, and the
//! whole travels beside the request or the reply as an attachment: a blob, which is never copied.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cache::Source;
use crate::{Reply, Request, Setup, Subject};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    /// Only the start, if there is an attachment. A driver is always given the whole.
    pub content: Arc<str>,
    pub attachment: Option<Attachment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// The page numbers them, and uses no number twice.
    pub id: u32,
    pub bytes: u32,
}

impl Text {
    /// In bytes. A longer text is slow in a text box, and too much for a draft or a link.
    pub const LONGEST_EDITED: usize = 128 << 10;
    /// How much of an attached text the page keeps, to show it.
    pub const START: usize = 4096;

    /// In bytes, with the attachment.
    pub fn size(&self) -> usize {
        self.attachment.map_or(self.content.len(), |attachment| attachment.bytes as usize)
    }

    /// Cuts a long text down to its start, and gives the whole.
    pub fn shorten(&mut self) -> Option<Arc<str>> {
        (self.content.len() > Text::LONGEST_EDITED).then(|| {
            let start = self.content[..self.content.floor_char_boundary(Text::START)].into();
            std::mem::replace(&mut self.content, start)
        })
    }
}

impl<Content: Into<Arc<str>>> From<Content> for Text {
    fn from(content: Content) -> Text {
        Text { content: content.into(), attachment: None }
    }
}

impl Request {
    /// No request has more than one.
    pub fn text_mut(&mut self) -> Option<&mut Text> {
        match self {
            Request::Picture(asked) => asked.setup.text_mut(),
            Request::MeasuredGraph(asked) => asked.setup.text_mut(),
            Request::Speedup(asked) | Request::Prediction(asked, _) => asked.setup.text_mut(),
            Request::Grain(setup) => setup.text_mut(),
            Request::EditGraph(asked) => Some(&mut asked.text),
            Request::Fit(asked) => Some(&mut asked.table),
            Request::Cache(setup) | Request::MissCurve(setup) => match &mut setup.source {
                Source::Trace(text) => Some(text),
                Source::Program(_) => None,
            },
            _ => None,
        }
    }
}

impl Reply {
    pub fn text_mut(&mut self) -> Option<&mut Text> {
        match self {
            Reply::EditGraph(edited) => Some(&mut edited.text),
            Reply::Export(text) => Some(text),
            _ => None,
        }
    }
}

impl Setup {
    pub fn text_mut(&mut self) -> Option<&mut Text> {
        match &mut self.subject {
            Subject::File(text) => Some(text),
            Subject::Program(_) | Subject::Graph(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_text_is_shortened_and_no_letter_is_split() {
        assert_eq!(Text::from("a".repeat(Text::LONGEST_EDITED)).shorten(), None);

        let whole = "→".repeat(Text::LONGEST_EDITED);
        let mut text = Text::from(whole.as_str());
        assert_eq!(text.shorten().as_deref(), Some(whole.as_str()));
        assert_eq!(*text.content, "→".repeat(Text::START / 3));
    }
}
