//! Splits text into rows of tidy cells.

use csv::{ReaderBuilder, StringRecord};

/// In the order in which they are tried. A comma comes late, since it may be a decimal mark.
pub const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];

#[derive(Clone, Debug)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
    /// A quotation mark that is never closed has taken the following lines into this row.
    pub is_unclosed: bool,
}

pub type Rows<'a> = Box<dyn Iterator<Item = Row> + 'a>;

/// Leaves out rows with nothing in them, rules and code fences. Lines must end in `\n`.
pub fn split(text: &str, separator: u8) -> Rows<'_> {
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let rows = std::iter::from_fn(move || {
        let start = reader.position().clone();
        // Text in memory, with rows of any length, leaves the reader no way to fail.
        reader.read_record(&mut record).ok().filter(|&has_more| has_more)?;
        let source = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        let blank_lines = source.len() - source.trim_start_matches('\n').len();
        Some(Row {
            line: start.line() + blank_lines as u64,
            cells: if separator == b' ' {
                words(&record)
            } else {
                record.iter().map(tidy).collect()
            },
            is_unclosed: source.trim().contains('\n') && source.matches('"').count() % 2 == 1,
        })
    });
    Box::new(rows.filter(|row| !row.is_decoration()))
}

/// Turns a table whose runs go across into one whose runs go down.
pub fn transposed(rows: &[Row]) -> Vec<Row> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let line = rows.first().map_or(1, |row| row.line);
    let column = |index| rows.iter().map(|row| row.cell(index).to_owned()).collect();
    let columns = (0..width).map(|index| Row { line, cells: column(index), is_unclosed: false });
    columns.filter(|row| !row.is_decoration()).collect()
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Up to the last cell that holds anything.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn is_decoration(&self) -> bool {
        let is_rule = |cell: &String| cell.chars().all(|letter| "-=:+|".contains(letter));
        self.cell(0).starts_with("```") || self.cells.iter().all(is_rule)
    }
}

/// Without the spaces round it, and with full-width letters and digits made plain.
fn tidy(cell: &str) -> String {
    let plain = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    };
    cell.trim().trim_matches('"').trim().chars().map(plain).collect()
}

/// Cells that are aligned with spaces. A unit in brackets belongs to the heading before it.
fn words(record: &StringRecord) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    for word in record.iter().map(tidy).filter(|word| !word.is_empty() && word != "#") {
        match cells.last_mut() {
            Some(heading) if word.starts_with(['(', '[']) => heading.push_str(&word),
            _ => cells.push(word),
        }
    }
    cells
}
