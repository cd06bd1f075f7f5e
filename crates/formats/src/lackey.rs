//! Memory traces as `valgrind --tool=lackey --trace-mem=yes` writes them: ` L 04f6b868,8`.
//!
//! As in the CS:APP cache lab, `I` lines are no accesses, `M` is a load and then a store, and an
//! access touches only the line of its first byte. Nothing is kept of a line once it is read.

use std::fmt;

use models::cache::{Access, Array, Catalogue, Cause, Origin, within_line};
use rustc_hash::FxHashMap;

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
const MOST_ORIGINS: usize = 4096;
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
        while let Some(end) = rest.iter().position(|&byte| byte == b'\n' || byte == b'\r') {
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

    #[inline]
    fn line(&mut self, line: &[u8], take: &mut impl FnMut(Access)) -> Result<(), TraceError> {
        self.lines_read += 1;
        let (kind, address, size) = match parse(line) {
            Ok(record) => record,
            Err(flaw) => match self.second_look(line, flaw)? {
                Some(record) => record,
                None => return Ok(()),
            },
        };
        if kind == b'I' {
            self.instruction = Cause::Instruction(address);
            return Ok(());
        }
        let size = within_line(address, size, self.line_size);
        let origin = self.origin(address, size);
        let access = Access { address, origin, size, worker: 0, is_write: kind == b'S' };
        take(access);
        if kind == b'M' {
            take(Access { is_write: true, ..access });
        }
        Ok(())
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
        let mut origin = Origin { cause: self.instruction, array };
        if self.origins.len() >= MOST_ORIGINS && !self.origins.contains_key(&origin) {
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

/// The kind in upper case, the address and the size.
type Record = (u8, u64, u32);

#[inline]
fn parse(line: &[u8]) -> Result<Record, &'static str> {
    let (kind, rest) = match line.trim_ascii() {
        [kind, b' ' | b'\t', rest @ ..] => (kind.to_ascii_uppercase(), rest.trim_ascii_start()),
        _ => (0, line),
    };
    if !matches!(kind, b'I' | b'L' | b'S' | b'M') {
        return Err("must begin with I, L, S or M and a space, as in `L 7ff000398,8`");
    }
    let rest = rest.strip_prefix(b"0x").or_else(|| rest.strip_prefix(b"0X")).unwrap_or(rest);
    let (address, rest) = number(rest, 16).ok_or("needs a hexadecimal address of up to 64 bits")?;
    let rest = rest.trim_ascii_start().strip_prefix(b",");
    let rest = rest.ok_or("needs a hexadecimal address, a comma and a size")?;
    match number(rest.trim_ascii_start(), 10) {
        Some((size @ 1..=0xffff_ffff, [])) => Ok((kind, address, size as u32)),
        _ => Err("must end in a size of at least one byte"),
    }
}

/// The digits at the start, and what follows them.
#[inline(always)]
fn number(text: &[u8], radix: u32) -> Option<(u64, &[u8])> {
    let (mut value, mut length) = (0u64, 0);
    for digit in text.iter().map_while(|&byte| char::from(byte).to_digit(radix)) {
        if value >> 60 != 0 {
            return None;
        }
        (value, length) = (value * u64::from(radix) + u64::from(digit), length + 1);
    }
    (length > 0).then(|| (value, &text[length..]))
}

impl fmt::Display for TraceError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for TraceError {}
