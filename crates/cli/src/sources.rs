//! Reads a program's files from disk, with the headers that they include.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use compiler::{Include, SOURCE_LIMIT};
use protocol::SourceFile;

/// The files that were named come first, in their order.
pub fn read(paths: &[PathBuf], include_folders: &[PathBuf]) -> Result<Vec<SourceFile>> {
    let mut sources = Sources::default();
    for path in paths {
        sources.add(path)?;
    }
    let mut next = 0;
    while let Some(file) = sources.files.get(next) {
        let beside = Path::new(&file.name).parent().unwrap_or(Path::new("")).to_owned();
        for Include { path, is_quoted } in compiler::includes(&file.text) {
            // A header that is not on disk is built in, or else the compiler reports it.
            let folders = is_quoted.then_some(&beside).into_iter().chain(include_folders);
            if let Some(found) = folders.map(|folder| folder.join(&path)).find(|it| it.is_file()) {
                sources.add(&found)?;
            }
        }
        next += 1;
    }
    Ok(sources.files)
}

#[derive(Default)]
struct Sources {
    files: Vec<SourceFile>,
    seen: HashSet<PathBuf>,
    size: usize,
}

impl Sources {
    fn add(&mut self, path: &Path) -> Result<()> {
        if !self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            return Ok(());
        }
        let name = path.display().to_string();
        let bytes = read_at_most(path, SOURCE_LIMIT + 1)?;
        self.size += bytes.len();
        ensure!(self.size <= SOURCE_LIMIT, "with {name}, the source exceeds the limit of 4 MiB");
        let text = decode(&bytes);
        ensure!(!text.contains('\0'), "{name} is not text; give the program's C source");
        self.files.push(SourceFile { name, text });
        Ok(())
    }
}

/// A data file's text. `limit` is in bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let bytes = read_at_most(path, limit + 1)?;
    ensure!(bytes.len() <= limit, "{} exceeds the limit of {} MiB", path.display(), limit >> 20);
    Ok(decode(&bytes))
}

fn read_at_most(path: &Path, count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(count as u64).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// A byte-order mark decides. Without one, what is not UTF-8 is taken to be Western European.
fn decode(bytes: &[u8]) -> String {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
