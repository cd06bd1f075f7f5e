//! Macros that the reader can change: `#define N 12  // slider 1..40 large 35: the size`.

use serde::{Deserialize, Serialize};

use crate::source::{Diagnostic, FileId, Location, SourceFile, Span};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slider {
    pub name: String,
    /// The value as the file has it.
    pub value: i64,
    pub min: i64,
    pub max: i64,
    /// The value for timing, which may lie beyond `max`.
    pub large: Option<i64>,
    /// Empty if there is none.
    pub description: String,
    pub location: Location,
}

/// Reads the sliders from the text alone, so it works on a program that does not compile.
pub fn sliders(files: &[SourceFile]) -> Vec<Slider> {
    scan(files).0
}

/// The sliders, and a warning for each that is miswritten.
pub(crate) fn scan(files: &[SourceFile]) -> (Vec<Slider>, Vec<Diagnostic>) {
    let mut sliders: Vec<Slider> = Vec::new();
    let mut warnings = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let mut end = 0;
        for (line, text) in (1..).zip(file.text.split_inclusive('\n')) {
            let start = end;
            end += text.len() as u32;
            let Some((name, value, comment)) = split_definition(text) else { continue };
            if sliders.len() == MOST_SLIDERS || sliders.iter().any(|known| known.name == name) {
                continue;
            }
            let end = start + text.trim_end().len() as u32;
            let span = Span { file: FileId(index as u16), line, start, end };
            match parse(name, value, comment, span.location()) {
                Ok(slider) => sliders.push(slider),
                Err(problem) => warnings.push(
                    Diagnostic::warning(span, format!("`{name}` gets no slider: {problem}"))
                        .with_help("write it like `#define N 12  // slider 1..40 large 35: size`"),
                ),
            }
        }
    }
    (sliders, warnings)
}

const MOST_SLIDERS: usize = 64;

/// The name, the value, and what follows the word `slider`.
fn split_definition(line: &str) -> Option<(&str, &str, &str)> {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    let definition = line.strip_prefix('#')?.trim_start().strip_prefix("define")?;
    let (definition, comment) = definition.split_once("//")?;
    let comment = comment.trim_start().strip_prefix("slider")?;
    let (name, value) = definition.trim_start().split_once(char::is_whitespace)?;
    comment.starts_with(char::is_whitespace).then_some((name, value, comment))
}

fn parse(name: &str, value: &str, comment: &str, location: Location) -> Result<Slider, String> {
    let (settings, description) = comment.split_once(':').unwrap_or((comment, ""));
    let (range, large) = match settings.split_once("large") {
        Some((range, large)) => (range, Some(whole_number(large)?)),
        None => (settings, None),
    };
    let (min, max) = range.split_once("..").ok_or("it has no range")?;
    let (min, max, value) = (whole_number(min)?, whole_number(max)?, whole_number(value)?);
    if min > max {
        return Err(format!("the range {min}..{max} is empty"));
    }
    // Someone who types a value beyond the range means it, so the range gives way.
    let (min, max) = (min.min(value), max.max(value));
    let description = description.trim().to_owned();
    Ok(Slider { name: name.to_owned(), value, min, max, large, description, location })
}

fn whole_number(text: &str) -> Result<i64, String> {
    let text = text.trim().trim_end_matches(',');
    let digits = text.trim_matches(['(', ')']).trim_end_matches(['u', 'U', 'l', 'L']);
    digits.parse().map_err(|_| format!("`{text}` is not a whole number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scan_text(text: &str) -> (Vec<Slider>, Vec<Diagnostic>) {
        scan(&[SourceFile { name: "a.c".into(), text: text.into() }])
    }

    #[test]
    fn reads_every_part() {
        let (sliders, _) = scan_text("\n # define N 12  // slider 1..40 large 45: a large: n\r\n");
        let expected = Slider {
            name: "N".into(),
            value: 12,
            min: 1,
            max: 40,
            large: Some(45),
            description: "a large: n".into(),
            location: Location { file: FileId(0), line: 2 },
        };
        assert_eq!(sliders, [expected]);
    }

    #[test]
    fn the_range_grows_to_hold_the_value() {
        let (sliders, _) = scan_text("#define N 50 // slider -3..40");
        assert_eq!((sliders[0].min, sliders[0].max, sliders[0].large), (-3, 50, None));
    }

    #[test]
    fn a_miswritten_slider_is_a_warning() {
        let (sliders, warnings) = scan_text("#define N 1.5 // slider 1..4\n#define M 2 // sliders");
        assert_eq!(sliders, []);
        assert_eq!(warnings.len(), 1);
        assert_eq!(warnings[0].message, "`N` gets no slider: `1.5` is not a whole number");
    }
}
