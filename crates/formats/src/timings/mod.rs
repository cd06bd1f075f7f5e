//! Reads times against numbers of workers, from a table as people really save it.
//!
//! [`rows`] splits the text, [`headings`] says what each column holds, [`layout`] finds the header,
//! [`body`] gathers the cells below it, and [`numbers`] reads them.

mod body;
mod headings;
mod layout;
mod numbers;
mod rows;

/// The most bytes of text.
pub const SIZE_LIMIT: usize = 64 << 20;
/// The most series in a table, and the most different numbers of workers.
pub const VARIETY_LIMIT: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct Timings {
    /// At least one. The first is the one to show unless another is asked for.
    pub series: Vec<Series>,
    /// Sentences on what was assumed or left out.
    pub notes: Vec<String>,
}

/// The runs of one program, region or problem size.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Empty if the table has only one.
    pub name: String,
    /// `s`, `ms` and so on, or empty if the table does not say.
    pub unit: &'static str,
    /// Workers and time, with any repeats.
    pub runs: Vec<(u32, f64)>,
    /// Work over span, where Cilkscale gives it.
    pub parallelism: Option<f64>,
}

/// A refusal names its cause, and its line if it has one.
pub fn read(text: &str) -> Result<Timings, String> {
    if text.len() > SIZE_LIMIT {
        return Err("the table exceeds the limit of 64 MiB".into());
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err("the table is empty".into());
    }
    if text.starts_with("PK\u{3}\u{4}") {
        return Err("this is a workbook; save it as CSV, or paste its cells".into());
    }
    let (layout, rows) = layout::find(&text)?;
    body::read(&layout, rows)
}

/// A user's text, short enough for a message.
fn quoted(text: &str) -> String {
    const MOST_LETTERS: usize = 40;
    let start: String = text.chars().take(MOST_LETTERS).collect();
    let rest = if start.len() < text.len() { "…" } else { "" };
    format!("`{}{rest}`", start.replace(char::is_control, " "))
}
