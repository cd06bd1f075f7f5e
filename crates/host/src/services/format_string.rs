//! What the formats of `printf` and `scanf` have in common.

/// The part of a format that has not been read.
pub struct FormatString<'text>(pub &'text [u8]);

impl FormatString<'_> {
    pub fn next(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        self.0.first() == Some(&byte) && self.next().is_some()
    }

    pub fn number(&mut self) -> Option<usize> {
        let length = self.0.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = self.0.split_off(..length).filter(|digits| !digits.is_empty())?;
        let append = |sum: usize, digit: &u8| {
            sum.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
        };
        Some(digits.iter().fold(0, append))
    }

    /// Reads a length modifier, and gives the size of the integer that it stands for.
    pub fn size(&mut self) -> usize {
        let (length, size) = match self.0 {
            [b'h', b'h', ..] => (2, 1),
            [b'h', ..] => (1, 2),
            [b'l', b'l', ..] => (2, 8),
            [b'l' | b'L' | b'q' | b'j' | b'z' | b't', ..] => (1, 8),
            _ => (0, 4),
        };
        self.0 = &self.0[length..];
        size
    }
}

/// C's `isspace`, which unlike Rust's has the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
