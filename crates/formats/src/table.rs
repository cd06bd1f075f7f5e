//! Cells of comma-separated tables.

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
    use super::text_cell;

    #[test]
    fn text_stays_one_cell_of_text() {
        assert_eq!(text_cell("sort"), "sort");
        assert_eq!(text_cell("=1+1"), "'=1+1");
        assert_eq!(text_cell(" @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(text_cell("a;=1+1"), "\"a;=1+1\"");
        assert_eq!(text_cell("say \"hi\",\nthen go"), "\"say \"\"hi\"\",\nthen go\"");
    }
}
