//! The standard streams, and files that live in the host's memory for one run.

use std::collections::{BTreeMap, BTreeSet};

use crate::output::{Output, Sink, Stream};
use crate::outside::Outside;

pub struct Files {
    pub output: Output,
    sink: Option<Sink>,
    outside: Option<Box<dyn Outside>>,
    /// The first is standard input.
    contents: Vec<Vec<u8>>,
    /// `None` for a file that was removed, so that it does not come back from outside.
    names: BTreeMap<Vec<u8>, Option<usize>>,
    written: BTreeSet<usize>,
    /// By descriptor. Those of standard output and error stay empty.
    handles: Vec<Option<Handle>>,
    bytes_written: usize,
}

/// Takes bytes from an open file.
pub struct Reader<'files> {
    contents: &'files mut Vec<u8>,
    /// Only standard input grows while it is read.
    outside: Option<&'files mut Box<dyn Outside>>,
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

const STDIN: usize = 0;
const FIRST_FILE: usize = 3;
const MOST_OPEN: usize = 1024;
const MOST_FILES: usize = 4096;
const LONGEST_NAME: usize = 4096;
/// How much a run's files may grow by. After that the disk is full.
const SPACE: usize = 64 * 1024 * 1024;

impl Files {
    pub fn new(
        stdin: Vec<u8>,
        given: Vec<(String, Vec<u8>)>,
        outside: Option<Box<dyn Outside>>,
        sink: Option<Sink>,
    ) -> Files {
        let mut contents = vec![stdin];
        let mut names = BTreeMap::new();
        for (name, bytes) in given {
            names.insert(name.into_bytes(), Some(contents.len()));
            contents.push(bytes);
        }
        let handles = vec![Some(Handle { can_read: true, ..Handle::default() }), None, None];
        let (output, written) = Default::default();
        Files { output, sink, outside, contents, names, written, handles, bytes_written: 0 }
    }

    pub fn open(&mut self, name: &[u8], mode: &[u8]) -> Option<usize> {
        let name = name.strip_prefix(b"./").unwrap_or(name);
        let kind = *mode.first().filter(|kind| b"rwa".contains(kind))?;
        let file = match self.names.get(name) {
            Some(&Some(file)) => file,
            _ => self.add(name, kind)?,
        };
        let can_write = kind != b'r' || mode.contains(&b'+');
        self.written.extend(can_write.then_some(file));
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
            can_write,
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
        self.names.get_mut(name.strip_prefix(b"./").unwrap_or(name))?.take().map(|_| 0)
    }

    pub fn written(&self) -> Vec<(String, Vec<u8>)> {
        let copy = |(name, file): (&Vec<u8>, &Option<usize>)| {
            let file = file.filter(|file| self.written.contains(file))?;
            Some((String::from_utf8_lossy(name).into_owned(), self.contents[file].clone()))
        };
        self.names.iter().filter_map(copy).collect()
    }

    pub fn tell(&self, number: usize) -> Option<usize> {
        let handle = self.handles.get(number)?.as_ref()?;
        handle.position.checked_sub(handle.pushed_back.is_some().into())
    }

    pub fn seek(&mut self, number: usize, offset: i64, whence: i64) -> Option<usize> {
        let current = self.tell(number)?;
        if let Some(mut reader) = self.reader(number) {
            while reader.fetch() {}
        }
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
        let outside = self.outside.as_mut().filter(|_| handle.file == STDIN);
        Some(Reader { contents: &mut self.contents[handle.file], outside, handle })
    }

    /// `kind` is the first letter of `fopen`'s mode.
    fn add(&mut self, name: &[u8], kind: u8) -> Option<usize> {
        if self.contents.len() > MOST_FILES || name.len() > LONGEST_NAME {
            return None;
        }
        let outside =
            self.outside.as_mut().filter(|_| kind != b'w' && !self.names.contains_key(name));
        let found = outside.and_then(|outside| outside.read_file(str::from_utf8(name).ok()?));
        self.contents.push(found.or_else(|| (kind != b'r').then(Vec::new))?);
        let file = self.contents.len() - 1;
        self.names.insert(name.to_vec(), Some(file));
        Some(file)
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
    pub fn with_text<T>(mut text: Vec<u8>, action: impl FnOnce(&mut Reader) -> T) -> T {
        action(&mut Reader { contents: &mut text, outside: None, handle: &mut Handle::default() })
    }

    /// The byte that is `ahead` of the next one. Looking does not count as meeting the end, and
    /// may see no further than the line that was last peeked at.
    pub fn look(&self, ahead: usize) -> Option<u8> {
        let ahead = match self.handle.pushed_back {
            Some(byte) if ahead == 0 => return Some(byte),
            Some(_) => ahead - 1,
            None => ahead,
        };
        self.contents.get(self.handle.position.checked_add(ahead)?).copied()
    }

    pub fn peek(&mut self) -> Option<u8> {
        while self.look(0).is_none() && self.fetch() {}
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

    /// False if there is no more.
    fn fetch(&mut self) -> bool {
        let length = self.contents.len();
        self.contents.extend(self.outside.iter_mut().flat_map(|it| it.read_stdin(length)));
        self.contents.len() > length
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
