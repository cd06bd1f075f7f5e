//! Random expressions. None has a side effect, and each is defined for all values of its parts.

use super::program::{Generator, INTEGER_TYPES, VARIABLES};

/// Pairs of casts under which `+`, `-` and `*` cannot overflow.
const SAFE_CASTS: [(&str, &str); 6] = [
    ("(unsigned long)", ""),
    ("(unsigned)", "(int)"),
    ("(short)", "(short)"),
    ("(signed char)", "(unsigned short)"),
    ("(long)(int)", "(int)"),
    ("(short)", "(long)(unsigned)"),
];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

impl Generator {
    pub fn integer(&mut self, depth: u32) -> String {
        if depth == 0 || self.below(6) == 0 {
            return match self.below(8) {
                0 | 1 => self.constant(),
                2 => self.counter(),
                _ => self.integer_object(depth),
            };
        }
        let (left, right) = (self.integer(depth - 1), self.integer(depth - 1));
        let text = match self.below(16) {
            0..4 => {
                let (first, second) = SAFE_CASTS[self.below(SAFE_CASTS.len() as u32) as usize];
                format!("{first}{left} {} {second}{right}", self.pick(&["+", "-", "*"]))
            }
            4 | 5 => format!("{left} {} {right}", self.pick(&["&", "|", "^", "^"])),
            6 => format!("{left} {} {right}", self.pick(&COMPARISONS)),
            7 => format!("{left} {} {right}", self.pick(&["&&", "||", ","])),
            8 => format!("{left} {} {}", self.pick(&["/", "%"]), self.divisor(&right)),
            9 => format!("{left} >> ({right} & 31)"),
            10 => match self.below(2) {
                0 => format!("(unsigned){left} << ({right} & 31)"),
                _ => format!("(unsigned long){left} << ({right} & 63)"),
            },
            11 => format!("({}){left}", self.pick(&INTEGER_TYPES)),
            12 => format!("{}{left}", self.pick(&["~", "!", "-(unsigned)", "-(short)", "+"])),
            13 => format!("{} ? {left} : {right}", self.condition(depth - 1)),
            14 => format!("{}({})", self.pick(&["whole", "byte", "natural"]), self.real(depth - 1)),
            _ => format!("larger({left}, {right}) + digits({left})"),
        };
        format!("({text})")
    }

    pub fn real(&mut self, depth: u32) -> String {
        if depth == 0 {
            return match self.below(3) {
                0 => self.pick(&["0.1", "0.1f", "2.5f", "1e10", "16777217.0", "3e-5f"]).to_owned(),
                _ => self.real_object(),
            };
        }
        let left = self.real(depth - 1);
        let right = if self.below(2) == 0 { self.real(depth - 1) } else { self.integer(depth - 1) };
        match self.below(7) {
            0..3 => format!("({left} {} {right})", self.pick(&["+", "-", "*"])),
            3 => format!("damped({left}, {right})"),
            4 => format!("(({}){right})", self.pick(&["float", "double"])),
            5 => format!("(-{left} / 3)"),
            _ => format!("({} ? {left} : {right})", self.condition(depth - 1)),
        }
    }

    pub fn condition(&mut self, depth: u32) -> String {
        let left = match self.below(4) {
            0 => return format!("({} & 1)", self.integer(depth)),
            1 => self.real(depth),
            _ => self.integer(depth),
        };
        format!("({left} {} {})", self.pick(&COMPARISONS), self.integer(depth))
    }

    /// Never 0 or -1.
    pub fn divisor(&mut self, value: &str) -> String {
        match self.below(3) {
            0 => format!("(1 + ({value} & 0xfff))"),
            1 => format!("(-2 - ({value} & 63))"),
            _ => self.pick(&["1", "2", "7", "8u", "-3", "16l", "1000000007ul"]).to_owned(),
        }
    }

    pub fn integer_object(&mut self, depth: u32) -> String {
        match self.below(12) {
            0..4 => self.local(),
            4 | 5 => format!("$g{}", self.below(VARIABLES)),
            6 | 7 => {
                let (row, column) = (self.index(depth), self.index(depth));
                match self.below(4) {
                    0 => format!("$flat[{row} * 8 + {column}]"),
                    1 => format!("$flat[63 - ({row} << 3) - {column}]"),
                    2 => format!("($flat + 7 + {row} * 7l)[-(int){column}]"),
                    _ => format!("$grid[{row}][{column}]"),
                }
            }
            8 => format!("local[{}]", self.index(depth)),
            9 => "(*p)".to_owned(),
            _ => {
                let member = self.pick(&["tiny", "wide", "bits", "signed_bits", "row[1]"]);
                format!("{}.{member}", self.record())
            }
        }
    }

    pub fn real_object(&mut self) -> String {
        match self.below(4) {
            0 => format!("$reals[{}]", self.index(0)),
            1 => format!("{}.real", self.record()),
            _ => format!("x{}", self.below(2)),
        }
    }

    pub fn record(&mut self) -> String {
        match self.below(2) {
            0 => "record".to_owned(),
            _ => format!("$records[{} % 3]", self.index(0)),
        }
    }

    pub fn local(&mut self) -> String {
        format!("v{}", self.below(VARIABLES))
    }

    /// From 0 to 7.
    fn index(&mut self, depth: u32) -> String {
        match self.below(4) {
            0 => format!("({} & 7)", self.local()),
            1 if depth > 0 => format!("((unsigned){} % 8)", self.integer(depth - 1)),
            _ => self.counter(),
        }
    }

    /// Only loops change these, and they stay from 0 to 7.
    fn counter(&mut self) -> String {
        format!("i{}", self.below(3))
    }
}
