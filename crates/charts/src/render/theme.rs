//! The colours and type of a drawing.

use crate::Provenance;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theme {
    pub font_family: String,
    pub surface: Colour,
    pub text: Colour,
    pub muted: Colour,
    pub grid: Colour,
    pub model: Colour,
    pub simulated: Colour,
    pub measured: Colour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: f64,
}

impl Theme {
    pub fn colour_of(&self, provenance: Provenance) -> Colour {
        match provenance {
            Provenance::Model => self.model,
            Provenance::Simulated => self.simulated,
            Provenance::Measured => self.measured,
        }
    }
}

impl Colour {
    /// Reads `#rrggbb`, or the `#rgb` that a minifier makes of it.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.trim().strip_prefix('#')?;
        let [_, high, middle, low] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        let [red, green, blue] = match digits.len() {
            3 => [middle, low >> 4, low & 15].map(|digit| digit * 17),
            6 => [high, middle, low],
            _ => return None,
        };
        Some(Self { red, green, blue, alpha: 1.0 })
    }

    /// `#rrggbb`, which every reader of SVG knows. It leaves the opacity out.
    pub fn hex(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }

    /// The opaque colour that is `share` of this one and the rest `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix =
            |a: u8, b: u8| (f64::from(a) * share + f64::from(b) * (1.0 - share)).round() as u8;
        let (red, green) = (mix(self.red, other.red), mix(self.green, other.green));
        Self { red, green, blue: mix(self.blue, other.blue), alpha: 1.0 }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { alpha: self.alpha * opacity, ..self }
    }
}

/// In CSS's notation.
impl std::fmt::Display for Colour {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "rgba({},{},{},{})", self.red, self.green, self.blue, self.alpha)
    }
}
