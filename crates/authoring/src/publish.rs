//! Writes the files that the page fetches.

use std::fs;
use std::io;
use std::path::Path;

use protocol::course::{
    CONTENTS_FILE, Contents, GLOSSARY_FILE, Glossary, Part, Term, chapter_file,
};
use serde::Serialize;

use crate::preview::preview;
use crate::{Library, Rendered};

/// The chapters must be in order.
pub fn publish(library: &Library, chapters: &[Rendered], assets: &Path) -> io::Result<()> {
    let with_first_chapter = |term: &Term| {
        let mut all = chapters.iter().map(|rendered| &rendered.chapter);
        let first = all.find(|chapter| chapter.terms.iter().any(|other| other.id == term.id));
        Term { chapter: first.map(|chapter| chapter.summary.id.clone()), ..term.clone() }
    };
    for rendered in chapters {
        let mut chapter = rendered.chapter.clone();
        chapter.terms = chapter.terms.iter().map(with_first_chapter).collect();
        let file = assets.join(chapter_file(&chapter.summary.id));
        write(&file, &chapter)?;
        fs::write(file.with_extension("html"), preview(rendered))?;
    }
    let terms = library.terms.values().map(with_first_chapter).collect();
    write(&assets.join(GLOSSARY_FILE), &Glossary { terms })?;

    let parts = chapters.chunk_by(|one, next| one.part == next.part).map(|part| Part {
        title: part[0].part.clone(),
        chapters: part.iter().map(|rendered| rendered.chapter.summary.clone()).collect(),
    });
    write(&assets.join(CONTENTS_FILE), &Contents { parts: parts.collect() })
}

fn write(path: &Path, value: &impl Serialize) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, postcard::to_allocvec(value).map_err(io::Error::other)?)
}
