//! A chart's values as a table.

use formats::table::{Cell, Table};

use crate::{Chart, Series};

impl Chart {
    /// A row for each x and a column for each series, with two more if it has spreads.
    pub fn table(&self) -> Table {
        let has_spread = |series: &Series| series.points.iter().any(|it| it.spread.is_some());
        let columns: Vec<(&Series, bool)> =
            self.shown_series().rev().map(|series| (series, has_spread(series))).collect();

        let mut headings = vec![self.x.caption()];
        for &(series, has_spread) in &columns {
            let (name, provenance) = (&series.name, series.provenance.name());
            headings.push(format!("{name} [{provenance}]: {}", self.y.caption()));
            if has_spread {
                headings.extend(["lowest", "highest"].map(|end| format!("{name}: {end}")));
            }
        }

        let mut table = Table::new(&headings);
        for x in self.stops() {
            let mut row = vec![Cell::from(x)];
            for &(series, has_spread) in &columns {
                let point = series.at(x);
                row.push(point.map(|point| point.y).into());
                if has_spread {
                    let ends = point.map(|point| point.spread.unwrap_or((point.y, point.y)));
                    row.extend([ends.map(|it| it.0), ends.map(|it| it.1)].map(Cell::from));
                }
            }
            table.push(row);
        }
        table
    }
}
