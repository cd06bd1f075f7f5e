//! The program's memory, as the host reaches it.

pub trait Memory {
    /// In bytes.
    fn size(&self) -> u64;

    fn read(&self, address: u32, into: &mut [u8]) -> Result<(), OutOfBounds>;

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), OutOfBounds>;

    /// Adds that many zeroed pages. A memory of fixed size answers `false`.
    fn grow(&mut self, pages: u32) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBounds;
