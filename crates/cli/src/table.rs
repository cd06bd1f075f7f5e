//! Aligned columns of text.

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

pub fn table<const COLUMNS: usize>(aligns: [Align; COLUMNS], rows: &[[String; COLUMNS]]) -> String {
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let cell = |row: &[String; COLUMNS], column: usize| {
        let (text, width) = (printable(&row[column]), widths[column]);
        match aligns[column] {
            Align::Left => format!("{text:<width$}"),
            Align::Right => format!("{text:>width$}"),
        }
    };
    let line = |row| {
        let cells: Vec<_> = (0..COLUMNS).map(|column| cell(row, column)).collect();
        format!("  {}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// A program's text must not steer the terminal.
pub fn printable(line: &str) -> String {
    line.replace(char::is_control, " ")
}
