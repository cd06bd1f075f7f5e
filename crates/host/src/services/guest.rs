//! The program's memory as a service sees it: checked, and reported to the observer.

use compiler::abi::STATIC_START;

use crate::memory::Memory;
use crate::observer::{Access, Observer};
use crate::outcome::{Fault, Trap};

pub struct Guest<'call> {
    pub memory: &'call mut dyn Memory,
    pub observer: &'call mut dyn Observer,
}

/// A `va_list`: each argument takes eight bytes.
pub struct Arguments(pub i64);

impl Guest<'_> {
    pub fn read(&mut self, address: i64, size: usize) -> Result<Vec<u8>, Fault> {
        let bytes = self.peek(address, size)?;
        self.report(address, size, false);
        Ok(bytes)
    }

    pub fn write(&mut self, address: i64, bytes: &[u8]) -> Result<(), Fault> {
        if bytes.is_empty() {
            return Ok(());
        }
        let start = self.check(address, bytes.len())?;
        self.memory.write(start, bytes).map_err(|_| Trap::OutOfBounds)?;
        self.report(address, bytes.len(), true);
        Ok(())
    }

    /// A C string, without its terminator.
    pub fn string(&mut self, address: i64) -> Result<Vec<u8>, Fault> {
        self.read_while(address, usize::MAX, |byte| byte != 0)
    }

    /// Reads at most `limit` bytes, and stops before the first that is not wanted.
    pub fn read_while(
        &mut self,
        address: i64,
        limit: usize,
        mut is_wanted: impl FnMut(u8) -> bool,
    ) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        while bytes.len() < limit {
            // Pieces end on multiples of their size, so the last one ends with the memory.
            let next = address.wrapping_add(bytes.len() as i64);
            let size = (PIECE - next as usize % PIECE).min(limit - bytes.len());
            let piece = self.peek(next, size)?;
            let length = piece.iter().take_while(|&&byte| is_wanted(byte)).count();
            bytes.extend(&piece[..length]);
            if length < size {
                break;
            }
        }
        self.report(address, limit.min(bytes.len() + 1), false);
        Ok(bytes)
    }

    fn peek(&self, address: i64, size: usize) -> Result<Vec<u8>, Fault> {
        if size == 0 {
            return Ok(Vec::new());
        }
        let start = self.check(address, size)?;
        let mut bytes = vec![0; size];
        self.memory.read(start, &mut bytes).map_err(|_| Trap::OutOfBounds)?;
        Ok(bytes)
    }

    fn check(&self, address: i64, size: usize) -> Result<u32, Fault> {
        let start = address as u32;
        if start < STATIC_START {
            Err(Fault::null_pointer())
        } else if u64::from(start).saturating_add(size as u64) > self.memory.size() {
            Err(Trap::OutOfBounds.into())
        } else {
            Ok(start)
        }
    }

    fn report(&mut self, address: i64, size: usize, is_write: bool) {
        if size > 0 {
            self.observer.access(Access { address: address as u32, size: size as u32, is_write });
        }
    }
}

const PIECE: usize = 256;

impl Arguments {
    /// Only the low half of an `int` or a pointer means anything.
    pub fn next(&mut self, guest: &Guest) -> Result<i64, Fault> {
        let bytes = guest.peek(self.0, 8)?;
        self.0 = self.0.wrapping_add(8);
        Ok(words(&bytes).next().unwrap_or_default())
    }
}

pub fn words(bytes: &[u8]) -> impl Iterator<Item = i64> {
    bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word))
}
