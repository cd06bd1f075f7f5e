//! What the tools add to an editor.

use leptos::prelude::*;
use models::graph::Place;
use protocol::inspection::{LineShare, RaceReport};
use protocol::{Ending, Request};

use super::Tools;
use crate::editor::{LineBars, Marks, Problem};
use crate::experiment::extent_of_line;

/// A line may race with hundreds of others, and its tooltip must still fit.
const MOST_MARKED_RACES: usize = 100;

impl Tools {
    /// Adds races, faults and the line that is pointed at.
    pub fn add_marks(self, marks: Marks, file: Memo<u32>) -> Marks {
        let problems = Memo::new(move |_| {
            let mut problems = marks.problems.get()?;
            let Some(report) = self.race_report() else {
                // The old marks stay through a quick check, so that they do not blink.
                let query = self.races.query;
                let is_quick = query.is_pending() && query.progress.read().is_none();
                return (!is_quick).then_some(problems);
            };
            let found = self.problems_in(&report, file.get());
            let new: Vec<_> = found.into_iter().filter(|it| !problems.contains(it)).collect();
            problems.extend(new);
            Some(problems)
        });
        let selected = Memo::new(move |_| match self.pointed.get() {
            Some(place) if place.file == file.get() => vec![place.line],
            _ => match marks.selected.get() {
                lines if lines.is_empty() => self.lines_of_shown_race(file.get()),
                lines => lines,
            },
        });
        Marks { problems: problems.into(), selected: selected.into(), ..marks }
    }

    /// Each line's shares, while a table of them is on the page.
    pub fn line_bars(self, file: Memo<u32>) -> Signal<Vec<LineBars>> {
        let query = self.scalability.query;
        let bars = move || {
            let report = query.latest().filter(|_| self.scalability.demand.is_held())?;
            let Request::Scalability(asked) = query.latest_request()? else { return None };
            if asked.program.files != self.program.read().as_ref()?.files {
                return None;
            }
            let (work, span) = super::scalability::totals(&report.lines);
            let bars = |line: &LineShare| LineBars {
                line: line.place.line,
                work: line.work as f64 / work,
                span: line.span as f64 / span,
            };
            Some(report.lines.iter().filter(|it| it.place.file == file.get()).map(bars).collect())
        };
        Memo::new(move |_| bars().unwrap_or_default()).into()
    }

    fn lines_of_shown_race(self, file: u32) -> Vec<u32> {
        let is_current = |program| self.program.read().as_ref() == Some(program);
        match &self.other_order.drawn() {
            Some(drawn) if is_current(&drawn.program) => {
                let places = [drawn.race.first.place, drawn.race.second.place].into_iter();
                places.filter(|place| place.file == file).map(|place| place.line).collect()
            }
            _ => Vec::new(),
        }
    }

    fn problems_in(self, report: &RaceReport, file: u32) -> Vec<Problem> {
        let mut found: Vec<(Place, &'static str, String)> = Vec::new();
        if let Ending::Fault { message, place: Some(place) } = &report.ending {
            found.push((*place, "error", message.clone()));
        }
        for race in report.races.iter().take(MOST_MARKED_RACES) {
            let message = self.describe_race(race).replace('`', "");
            found
                .extend([race.first, race.second].map(|it| (it.place, "warning", message.clone())));
        }
        found.dedup();
        let program = self.program.read();
        let problem = |(place, severity, message): (Place, _, _)| {
            let text = &program.as_ref()?.files.get(file as usize)?.text;
            let (from, to) = extent_of_line(text, place.line).filter(|_| place.file == file)?;
            Some(Problem { from, to, severity, message })
        };
        found.into_iter().filter_map(problem).collect()
    }
}
