//! What the program prints.

use std::collections::VecDeque;

/// How many bytes of output are kept, counting from the end.
pub const OUTPUT_KEPT: usize = 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// Takes output as it is written, one whole `printf` at a time.
pub type Sink = Box<dyn FnMut(Stream, &[u8]) + Send>;

/// The end of what was written to both streams, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// How many earlier bytes were let go.
    pub dropped: u64,
    pieces: VecDeque<(Stream, VecDeque<u8>)>,
    length: usize,
}

impl Output {
    /// Both streams, interleaved as a terminal would show them.
    pub fn text(&self) -> String {
        self.text_where(|_| true)
    }

    pub fn text_of(&self, stream: Stream) -> String {
        self.text_where(|other| other == stream)
    }

    pub(crate) fn push(&mut self, stream: Stream, bytes: &[u8]) {
        match self.pieces.back_mut() {
            _ if bytes.is_empty() => return,
            Some((last, piece)) if *last == stream => piece.extend(bytes),
            _ => self.pieces.push_back((stream, bytes.to_vec().into())),
        }
        self.length += bytes.len();
        while self.length > OUTPUT_KEPT
            && let Some((_, oldest)) = self.pieces.front_mut()
        {
            let excess = oldest.len().min(self.length - OUTPUT_KEPT);
            oldest.drain(..excess);
            if oldest.is_empty() {
                self.pieces.pop_front();
            }
            self.length -= excess;
            self.dropped += excess as u64;
        }
    }

    fn text_where(&self, is_wanted: impl Fn(Stream) -> bool) -> String {
        let wanted = self.pieces.iter().filter(|(stream, _)| is_wanted(*stream));
        let bytes: Vec<u8> = wanted.flat_map(|(_, piece)| piece).copied().collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_end_of_both_streams_in_order() {
        let mut output = Output::default();
        output.push(Stream::Stderr, b"lost");
        output.push(Stream::Stdout, &vec![b'.'; OUTPUT_KEPT]);
        output.push(Stream::Stderr, b"a");
        output.push(Stream::Stdout, b"b");
        assert_eq!((output.dropped, output.text().len()), (6, OUTPUT_KEPT));
        assert!(output.text().ends_with(".ab"));
        assert_eq!(output.text_of(Stream::Stderr), "a");
    }
}
