//! Adding, renaming and closing a program's files. A refusal is a sentence for the reader.

use protocol::SourceFile;

use super::state::LabState;

/// The compiler's own limits, applied before a file is read or stored.
pub const MOST_BYTES: usize = 4 << 20;
const MOST_FILES: usize = 256;
const LONGEST_NAME: usize = 64;

/// A change to the list, which can be taken back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exchange {
    pub added: Vec<SourceFile>,
    /// Each with the place that it had.
    pub closed: Vec<(usize, SourceFile)>,
}

impl LabState {
    pub fn add_file(&mut self) -> Result<(), String> {
        let file = SourceFile { name: self.free_name("untitled.c"), text: String::new() };
        self.open_files(vec![file]).map(drop)
    }

    pub fn rename_file(&mut self, name: &str) -> Result<(), String> {
        let name = name.trim();
        check_name(name)?;
        if name != self.file().name && self.has_file(name) {
            return Err(format!("There is already a file called {name}."));
        }
        name.clone_into(&mut self.draft.files[self.open_file].name);
        Ok(())
    }

    /// The last file cannot be closed.
    pub fn close_file(&mut self) -> Option<Exchange> {
        if self.draft.files.len() == 1 {
            return None;
        }
        let closed = vec![(self.open_file, self.draft.files.remove(self.open_file))];
        self.open_file = self.open_file.min(self.draft.files.len() - 1);
        Some(Exchange { added: Vec::new(), closed })
    }

    /// A file replaces one of its name. A new `main` replaces the old, as two would not link.
    pub fn open_files(&mut self, added: Vec<SourceFile>) -> Result<Exchange, String> {
        for (index, file) in added.iter().enumerate() {
            check_name(&file.name)?;
            if added[..index].iter().any(|other| other.name == file.name) {
                return Err(format!("Two of these files are called {}.", file.name));
            }
        }
        let brings_main = added.iter().any(has_main);
        let gives_way = |old: &SourceFile| {
            (brings_main && has_main(old)) || added.iter().any(|new| new.name == old.name)
        };
        let (closed, kept): (Vec<_>, Vec<_>) =
            self.draft.files.iter().cloned().enumerate().partition(|(_, old)| gives_way(old));
        let first_added = kept.len();
        let files: Vec<_> = kept.into_iter().map(|(_, file)| file).chain(added.clone()).collect();
        if files.len() > MOST_FILES {
            return Err(format!("A program is limited to {MOST_FILES} files."));
        }
        if files.iter().map(|file| file.text.len()).sum::<usize>() > MOST_BYTES {
            return Err("A program is limited to 4 MiB of source in all.".to_owned());
        }
        self.open_file = first_added + added.iter().position(has_main).unwrap_or(0);
        self.open_file = self.open_file.min(files.len() - 1);
        self.draft.files = files;
        if brings_main {
            (self.sliders, self.grain) = Default::default();
        }
        Ok(Exchange { added, closed })
    }

    /// A file that has been edited since it came stays.
    pub fn take_back(&mut self, Exchange { added, closed }: Exchange) {
        let is_spare = |file: &SourceFile| added.contains(file);
        if !closed.is_empty() || !self.draft.files.iter().all(is_spare) {
            self.draft.files.retain(|file| !is_spare(file));
        }
        self.open_file = 0;
        for (place, file) in closed {
            self.open_file = place.min(self.draft.files.len());
            let file = SourceFile { name: self.free_name(&file.name), ..file };
            self.draft.files.insert(self.open_file, file);
        }
    }

    fn has_file(&self, name: &str) -> bool {
        self.draft.files.iter().any(|file| file.name == name)
    }

    fn free_name(&self, wanted: &str) -> String {
        let (stem, extension) = wanted.rsplit_once('.').unwrap_or((wanted, "c"));
        let numbered = (2..).map(|number| format!("{stem}{number}.{extension}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| !self.has_file(name)).expect("there are more numbers than files")
    }
}

pub fn check_name(name: &str) -> Result<(), String> {
    if name.chars().count() > LONGEST_NAME {
        return Err(format!("A file's name is limited to {LONGEST_NAME} characters."));
    }
    match name.rsplit_once('.') {
        Some((stem, "c" | "h")) if !stem.is_empty() => Ok(()),
        Some((_, "cpp" | "cc" | "cxx" | "hpp")) => {
            Err(format!("{name} is C++, and Spanlab compiles only C."))
        }
        Some((_, "dot" | "gv" | "mmd" | "stg")) => {
            Err(format!("{name} is a task graph: choose “Your own task graph” among the examples."))
        }
        _ => Err(format!("“{name}” is no name for a C file: it must end in .c or .h.")),
    }
}

fn has_main(file: &SourceFile) -> bool {
    file.text.lines().any(|line| {
        let words = line.split_once('(').map_or("", |(before, _)| before).split_whitespace();
        matches!(words.collect::<Vec<_>>()[..], ["main"] | ["int" | "void", "main"])
    })
}

#[cfg(test)]
mod tests {
    use super::super::catalogue::Entry;
    use super::*;

    fn fib() -> LabState {
        let entry = Entry::find("fib").unwrap();
        LabState::new(&entry, entry.original())
    }

    fn file(name: &str, text: &str) -> SourceFile {
        SourceFile { name: name.into(), text: text.into() }
    }

    fn names(state: &LabState) -> Vec<&str> {
        state.draft.files.iter().map(|file| file.name.as_str()).collect()
    }

    #[test]
    fn a_new_main_replaces_the_old_until_that_is_taken_back() {
        let mut state = fib();
        let files = vec![file("sum.h", "int sum(void);"), file("hw.c", "int main (void) {}")];
        let exchange = state.open_files(files).unwrap();
        assert_eq!((names(&state), state.open_file), (vec!["sum.h", "hw.c"], 1));
        state.take_back(exchange);
        assert_eq!(state, fib());
    }

    #[test]
    fn taking_back_loses_no_edit() {
        let mut state = fib();
        let exchange = state.open_files(vec![file("fib.c", "// new")]).unwrap();
        state.edit("// edited".into());
        state.take_back(exchange);
        assert_eq!(names(&state), ["fib2.c", "fib.c"]);
    }

    #[test]
    fn a_refusal_changes_nothing() {
        let mut state = fib();
        let many = (0..MOST_FILES).map(|number| file(&format!("{number}.c"), "")).collect();
        let large = vec![file("large.c", &" ".repeat(MOST_BYTES))];
        for files in [many, large, vec![file("a.cpp", "")], vec![file("a.c", ""); 2]] {
            assert!(state.open_files(files).is_err());
        }
        assert!(state.rename_file(".c").is_err());
        assert_eq!((state.close_file(), state), (None, fib()));
    }
}
