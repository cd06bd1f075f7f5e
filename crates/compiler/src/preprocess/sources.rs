//! The files and defines that the preprocessor can see, each lexed once.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::include::includes_in;
use super::lexer::{Lexeme, lex};
use super::{Result, SOURCE_LIMIT};
use crate::source::{Diagnostic, FileId, SourceFile, Span};
use crate::{GRAIN_MACRO, Slider, library};

#[derive(Default)]
pub struct Sources {
    units: Vec<Unit>,
    pub(super) defines: Vec<Define>,
}

#[derive(Clone)]
pub(super) struct Unit {
    pub file: FileId,
    pub name: Rc<str>,
    pub lexemes: Rc<[Lexeme]>,
}

pub(super) struct Define {
    /// The name and the value, as they would follow `#define`.
    pub lexemes: Vec<Lexeme>,
    /// Otherwise it only takes the place of the files' own `#define`.
    pub is_predefined: bool,
}

/// A packed [`crate::source::Location`] must be able to tell them apart.
const MOST_FILES: usize = 256;

impl Sources {
    pub fn new(
        files: &[SourceFile],
        defines: &[(String, String)],
        sliders: &[Slider],
    ) -> Result<Sources> {
        let mut sources = Sources::default();
        let mut size = 0;
        for (index, SourceFile { name, text }) in files.iter().enumerate() {
            let file = FileId(index as u16);
            let start = Span::start_of(file);
            size += text.len();
            if size > SOURCE_LIMIT {
                return Err(Diagnostic::error(start, "the source exceeds the limit of 4 MiB"));
            }
            if index == MOST_FILES {
                let message = format!("a program is limited to {MOST_FILES} files");
                return Err(Diagnostic::error(start, message));
            }
            let lexemes = lex(text, file).into();
            sources.units.push(Unit { file, name: name.as_str().into(), lexemes });
        }
        for (name, value) in defines {
            // Moving a slider must not turn a variable of the same name into a number.
            let is_slider = sliders.iter().any(|slider| slider.name == *name);
            let is_variable = name == GRAIN_MACRO && sources.declares(name);
            let lexemes = lex(&format!("{name} {value}"), FileId::LIBRARY);
            sources.defines.push(Define { lexemes, is_predefined: !is_slider && !is_variable });
        }
        Ok(sources)
    }

    /// The files that another file's `#include` names.
    pub fn included_files(&self) -> FxHashSet<FileId> {
        let mut included = FxHashSet::default();
        for unit in &self.units {
            let found = includes_in(&unit.lexemes).filter_map(|it| self.find(&it.path, &unit.name));
            included.extend(found.map(|header| header.file).filter(|&file| file != unit.file));
        }
        included
    }

    pub(super) fn user_unit(&self, index: usize) -> Unit {
        self.units[index].clone()
    }

    /// Tabs and dropped files have lost their folders, so the last part of a path is enough.
    pub(super) fn find(&self, path: &str, includer: &str) -> Option<Unit> {
        let folder = includer.strip_suffix(base_name(includer)).unwrap_or_default();
        let joined = format!("{folder}{path}");
        let beside = parts_of(&joined);
        let first = |is_it: &dyn Fn(&str) -> bool| self.units.iter().find(|unit| is_it(&unit.name));
        first(&|name| parts_of(name) == beside)
            .or_else(|| first(&|name| name == path))
            .or_else(|| first(&|name| name != includer && base_name(name) == base_name(path)))
            .cloned()
    }

    pub(super) fn define_of(&self, name: &str) -> Option<&Define> {
        let has_name = |define: &&Define| define.lexemes.first().is_some_and(|word| word.is(name));
        self.defines.iter().rfind(has_name)
    }

    fn declares(&self, name: &str) -> bool {
        let is_type = |word: &Lexeme| {
            matches!(&*word.text, "int" | "long" | "unsigned") || word.text.ends_with("_t")
        };
        let mut pairs = self.units.iter().flat_map(|unit| unit.lexemes.windows(2));
        pairs.any(|pair| {
            pair[0].is(name) && pair[1].is("=") || is_type(&pair[0]) && pair[1].is(name)
        })
    }
}

impl Unit {
    pub fn library(name: &str, text: &str) -> Unit {
        let file = FileId::LIBRARY;
        Unit { file, name: name.into(), lexemes: lex(text, file).into() }
    }
}

pub(super) fn built_in_header(name: &str) -> Option<Unit> {
    thread_local! {
        static LEXED: RefCell<FxHashMap<Rc<str>, Unit>> = RefCell::default();
    }
    LEXED.with_borrow_mut(|lexed| {
        if let Some(unit) = lexed.get(name) {
            return Some(unit.clone());
        }
        let unit = Unit::library(name, &library::header(name)?);
        lexed.insert(unit.name.clone(), unit.clone());
        Some(unit)
    })
}

/// With `.` and `..` worked out.
fn parts_of(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
