//! What every chapter can refer to: the other chapters, and the glossary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use protocol::course::Term;

use crate::document::{file_name, is_id, list};
use crate::{Mistake, glossary};

#[derive(Default)]
pub struct Library {
    /// In the order of their numbers.
    pub(crate) chapters: Vec<Folder>,
    /// By id.
    pub(crate) terms: BTreeMap<String, Term>,
}

pub(crate) struct Folder {
    pub id: String,
    pub number: u32,
    pub path: PathBuf,
}

impl Library {
    /// The root holds `chapters` and `glossary`.
    pub fn open(root: &Path) -> Result<Library, Vec<Mistake>> {
        let chapters = folders(&root.join("chapters")).map_err(|mistake| vec![mistake])?;
        let mut library = Library { chapters, terms: BTreeMap::new() };
        library.terms = glossary::read(&root.join("glossary"), &library)?;
        Ok(library)
    }

    pub fn chapter_ids(&self) -> impl Iterator<Item = &str> {
        self.chapters.iter().map(|folder| folder.id.as_str())
    }
}

fn folders(parent: &Path) -> Result<Vec<Folder>, Mistake> {
    let mut folders: Vec<Folder> = Vec::new();
    for path in list(parent)? {
        let name = file_name(&path);
        let parts = name.split_once('-').filter(|(_, id)| is_id(id));
        let Some((Ok(number), id)) = parts.map(|(number, id)| (number.parse(), id)) else {
            return Err(Mistake::in_file(&path, "name a chapter's folder as in 02-work-and-span"));
        };
        if folders.iter().any(|other| other.id == id || other.number == number) {
            return Err(Mistake::in_file(&path, "another chapter has this number or id"));
        }
        folders.push(Folder { id: id.to_owned(), number, path });
    }
    folders.sort_by_key(|folder| folder.number);
    Ok(folders)
}
