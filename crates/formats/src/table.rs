//! Writes comma-separated tables that are safe to open in a spreadsheet.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// Written with all its digits. One that is not finite leaves the cell empty.
    Number(f64),
}

impl Table {
    pub fn new(headings: &[impl AsRef<str>]) -> Self {
        Self { rows: vec![headings.iter().map(|heading| heading.as_ref().into()).collect()] }
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        self.rows.push(row);
    }

    pub fn to_csv(&self) -> String {
        let line = |row: &Vec<Cell>| row.iter().map(Cell::to_csv).collect::<Vec<_>>().join(",");
        let text: String = self.rows.iter().map(|row| line(row) + "\n").collect();
        // Without a byte-order mark, Excel reads the file in the system's own code page.
        if text.is_ascii() { text } else { format!("\u{feff}{text}") }
    }
}

impl Cell {
    fn to_csv(&self) -> String {
        match self {
            Cell::Text(text) => text_cell(text),
            Cell::Number(number) if number.is_finite() => number.to_string(),
            Cell::Number(_) => String::new(),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Cell::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Cell::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Cell::Number(number)
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Self {
        Cell::Number(number.unwrap_or(f64::NAN))
    }
}

impl From<u32> for Cell {
    fn from(count: u32) -> Self {
        Cell::Number(count.into())
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Cell::Number(count as f64)
    }
}

/// A cell that a spreadsheet shows as this text, and never runs as a formula.
pub fn text_cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text.to_owned() };
    // Some spreadsheets also split at semicolons and tabs.
    if text.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::{Table, text_cell};

    #[test]
    fn numbers_stay_numbers_and_names_stay_text() {
        let mut table = Table::new(&["Name", "Time", "Count"]);
        table.push(vec!["-2+3".into(), (-0.125).into(), 7u32.into()]);
        table.push(vec!["a,b".into(), None.into(), 12_345_678_901u64.into()]);
        assert_eq!(table.to_csv(), "Name,Time,Count\n'-2+3,-0.125,7\n\"a,b\",,12345678901\n");
        assert_eq!(Table::new(&["µs"]).to_csv(), "\u{feff}µs\n");
    }

    #[test]
    fn text_stays_one_cell_of_text() {
        assert_eq!(text_cell("sort"), "sort");
        assert_eq!(text_cell("=1+1"), "'=1+1");
        assert_eq!(text_cell(" @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(text_cell("a;=1+1"), "\"a;=1+1\"");
        assert_eq!(text_cell("say \"hi\",\nthen go"), "\"say \"\"hi\"\",\nthen go\"");
    }
}
