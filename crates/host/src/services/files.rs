//! The standard streams, and files that live in the host's memory for one run.

use std::collections::BTreeMap;

use crate::output::{Output, Sink, Stream};

pub struct Files {
    pub output: Output,
    sink: Option<Sink>,
    /// The first is standard input.
    contents: Vec<Vec<u8>>,
    names: BTreeMap<Vec<u8>, usize>,
    /// By descriptor. Those of standard output and error stay empty.
    handles: Vec<Option<Handle>>,
    bytes_written: usize,
}

/// Takes bytes from an open file.
pub struct Reader<'files> {
    contents: &'files [u8],
    handle: &'files mut Handle,
}

#[derive(Default)]
struct Handle {
    file: usize,
    position: usize,
    can_read: bool,
    can_write: bool,
    appends: bool,
    pushed_back: Option<u8>,
    has_met_end: bool,
}

const FIRST_FILE: usize = 3;
const MOST_OPEN: usize = 1024;
const MOST_FILES: usize = 4096;
const LONGEST_NAME: usize = 4096;
/// How much a run's files may grow by. After that the disk is full.
const SPACE: usize = 64 * 1024 * 1024;

impl Files {
    pub fn new(stdin: Vec<u8>, given: Vec<(String, Vec<u8>)>, sink: Option<Sink>) -> Files {
        let mut contents = vec![stdin];
        let mut names = BTreeMap::new();
        for (name, bytes) in given {
            names.insert(name.into_bytes(), contents.len());
            contents.push(bytes);
        }
        let handles = vec![Some(Handle { can_read: true, ..Handle::default() }), None, None];
        Files { output: Output::default(), sink, contents, names, handles, bytes_written: 0 }
    }

    pub fn open(&mut self, name: &[u8], mode: &[u8]) -> Option<usize> {
        let name = name.strip_prefix(b"./").unwrap_or(name);
        let kind = *mode.first().filter(|kind| b"rwa".contains(kind))?;
        let file = match self.names.get(name) {
            Some(&file) => file,
            None if kind == b'r' => return None,
            None if self.contents.len() > MOST_FILES || name.len() > LONGEST_NAME => return None,
            None => {
                self.names.insert(name.to_vec(), self.contents.len());
                self.contents.push(Vec::new());
                self.contents.len() - 1
            }
        };
        if kind == b'w' {
            let old = std::mem::take(&mut self.contents[file]);
            self.bytes_written = self.bytes_written.saturating_sub(old.len());
        }
        let is_free = |&number: &usize| self.handles.get(number).is_none_or(Option::is_none);
        let number = (FIRST_FILE..MOST_OPEN).find(is_free)?;
        self.handles.resize_with(self.handles.len().max(number + 1), || None);
        self.handles[number] = Some(Handle {
            file,
            can_read: kind == b'r' || mode.contains(&b'+'),
            can_write: kind != b'r' || mode.contains(&b'+'),
            appends: kind == b'a',
            ..Handle::default()
        });
        Some(number)
    }

    pub fn close(&mut self, number: usize) -> Option<usize> {
        if number >= FIRST_FILE {
            self.handles.get_mut(number)?.take()?;
        }
        Some(0)
    }

    pub fn remove(&mut self, name: &[u8]) -> Option<usize> {
        self.names.remove(name.strip_prefix(b"./").unwrap_or(name)).map(|_| 0)
    }

    pub fn tell(&self, number: usize) -> Option<usize> {
        let handle = self.handles.get(number)?.as_ref()?;
        handle.position.checked_sub(handle.pushed_back.is_some().into())
    }

    pub fn seek(&mut self, number: usize, offset: i64, whence: i64) -> Option<usize> {
        let current = self.tell(number)?;
        let handle = self.handles[number].as_mut()?;
        let base = *[0, current, self.contents[handle.file].len()].get(whence as usize)?;
        handle.position = base.checked_add_signed(offset.try_into().ok()?)?;
        (handle.pushed_back, handle.has_met_end) = (None, false);
        Some(handle.position)
    }

    pub fn write(&mut self, number: usize, bytes: &[u8]) -> Option<usize> {
        let stream = match number {
            1 => Stream::Stdout,
            2 => Stream::Stderr,
            _ => return self.write_to_file(number, bytes),
        };
        match &mut self.sink {
            Some(sink) => sink(stream, bytes),
            None => self.output.push(stream, bytes),
        }
        Some(bytes.len())
    }

    pub fn reader(&mut self, number: usize) -> Option<Reader<'_>> {
        let handle = self.handles.get_mut(number)?.as_mut().filter(|handle| handle.can_read)?;
        Some(Reader { contents: &self.contents[handle.file], handle })
    }

    fn write_to_file(&mut self, number: usize, bytes: &[u8]) -> Option<usize> {
        let handle = self.handles.get_mut(number)?.as_mut().filter(|handle| handle.can_write)?;
        let contents = &mut self.contents[handle.file];
        let start = if handle.appends { contents.len() } else { handle.position };
        let end = start.checked_add(bytes.len())?;
        let growth = end.saturating_sub(contents.len());
        self.bytes_written = self.bytes_written.checked_add(growth).filter(|&sum| sum <= SPACE)?;
        contents.resize(contents.len() + growth, 0);
        contents[start..end].copy_from_slice(bytes);
        handle.position = end;
        Some(bytes.len())
    }
}

impl Reader<'_> {
    /// Lends the bytes of a string as if they were a file.
    pub fn with_text<T>(contents: &[u8], action: impl FnOnce(&mut Reader) -> T) -> T {
        action(&mut Reader { contents, handle: &mut Handle::default() })
    }

    /// The byte that is `ahead` of the next one. Looking does not count as meeting the end.
    pub fn look(&self, ahead: usize) -> Option<u8> {
        let ahead = match self.handle.pushed_back {
            Some(byte) if ahead == 0 => return Some(byte),
            Some(_) => ahead - 1,
            None => ahead,
        };
        self.contents.get(self.handle.position.checked_add(ahead)?).copied()
    }

    pub fn peek(&mut self) -> Option<u8> {
        let next = self.look(0);
        self.handle.has_met_end |= next.is_none();
        next
    }

    pub fn push_back(&mut self, byte: u8) {
        (self.handle.pushed_back, self.handle.has_met_end) = (Some(byte), false);
    }

    pub fn has_met_end(&self) -> bool {
        self.handle.has_met_end
    }
}

impl Iterator for Reader<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let next = self.peek()?;
        if self.handle.pushed_back.take().is_none() {
            self.handle.position += 1;
        }
        Some(next)
    }
}
