//! Finds the separator and the header, and from them where the workers and the times are.

use super::headings::{self, Heading, classify};
use super::numbers::{self, Unit, Written};
use super::rows::{self, Row, Rows, SEPARATORS};
use super::{VARIETY_LIMIT, quoted};

/// The header must be among this many rows at the top.
const ROWS_SEARCHED: usize = 200;

#[derive(Clone, Debug)]
pub struct Layout {
    pub separator: u8,
    pub header: Row,
    pub times: Vec<TimeColumn>,
    /// `None` if each time's heading gives its workers.
    pub workers: Option<usize>,
    pub labels: Vec<usize>,
    pub parallelism: Option<usize>,
    pub note: Option<String>,
}

#[derive(Clone, Debug)]
pub struct TimeColumn {
    pub column: usize,
    pub unit: Option<Unit>,
    pub workers: Option<u32>,
    /// Empty unless the columns are of different things.
    pub name: String,
}

/// Also gives the rows below the header.
pub fn find(text: &str) -> Result<(Layout, Rows<'_>), String> {
    let top = |separator| rows::split(text, separator).take(ROWS_SEARCHED).collect::<Vec<_>>();
    let tops = SEPARATORS.map(|separator| (separator, top(separator)));
    let below =
        |separator, index: usize| -> Rows { Box::new(rows::split(text, separator).skip(index)) };

    for (separator, top) in &tops {
        if let Some((index, layout)) = header_above_data(top, *separator) {
            return Ok((layout, below(*separator, index + 1)));
        }
    }
    for (separator, top) in &tops {
        if let Some((layout, rows)) = sideways(top, *separator) {
            return Ok((layout, Box::new(rows.into_iter())));
        }
    }
    for (separator, top) in &tops {
        if let Some(layout) = headless(top, *separator) {
            return Ok((layout, below(*separator, 0)));
        }
    }
    // With a header but no good row, reading on gives the most exact complaint.
    for (separator, top) in &tops {
        let header = |(index, row)| Some((index, Layout::of(row, *separator)?));
        if let Some((index, layout)) = top.iter().enumerate().find_map(header) {
            return Ok((layout, below(*separator, index + 1)));
        }
    }
    if text.contains('\0') {
        return Err("this is not UTF-8 text; save it as CSV, or paste its cells".into());
    }
    Err(what_is_missing(tops.iter().flat_map(|(_, top)| top)))
}

impl Layout {
    fn of(header: &Row, separator: u8) -> Option<Layout> {
        let kinds: Vec<Heading> = header.cells.iter().map(|cell| classify(cell)).collect();
        let columns = |wanted: Heading| -> Vec<usize> {
            (0..kinds.len()).filter(|&column| kinds[column] == wanted).collect()
        };
        let counters = [0, 1, 2].map(Heading::Workers).into_iter().chain([Heading::Count]);
        let counters: Vec<usize> = counters.flat_map(columns).collect();
        let time = |column: usize, workers, name: &str| {
            let unit = headings::unit(header.cell(column));
            TimeColumn { column, unit, workers, name: name.to_owned() }
        };

        let across = kinds.iter().enumerate().filter_map(|(column, kind)| match *kind {
            Heading::TimeOn(workers) => Some(time(column, Some(workers), "")),
            _ => None,
        });
        let across: Vec<TimeColumn> = across.collect();
        let repeats = columns(Heading::Repeat);
        let mut plain: Vec<usize> =
            [0, 1, 2].map(Heading::Time).into_iter().flat_map(columns).collect();
        let (workers, times) = if across.len() > 1 {
            (None, across)
        } else if repeats.len() > 1 {
            (Some(*counters.first()?), repeats.iter().map(|&it| time(it, None, "")).collect())
        } else {
            plain.extend(repeats);
            let name = |column| if plain.len() > 1 { header.cell(column) } else { "" };
            (Some(*counters.first()?), plain.iter().map(|&it| time(it, None, name(it))).collect())
        };

        // Threads for each of several processes, say, make a series for each.
        let mut labels = columns(Heading::Label);
        labels.extend(counters.iter().filter(|&&column| Some(column) != workers));
        let parallelism = columns(Heading::Parallelism).first().copied();
        let header = header.clone();
        let layout = Layout { separator, header, times, workers, labels, parallelism, note: None };
        (!layout.times.is_empty()).then_some(layout)
    }

    fn fits(&self, row: &Row) -> bool {
        self.workers.is_none_or(|column| numbers::workers(row.cell(column)).is_some())
            && self.times.iter().any(|time| Written::parse(row.cell(time.column)).is_some())
    }
}

/// A title can look like a header too, so this is the last one before a row of numbers.
fn header_above_data(rows: &[Row], separator: u8) -> Option<(usize, Layout)> {
    let mut latest: Option<(usize, Layout)> = None;
    for (index, row) in rows.iter().enumerate() {
        if latest.as_ref().is_some_and(|(_, layout)| layout.fits(row)) {
            return latest;
        }
        latest = Layout::of(row, separator).map(|layout| (index, layout)).or(latest);
    }
    None
}

/// A table whose first column holds the headings.
fn sideways(rows: &[Row], separator: u8) -> Option<(Layout, Vec<Row>)> {
    let is_headed =
        |row: &Row| matches!(classify(row.cell(0)), Heading::Workers(_)) && row.width() > 2;
    let rows = &rows[rows.iter().position(is_headed)?..];
    let is_small = rows.iter().all(|row| row.cells.len() <= VARIETY_LIMIT + 1);
    let mut rows = is_small.then(|| rows::transposed(rows))?;
    let (index, layout) = header_above_data(&rows, separator)?;
    Some((layout, rows.split_off(index + 1)))
}

/// Two columns of numbers and nothing else. The workers are whole, and they come first if both are.
fn headless(rows: &[Row], separator: u8) -> Option<Layout> {
    let is_pair =
        |row: &Row| row.width() == 2 && (0..2).all(|it| Written::parse(row.cell(it)).is_some());
    let is_whole =
        |&column: &usize| rows.iter().all(|it| numbers::workers(it.cell(column)).is_some());
    let workers = (0..2).find(is_whole).filter(|_| rows.len() > 1 && rows.iter().all(is_pair))?;
    let mut cells = vec!["time".to_owned(); 2];
    cells[workers] = "workers".into();
    let layout = Layout::of(&Row { line: 0, cells, is_unclosed: false }, separator)?;
    let which = ["first", "second"][workers];
    let note = format!("There is no header, so the {which} column is taken to be the workers.");
    Some(Layout { note: Some(note), ..layout })
}

fn what_is_missing<'a>(mut rows: impl Iterator<Item = &'a Row>) -> String {
    const WORKERS: &str = "`workers`, `threads`, `cores` or `P`";
    const TIME: &str = "`time`, `seconds` or `ms`";
    let complaint = |row: &Row| {
        let line = Some(row.line).filter(|_| row.width() > 1)?;
        row.cells.iter().find_map(|cell| match (classify(cell), quoted(cell)) {
            (Heading::Parallelism, _) => Some(format!(
                "line {line}: this Cilkscale table has work and span but no times; \
                 Cilkscale's benchmarking script adds the columns `1c time`, `2c time` and so on"
            )),
            (Heading::Workers(_), cell) => {
                Some(format!("line {line}: there is {cell}, but no column headed {TIME}"))
            }
            (Heading::Time(_), cell) => {
                Some(format!("line {line}: there is {cell}, but no column headed {WORKERS}"))
            }
            _ => None,
        })
    };
    rows.find_map(complaint).unwrap_or_else(|| {
        format!("no header was found; head one column {WORKERS}, and another {TIME}")
    })
}
