//! Memory traces as `valgrind --tool=lackey --trace-mem=yes` writes them: ` L 04f6b868,8`.
//!
//! As in the CS:APP cache lab, `I` lines are no accesses, `M` is a load and then a store, and an
//! access touches only the line of its first byte. Nothing is kept of a line once it is read.

use std::fmt;

use models::cache::{Access, Array, Catalogue, Cause, Origin, within_line};
use rustc_hash::FxHashMap;

use crate::lackey_line::{Record, parse, parse_as_written};

/// Takes a trace in pieces of any size.
pub struct Reader {
    /// The first level's line size.
    line_size: u32,
    lines_read: u64,
    /// The start of a line that the next piece goes on with.
    unfinished: Vec<u8>,
    /// So that CR LF ends one line, even when a piece ends between them.
    follows_return: bool,
    instruction: Cause,
    catalogue: Catalogue,
    /// The high bits of each array's addresses.
    regions: Vec<u64>,
    origins: FxHashMap<Origin, u32>,
}

/// It starts in lower case, and names the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceError(String);

/// Addresses that agree above these bits count as one array.
const REGION_BITS: u32 = 20;
/// Past these, the rest are counted together, so that memory stays bounded.
const MOST_REGIONS: usize = 24;
const MOST_ORIGINS: usize = 32_768;
/// More than enough of a line to read an access, or to quote one that is none.
const LONGEST_LINE: usize = 4096;
const QUOTED_CHARACTERS: usize = 40;

impl Reader {
    pub fn new(line_size: u32) -> Reader {
        Reader {
            line_size,
            lines_read: 0,
            unfinished: Vec::new(),
            follows_return: false,
            instruction: Cause::Unknown,
            catalogue: Catalogue::default(),
            regions: Vec::new(),
            origins: FxHashMap::default(),
        }
    }

    pub fn read(&mut self, piece: &[u8], take: &mut impl FnMut(Access)) -> Result<(), TraceError> {
        let mut rest = piece;
        loop {
            while self.unfinished.is_empty()
                && let Some((record, after)) = parse_as_written(rest)
            {
                self.lines_read += 1;
                self.follows_return = false;
                self.record(record, take);
                rest = after;
            }
            let Some(end) = rest.iter().position(|&byte| byte == b'\n' || byte == b'\r') else {
                break;
            };
            let is_return = rest[end] == b'\r';
            let follows_return = std::mem::replace(&mut self.follows_return, is_return);
            if !self.unfinished.is_empty() {
                self.keep(&rest[..end]);
                let line = std::mem::take(&mut self.unfinished);
                self.line(&line, take)?;
            } else if end > 0 || is_return || !follows_return {
                self.line(&rest[..end], take)?;
            }
            rest = &rest[end + 1..];
        }
        self.keep(rest);
        Ok(())
    }

    /// Reads a last line that has no ending. A trace without accesses is refused.
    pub fn finish(mut self, take: &mut impl FnMut(Access)) -> Result<Catalogue, TraceError> {
        let line = std::mem::take(&mut self.unfinished);
        self.line(&line, take)?;
        if self.catalogue.origins.is_empty() {
            return Err(TraceError("it has no loads or stores, such as `L 7ff000398,8`".into()));
        }
        Ok(self.catalogue)
    }

    fn keep(&mut self, part: &[u8]) {
        let room = LONGEST_LINE - self.unfinished.len();
        self.unfinished.extend(&part[..part.len().min(room)]);
    }

    fn line(&mut self, line: &[u8], take: &mut impl FnMut(Access)) -> Result<(), TraceError> {
        self.lines_read += 1;
        if let Some(record) = parse(line).map(Some).or_else(|flaw| self.second_look(line, flaw))? {
            self.record(record, take);
        }
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, (kind, address, size): Record, take: &mut impl FnMut(Access)) {
        if kind == b'I' {
            self.instruction = Cause::Instruction(address);
            return;
        }
        let size = within_line(address, size, self.line_size);
        let origin = self.origin(address, size);
        let access = Access { address, origin, size, worker: 0, is_write: kind == b'S' };
        take(access);
        if kind == b'M' {
            take(Access { is_write: true, ..access });
        }
    }

    /// For blank lines, comments, valgrind's own messages, and what a copy from a web page adds.
    #[cold]
    fn second_look(&self, line: &[u8], flaw: &str) -> Result<Option<Record>, TraceError> {
        let is_space = |letter: char| letter.is_whitespace() || "\u{feff}\u{200b}".contains(letter);
        let text = String::from_utf8_lossy(line).replace(is_space, " ");
        let text = text.trim();
        if text.is_empty() || ["==", "--", "#", "SB "].iter().any(|it| text.starts_with(it)) {
            return Ok(None);
        }
        parse(text.as_bytes()).map(Some).map_err(|_| {
            let shown = text.chars().map(|letter| if letter.is_control() { '?' } else { letter });
            let quoted: String = shown.take(QUOTED_CHARACTERS).collect();
            let more = if text.chars().count() > QUOTED_CHARACTERS { "…" } else { "" };
            TraceError(format!("line {}, `{quoted}{more}`, {flaw}", self.lines_read))
        })
    }

    #[inline]
    fn origin(&mut self, address: u64, size: u16) -> u32 {
        let array = self.region(address, size);
        let origin = Origin { cause: self.instruction, array };
        match self.origins.get(&origin) {
            Some(&index) => index,
            None => self.new_origin(origin),
        }
    }

    fn new_origin(&mut self, mut origin: Origin) -> u32 {
        if self.origins.len() >= MOST_ORIGINS {
            origin.cause = Cause::Unknown;
        }
        *self.origins.entry(origin).or_insert_with(|| {
            self.catalogue.origins.push(origin);
            self.catalogue.origins.len() as u32 - 1
        })
    }

    #[inline]
    fn region(&mut self, address: u64, size: u16) -> u32 {
        let high = address >> REGION_BITS;
        let known = self.regions.iter().position(|&region| region == high);
        let index = known.unwrap_or(self.regions.len());
        if index == self.catalogue.arrays.len() {
            let mut name = "other addresses".to_owned();
            if index < MOST_REGIONS {
                self.regions.push(high);
                name = format!("near {address:#x}");
            }
            let element = size.into();
            self.catalogue.arrays.push(Array { name, start: address, element, ..Array::default() });
        }
        self.catalogue.arrays[index].cover(address, size.into());
        index as u32
    }
}

impl fmt::Display for TraceError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for TraceError {}
