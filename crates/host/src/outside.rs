//! Input that is fetched only when the program asks for it.

pub trait Outside: Send {
    /// More of standard input, of which the run has had `position` bytes. It may wait. The answer
    /// stops at the end of a line or of the input, and is empty once that has ended.
    fn read_stdin(&mut self, position: usize) -> Vec<u8>;

    /// A file that the run has not met yet.
    fn read_file(&mut self, name: &str) -> Option<Vec<u8>>;
}
