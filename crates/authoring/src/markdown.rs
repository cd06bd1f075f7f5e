//! Markdown to HTML, with math, terms, asides and checked links.
//!
//! Placeholders must come through untouched, to be filled in later. So each is swapped for a long
//! number, which Markdown, LaTeX and C all leave whole, and is swapped back afterwards.

use std::collections::BTreeSet;

use lessons::course::source::Files;
use lessons::course::{Flaw, Text, replace_placeholders};
use math_core::{LatexToMathML, MathDisplay};
use models::topics::Topic;
use protocol::course::Html;
use pulldown_cmark::{
    BlockQuoteKind, CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd,
    html,
};

use crate::{Library, glossary, listing};

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_SMART_PUNCTUATION)
    .union(Options::ENABLE_WIKILINKS)
    .union(Options::ENABLE_GFM);

pub struct Markdown<'a> {
    /// The ids of the terms that have been mentioned.
    pub mentioned: BTreeSet<String>,
    library: &'a Library,
    files: &'a Files,
    placeholders: Vec<String>,
    /// What will close the link or term that is open.
    link_end: &'static str,
    /// The label and the text of the listing that is open.
    listing: Option<(String, String)>,
}

impl<'a> Markdown<'a> {
    pub fn new(library: &'a Library, files: &'a Files) -> Markdown<'a> {
        let (mentioned, placeholders, link_end, listing) = Default::default();
        Markdown { mentioned, library, files, placeholders, link_end, listing }
    }

    pub fn blocks(&mut self, source: &Text) -> Result<Text, Flaw> {
        self.placeholders.clear();
        let masked = replace_placeholders(&source.text, |contents| {
            self.placeholders.push(format!("{{{{{contents}}}}}"));
            Ok(mask(self.placeholders.len() - 1))
        });
        let masked = masked.map_err(|flaw| Flaw { offset: source.offset + flaw.offset, ..flaw })?;
        let mut events = Vec::new();
        for (event, range) in Parser::new_ext(&masked, OPTIONS).into_offset_iter() {
            let event = self.convert(event).map_err(|message| Flaw {
                quote: self.unmask(&masked[range]),
                ..source.flaw(message)
            })?;
            events.push(event);
        }
        let mut markup = String::new();
        html::push_html(&mut markup, events.into_iter());
        Ok(Text::new(self.unmask(&arrange(&markup)).trim(), source.offset))
    }

    /// One paragraph, without its tags.
    pub fn inline(&mut self, source: &Text) -> Result<Text, Flaw> {
        let blocks = self.blocks(source)?;
        let inside = blocks.text.strip_prefix("<p>").and_then(|rest| rest.strip_suffix("</p>"));
        match inside {
            Some(inside) if !inside.contains("<p>") => Ok(source.part(inside)),
            _ => Err(source.flaw("this must be one plain paragraph")),
        }
    }

    fn convert<'text>(&mut self, event: Event<'text>) -> Result<Event<'text>, String> {
        let markup = match event {
            Event::InlineMath(latex) => self.math(&latex, MathDisplay::Inline)?,
            Event::DisplayMath(latex) => {
                format!("{EQUATION_START}{}{EQUATION_END}", self.math(&latex, MathDisplay::Block)?)
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                self.link(link_type, &dest_url)?
            }
            Event::Code(code) if code.contains(' ') && code.len() <= LONGEST_UNBROKEN_CODE => {
                format!("<code class=\"unbroken\">{}</code>", Html::from_text(&code).0)
            }
            Event::End(TagEnd::Link) => self.link_end.to_owned(),
            Event::Start(Tag::BlockQuote(kind)) => {
                format!("<div class=\"aside {}\" role=\"note\">", aside_class(kind)?)
            }
            Event::End(TagEnd::BlockQuote(_)) => "</div>".to_owned(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                self.listing = Some((label.to_string(), String::new()));
                String::new()
            }
            Event::Text(text) if self.listing.is_some() => {
                self.listing.iter_mut().for_each(|(_, body)| *body += &text);
                String::new()
            }
            Event::End(TagEnd::CodeBlock) => {
                let (label, body) = self.listing.take().unwrap_or_default();
                listing::render(&label, &body, self.files)?
            }
            other => return objection(&other).map_or(Ok(other), |reason| Err(reason.to_owned())),
        };
        Ok(Event::InlineHtml(markup.into()))
    }

    fn math(&self, latex: &str, display: MathDisplay) -> Result<String, String> {
        // Braces keep a mask whole after `^` or `_`, and apart from any digits beside it.
        let masks = (0..self.placeholders.len()).map(mask);
        let latex =
            masks.fold(latex.to_owned(), |latex, it| latex.replace(&it, &format!("{{{it}}}")));
        match LatexToMathML::default().convert_with_local_state(&latex, display) {
            Ok(converted) => Ok(converted.mathml),
            Err(error) => Err(format!("this math cannot be read: {}", error.error_message())),
        }
    }

    fn link(&mut self, kind: LinkType, target: &str) -> Result<String, String> {
        if matches!(kind, LinkType::WikiLink { .. }) {
            // In a table, the bar of `[[steal\|stolen]]` comes with a backslash, which ids drop.
            let term = glossary::find(&self.library.terms, target);
            let id = &term.ok_or_else(|| format!("`{target}` is not in the glossary"))?.id;
            self.mentioned.insert(id.clone());
            self.link_end = "</button>";
            return Ok(format!("<button type=\"button\" class=\"term\" data-term=\"{id}\">"));
        }
        self.link_end = "</a>";
        let address = match target.split_once(':') {
            Some(("chapter", id)) if self.library.chapter_ids().any(|other| other == id) => {
                format!("#/learn/{id}")
            }
            Some(("lab", id)) if lessons::example(id).is_some() => format!("#/lab/{id}"),
            Some(("labs", id)) if Topic::find(id).is_some() => format!("#/labs/{id}"),
            Some(("page", "machine")) => "#/machine".to_owned(),
            Some(("labs", id)) => return Err(format!("there is no topic lab `{id}`")),
            Some(("chapter", id)) => return Err(format!("there is no chapter `{id}`")),
            Some(("lab", id)) => return Err(format!("there is no example `{id}`")),
            Some(("https", _)) => Html::from_text(target).0,
            _ => return Err("a link starts with chapter:, lab:, labs:, page: or https:".to_owned()),
        };
        Ok(format!("<a href=\"{address}\">"))
    }

    fn unmask(&self, text: &str) -> String {
        let placeholders = self.placeholders.iter().enumerate();
        placeholders.fold(text.to_owned(), |text, (index, it)| text.replace(&mask(index), it))
    }
}

/// This many characters fit a phone's line, even inside an exercise.
const LONGEST_UNBROKEN_CODE: usize = 28;
const EQUATION_START: &str = "<div class=\"equation\" tabindex=\"0\">";
const EQUATION_END: &str = "</div><!---->";

fn mask(index: usize) -> String {
    format!("7391{index:04}1937")
}

/// A `div` cannot be in a paragraph, and a table needs one to scroll in.
fn arrange(markup: &str) -> String {
    let mut arranged = String::new();
    for part in markup.split_inclusive("<p>").flat_map(|part| part.split_inclusive("</p>")) {
        if part.ends_with("</p>") {
            let part = part.replace(EQUATION_START, &format!("</p>{EQUATION_START}"));
            arranged += &part.replace(EQUATION_END, "</div><p>");
        } else {
            arranged += &part.replace(EQUATION_END, "</div>");
        }
    }
    let arranged =
        keep_punctuation_with_math(&arranged).replace("<p></p>", "").replace("<p>\n</p>", "");
    let arranged = arranged.replace("<table>", "<div class=\"table\" tabindex=\"0\"><table>");
    arranged.replace("</table>", "</table></div>")
}

/// Browsers break a line after math even if a comma or a full stop comes next.
fn keep_punctuation_with_math(markup: &str) -> String {
    let mut parts = markup.split("<math>");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (math, after) = part.split_once("</math>").unwrap_or((part, ""));
        let rest = after.trim_start_matches(['.', ',', ':', ';', '?', ')']);
        kept += &match &after[..after.len() - rest.len()] {
            "" => format!("<math>{part}"),
            marks => format!("<span class=\"unbroken\"><math>{math}</math>{marks}</span>{rest}"),
        };
    }
    kept
}

fn aside_class(kind: Option<BlockQuoteKind>) -> Result<&'static str, String> {
    match kind {
        None | Some(BlockQuoteKind::Note) => Ok("note"),
        Some(BlockQuoteKind::Tip) => Ok("try"),
        Some(BlockQuoteKind::Warning) => Ok("trap"),
        Some(_) => Err("an aside is a NOTE, a TIP or a WARNING".to_owned()),
    }
}

fn objection(event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Html(_) | Event::InlineHtml(_) => "this reads as HTML; put code in backticks",
        Event::Start(Tag::Image { .. }) => "use a live figure, not an image",
        Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) => "headings start at ##",
        Event::Start(Tag::CodeBlock(_)) => "this is indented, so it reads as code; use a fence",
        Event::Text(text) if text.contains('$') => "this `$` opens or closes no math",
        _ => return None,
    })
}
