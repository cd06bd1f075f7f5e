//! Renders one chapter.

use std::ops::Range;

use lessons::course::source::{FigureSource, Files};
use lessons::course::{Flaw, Scope, Text};
use protocol::course::{Block, Chapter, ChapterSummary, Exercise};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde::Deserialize;

use crate::document::{Document, file_name, list, parse_toml};
use crate::library::Folder;
use crate::markdown::{self, Markdown};
use crate::{Driver, Library, Mistake, embedded};

pub struct Rendered {
    pub chapter: Chapter,
    pub part: String,
    pub(crate) document: Document,
    /// Where each of the chapter's blocks begins in the document.
    pub(crate) starts: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    title: String,
    part: String,
    summary: String,
    minutes: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Prose,
    Figure,
    Exercise,
}

/// A block whose numbers are still to be computed.
enum Draft {
    Prose(Text),
    Figure(String, Box<FigureSource>),
    Exercise(Exercise),
}

const FRONT_MATTER_FENCE: &str = "+++\n";

impl Library {
    /// Exercises are only read here; [`Rendered::verify`] poses them. The id must be a chapter's.
    pub fn render(&self, id: &str, driver: &mut Driver) -> Result<Rendered, Vec<Mistake>> {
        let folder = self.chapters.iter().find(|folder| folder.id == id).expect("a chapter's id");
        let (document, files) = read(folder).map_err(|mistake| vec![mistake])?;
        let (front, body_start) = front_matter(&document).map_err(|mistake| vec![mistake])?;
        let mut markdown = Markdown::new(self, &files);
        let mut watcher = ();
        let mut examiner = driver.examiner(&mut watcher);
        let mut scope = Scope::new(&mut examiner, &files);

        // Prose may quote a later figure, so all are named before anything is computed.
        let mut ids = Vec::new();
        let drafts = gather(&document, sections(&document.text, body_start), |(section, text)| {
            let draft = draft(section, text, &mut markdown, &files)?;
            if let Draft::Figure(id, source) = &draft {
                scope.name_figure(&format!("{}.", id.replace('-', "_")), &[source])?;
            }
            if let Draft::Figure(id, _) | Draft::Exercise(Exercise { id, .. }) = &draft {
                if ids.contains(id) {
                    return Err(format!("an earlier figure or exercise has the id `{id}`").into());
                }
                ids.push(id.clone());
            }
            Ok(draft)
        })?;
        let blocks = gather(&document, drafts, |draft| match draft {
            Draft::Prose(template) => scope.markup(&template).map(Block::Prose),
            Draft::Figure(id, source) => scope.figure(&id, &[&source]).map(Block::Figure),
            Draft::Exercise(exercise) => Ok(Block::Exercise(exercise)),
        })?;

        let (starts, blocks) = blocks.into_iter().unzip();
        let FrontMatter { title, part, summary, minutes } = front;
        let (id, number, exercises) = (id.to_owned(), folder.number, Vec::new());
        let mut chapter = Chapter {
            summary: ChapterSummary { id, number, title, summary, minutes, exercises },
            blocks,
            terms: markdown.mentioned.iter().map(|id| self.terms[id].clone()).collect(),
        };
        chapter.summary.exercises = chapter.exercises().map(|it| it.id.clone()).collect();
        Ok(Rendered { chapter, part, document, starts })
    }
}

fn read(folder: &Folder) -> Result<(Document, Files), Mistake> {
    let mut files = Files::new();
    for path in list(&folder.path)? {
        if path.extension().is_some_and(|extension| extension == "c") {
            files.insert(file_name(&path), Document::read(&path)?.text);
        }
    }
    Ok((Document::read(&folder.path.join("chapter.md"))?, files))
}

/// Also gives where the rest begins.
fn front_matter(document: &Document) -> Result<(FrontMatter, usize), Mistake> {
    let fenced = document.text.strip_prefix(FRONT_MATTER_FENCE);
    let Some((toml, body)) = fenced.and_then(|rest| rest.split_once(FRONT_MATTER_FENCE)) else {
        return Err(document.mistake(0, "start with title, part, summary and minutes, between +++"));
    };
    let front =
        parse_toml(toml).map_err(|flaw| document.mistake(FRONT_MATTER_FENCE.len(), flaw))?;
    Ok((front, document.text.len() - body.len()))
}

/// Cuts the body at each outermost fence that holds a figure or an exercise.
fn sections(text: &str, body_start: usize) -> Vec<(usize, (Section, &str))> {
    let body = &text[body_start..];
    let mut sections: Vec<(Section, Range<usize>)> = Vec::new();
    let (mut prose_start, mut block_end) = (0, 0);
    for (event, range) in Parser::new_ext(body, markdown::OPTIONS).into_offset_iter() {
        if range.start < block_end {
            continue;
        }
        block_end = range.end;
        let section = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => match label.as_ref() {
                "figure" => Section::Figure,
                "exercise" => Section::Exercise,
                _ => continue,
            },
            _ => continue,
        };
        let fence = body[range.clone()].trim_end();
        let (first, last) = (fence.find('\n').unwrap_or(0), fence.rfind('\n').unwrap_or(0));
        sections.push((Section::Prose, prose_start..range.start));
        sections.push((section, range.start + first..range.start + last));
        prose_start = range.end;
    }
    sections.push((Section::Prose, prose_start..body.len()));
    sections
        .retain(|(kind, range)| *kind != Section::Prose || !body[range.clone()].trim().is_empty());
    let place =
        |(kind, range): (Section, Range<usize>)| (body_start + range.start, (kind, &body[range]));
    sections.into_iter().map(place).collect()
}

fn draft(
    section: Section,
    text: &str,
    markdown: &mut Markdown,
    files: &Files,
) -> Result<Draft, Flaw> {
    match section {
        Section::Prose => markdown.blocks(&Text::new(text, 0)).map(Draft::Prose),
        Section::Figure => {
            embedded::figure(text, markdown).map(|(id, source)| Draft::Figure(id, source.into()))
        }
        Section::Exercise => embedded::exercise(text, markdown, files).map(Draft::Exercise),
    }
}

/// Converts parts of a document, each of which comes with its start, or gives every mistake.
pub(crate) fn gather<T, U>(
    document: &Document,
    parts: impl IntoIterator<Item = (usize, T)>,
    mut convert: impl FnMut(T) -> Result<U, Flaw>,
) -> Result<Vec<(usize, U)>, Vec<Mistake>> {
    let (mut converted, mut mistakes) = (Vec::new(), Vec::new());
    for (start, part) in parts {
        match convert(part) {
            Ok(result) => converted.push((start, result)),
            Err(flaw) => mistakes.push(document.mistake(start, flaw)),
        }
    }
    if mistakes.is_empty() { Ok(converted) } else { Err(mistakes) }
}
