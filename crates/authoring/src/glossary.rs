//! One glossary, from any number of files.

use std::collections::BTreeMap;
use std::path::Path;

use lessons::course::source::Files;
use lessons::course::{Flaw, Scope, Text};
use protocol::course::Term;

use crate::document::{Document, list, parse_toml};
use crate::markdown::Markdown;
use crate::{Library, Mistake, new_driver};

pub fn read(folder: &Path, library: &Library) -> Result<BTreeMap<String, Term>, Vec<Mistake>> {
    let (mut terms, mut mistakes) = (BTreeMap::new(), Vec::new());
    for path in list(folder).map_err(|mistake| vec![mistake])? {
        let document = Document::read(&path).map_err(|mistake| vec![mistake])?;
        let entries: BTreeMap<String, Text> =
            parse_toml(&document.text).map_err(|flaw| vec![document.mistake(0, flaw)])?;
        for (name, definition) in entries {
            let added = term(name, &definition, library).and_then(|term| {
                let twice = || definition.flaw("this term is already in the glossary");
                terms.insert(term.id.clone(), term).map_or(Ok(()), |_| Err(twice()))
            });
            mistakes.extend(added.err().map(|flaw| document.mistake(0, flaw)));
        }
    }
    if mistakes.is_empty() { Ok(terms) } else { Err(mistakes) }
}

/// The term that these words mention, whatever their case, and even as a plural.
pub fn find<'a>(terms: &'a BTreeMap<String, Term>, words: &str) -> Option<&'a Term> {
    let id = id_of(words);
    let singulars = [Some(&id[..]), id.strip_suffix('s'), id.strip_suffix("es")];
    singulars.into_iter().flatten().find_map(|id| terms.get(id))
}

fn term(name: String, definition: &Text, library: &Library) -> Result<Term, Flaw> {
    if definition.text.contains("[[") {
        return Err(definition.flaw("a definition cannot open another; drop the brackets"));
    }
    let (files, mut driver, mut watcher) = (Files::new(), new_driver(), ());
    let template = Markdown::new(library, &files).inline(definition)?;
    let definition = Scope::new(&mut driver.examiner(&mut watcher), &files).markup(&template)?;
    Ok(Term { id: id_of(&name), name, definition, chapter: None })
}

fn id_of(words: &str) -> String {
    let words = words.to_lowercase().replace(['\'', '’'], "");
    let parts = words.split(|letter: char| !letter.is_alphanumeric());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
}
