//! Gathers the rows below the header into series.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use super::numbers::{self, Form, Unit, Written};
use super::rows::{Row, Rows};
use super::{Series, Timings, VARIETY_LIMIT, headings, quoted};

/// What a run that failed, or was never made, leaves in its cell.
const MISSING: [&str; 8] = ["", "-", "–", "—", "na", "n/a", "#n/a", "nan"];
/// Rows that stand among the runs, but give no number of workers.
const ASIDES: [&str; 8] =
    ["serial", "sequential", "seq", "total", "sum", "mean", "average", "median"];
/// Times outside this range would overflow the fit.
const TIMES: std::ops::RangeInclusive<f64> = 1e-30..=1e30;

struct Entry {
    line: u64,
    /// Indexes the distinct sets of labels.
    group: usize,
    /// Indexes the layout's times.
    column: usize,
    workers: u32,
    time: Written,
}

#[derive(Default)]
struct Body {
    entries: Vec<Entry>,
    groups: Vec<Group>,
    group_of: BTreeMap<Vec<String>, usize>,
    /// For each of the layout's times.
    units: Vec<Option<Unit>>,
    lines_left_out: BTreeSet<u64>,
}

struct Group {
    labels: Vec<String>,
    parallelism: Option<f64>,
}

pub fn read(layout: &Layout, rows: Rows) -> Result<Timings, String> {
    if layout.times.len().max(layout.labels.len()) > VARIETY_LIMIT {
        return Err(format!("line {}: there are over {VARIETY_LIMIT} columns", layout.header.line));
    }
    let mut body =
        Body { units: layout.times.iter().map(|it| it.unit).collect(), ..Body::default() };
    for row in rows {
        body.add(layout, &row).map_err(|cause| format!("line {}: {cause}", row.line))?;
    }
    if body.entries.is_empty() {
        return Err(format!("line {}: there are no times below this header", layout.header.line));
    }
    if body.entries.iter().map(|it| it.workers).collect::<BTreeSet<_>>().len() > VARIETY_LIMIT {
        return Err(format!("the table has over {VARIETY_LIMIT} different numbers of workers"));
    }
    let mut notes: Vec<String> = layout.note.iter().cloned().collect();
    notes.extend(body.settle_marks(layout.separator)?);
    notes.extend(body.what_was_left_out());
    let series = body.series(layout, &mut notes)?;
    Ok(Timings { series, notes })
}

impl Body {
    fn add(&mut self, layout: &Layout, row: &Row) -> Result<(), String> {
        if row.is_unclosed {
            return Err("a quotation mark is never closed".into());
        }
        if row.cells == layout.header.cells || self.take_units(layout, row) {
            return Ok(());
        }
        let time_cells = || layout.times.iter().map(|time| row.cell(time.column));
        let count = layout.workers.map(|column| row.cell(column));
        let is_remark = row.cell(0).starts_with("# ")
            || (row.width() == 1 && row.cell(0).starts_with(char::is_alphabetic));
        let is_aside = is_remark || count.is_some_and(|cell| is_any_of(&ASIDES, cell));
        if is_aside || time_cells().all(|cell| is_any_of(&MISSING, cell)) {
            self.lines_left_out.insert(row.line);
            return Ok(());
        }
        let has_surplus = row.width() > layout.header.cells.len();
        if has_surplus && layout.separator == b',' {
            return Err("there are more cells than headings; if that is a decimal comma, \
                        write a point or put the number in quotes"
                .into());
        } else if has_surplus && layout.separator == b' ' {
            return Err("there are more cells than headings; separate them with commas".into());
        }

        let read_count = |cell: &str| {
            let complaint = || match cell {
                "" => "the number of workers is missing".to_owned(),
                _ => format!("{} is not a number of workers", quoted(cell)),
            };
            numbers::workers(cell).ok_or_else(complaint)
        };
        let count = count.map(read_count).transpose()?;
        let group = self.group(layout, row);
        for (column, (cell, heading)) in time_cells().zip(&layout.times).enumerate() {
            if is_any_of(&MISSING, cell) {
                self.lines_left_out.insert(row.line);
            } else if let Some(workers) = count.or(heading.workers) {
                self.entries.push(Entry {
                    line: row.line,
                    group,
                    column,
                    workers,
                    time: time(cell)?,
                });
            }
        }
        Ok(())
    }

    /// A second row of the header may hold the units.
    fn take_units(&mut self, layout: &Layout, row: &Row) -> bool {
        let cells = || layout.times.iter().map(|time| row.cell(time.column));
        let is_units = self.entries.is_empty()
            && !row.cells.iter().any(|cell| cell.contains(|it: char| it.is_ascii_digit()));
        if is_units {
            for (unit, cell) in self.units.iter_mut().zip(cells()) {
                *unit = unit.or(headings::unit(cell));
            }
        }
        is_units
    }

    fn group(&mut self, layout: &Layout, row: &Row) -> usize {
        let labels: Vec<String> = layout.labels.iter().map(|&it| row.cell(it).to_owned()).collect();
        *self.group_of.entry(labels).or_insert_with_key(|labels| {
            let parallelism = layout.parallelism.and_then(|it| time(row.cell(it)).ok());
            let parallelism = parallelism.map(|written| written.value);
            self.groups.push(Group { labels: labels.clone(), parallelism });
            self.groups.len() - 1
        })
    }

    /// Decides whether `1,234` is about one or about a thousand, from the other times.
    fn settle_marks(&mut self, separator: u8) -> Result<Option<String>, String> {
        let shows = |mark| self.entries.iter().any(|it| it.time.form == Form::Shows(mark));
        let (shows_point, shows_comma) = (shows('.'), shows(','));
        let is_hundreds = |it: &Entry| it.time.form == Form::Whole && it.time.value >= 100.0;
        let could_be_thousands = self.entries.iter().any(is_hundreds);
        let mut note = None;
        for Entry { line, time, .. } in &mut self.entries {
            let Form::Doubtful(mark) = time.form else { continue };
            let (is_decimal, is_group) =
                if mark == '.' { (shows_point, shows_comma) } else { (shows_comma, shows_point) };
            let is_plain_csv = mark == '.' && separator == b',';
            let thousands = (time.value * 1000.0).round();
            if is_group && !is_decimal {
                time.value = thousands;
            } else if !is_plain_csv && is_decimal == is_group && (is_group || could_be_thousands) {
                let written = format!("{:.3}", time.value).replace('.', &mark.to_string());
                return Err(format!(
                    "line {line}: `{written}` could be {} or {thousands}; \
                     write `{written}0` for the one, or `{thousands}` for the other",
                    time.value
                ));
            } else if !is_decimal && (mark == ',' || separator == b';') {
                note = Some(format!(
                    "The `{mark}` in each time is taken to be a decimal mark. If it sets off \
                     thousands in them all, the speedups and fits still hold."
                ));
            }
        }
        Ok(note)
    }

    fn what_was_left_out(&self) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let named: Vec<_> =
            self.lines_left_out.iter().take(MOST_NAMED).map(u64::to_string).collect();
        let place = match self.lines_left_out.len() {
            0 => return None,
            1 => format!("line {}", named[0]),
            count if count <= MOST_NAMED => format!("lines {}", named.join(", ")),
            count => format!("lines {} and {} more", named.join(", "), count - MOST_NAMED),
        };
        Some(format!("Left out for want of a time or a number of workers: {place}."))
    }

    /// Labels split the table only if some number of workers is found under two of them, and some
    /// label has two numbers of workers. Otherwise they name single runs.
    fn is_split_by_labels(&self) -> bool {
        let pairs: BTreeSet<_> = self.entries.iter().map(|it| (it.workers, it.group)).collect();
        let counts: BTreeSet<_> = pairs.iter().map(|pair| pair.0).collect();
        pairs.len() > counts.len() && pairs.len() > self.groups.len()
    }

    fn series(&self, layout: &Layout, notes: &mut Vec<String>) -> Result<Vec<Series>, String> {
        let is_split = self.is_split_by_labels();
        let varies = |&label: &usize| {
            self.groups.iter().any(|it| it.labels[label] != self.groups[0].labels[label])
        };
        let varying: Vec<usize> = (0..layout.labels.len()).filter(varies).collect();
        let heading = |label: usize| layout.header.cell(layout.labels[label]);
        if let (false, Some(&label)) = (is_split, varying.first()) {
            let heading = quoted(heading(label));
            notes.push(format!(
                "{heading} differs between rows, which are all taken as one problem."
            ));
        }
        let name_of = |group: &Group, column: usize| {
            let part = |&label: &usize| match group.labels[label].as_str() {
                "" if layout.workers.is_none() => WHOLE_PROGRAM.to_owned(),
                text if text.starts_with(char::is_alphabetic) || layout.workers.is_none() => {
                    text.to_owned()
                }
                text => format!("{} {text}", heading(label)),
            };
            let mut parts: Vec<String> = varying.iter().filter(|_| is_split).map(part).collect();
            parts.extend(Some(layout.times[column].name.clone()).filter(|name| !name.is_empty()));
            parts.join(", ")
        };

        let mut found: BTreeMap<(usize, usize), (Series, Option<Unit>)> = BTreeMap::new();
        for &Entry { group, column, workers, time, .. } in &self.entries {
            let is_named = !layout.times[column].name.is_empty();
            let key = (if is_split { group } else { 0 }, if is_named { column } else { 0 });
            let written_in = time.unit.or(self.units[column]);
            let (series, unit) = found.entry(key).or_insert_with(|| {
                let (group, unit) = (&self.groups[group], self.units[column].or(time.unit));
                let (name, parallelism) = (name_of(group, column), group.parallelism);
                let symbol = unit.map_or("", |unit| unit.symbol);
                (Series { name, unit: symbol, runs: Vec::new(), parallelism }, unit)
            });
            let scale = written_in.zip(*unit).map_or(1.0, |(from, to)| from.seconds / to.seconds);
            series.runs.push((workers, time.value * scale));
            if found.len() > VARIETY_LIMIT {
                return Err(format!("the table has over {VARIETY_LIMIT} series"));
            }
        }
        let mut series: Vec<Series> = found.into_values().map(|(series, _)| series).collect();
        series.sort_by_key(|series| series.name != WHOLE_PROGRAM);
        Ok(series)
    }
}

/// Cilkscale's row with no tag.
const WHOLE_PROGRAM: &str = "whole program";

fn time(cell: &str) -> Result<Written, String> {
    match Written::parse(cell) {
        Some(time) if TIMES.contains(&time.value) => Ok(time),
        Some(time) if time.value <= 0.0 => {
            Err(format!("the time {} is not above zero", quoted(cell)))
        }
        _ => Err(format!("{} is not a time", quoted(cell))),
    }
}

fn is_any_of(words: &[&str], cell: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
