//! What an editor marks in a program that is being simulated.

use std::collections::BTreeMap;

use leptos::prelude::*;
use protocol::{Diagnostic, Ending, Program, Report, Severity};

use super::{GRAIN_MACRO, Simulation};
use crate::editor::{LineNote, Marks, Problem, RunningLine};
use crate::figures::{Focus, Playback};

/// The text in an editor.
#[derive(Clone, Copy)]
pub struct OpenSource {
    pub program: Memo<Program>,
    pub file: Memo<u32>,
    /// Whether the player shows this text. The lines of another would be marked in the wrong places.
    pub is_played: Memo<bool>,
}

pub fn marks_of(
    source: OpenSource,
    simulation: Simulation,
    playback: Playback,
    focus: Focus,
) -> Marks {
    let OpenSource { program, file: open_file, is_played } = source;
    let is_marked = move |file| is_played.get() && file == open_file.get();
    let running = Memo::new(move |_| {
        let mut by_line = BTreeMap::new();
        for (worker, lines) in playback.running_lines() {
            if is_marked(lines.file) {
                let unclaimed =
                    RunningLine { from: lines.first, line: lines.last, workers: Vec::new() };
                by_line.entry(lines.last).or_insert(unclaimed).workers.push(worker.into());
            }
        }
        by_line.into_values().collect()
    });
    let selected = Memo::new(move |_| {
        let lines = focus.lines().filter(|lines| is_marked(lines.file));
        lines.map(|lines| (lines.first..=lines.last).collect()).unwrap_or_default()
    });
    let problems = Memo::new(move |_| {
        let latest = simulation.pictures.latest()?;
        let (files, file) = (&program.read().files, open_file.get());
        (latest.source.program()?.files == *files)
            .then(|| problems_in(&latest.report, file, &files[file as usize].text))
    });
    let notes = Memo::new(move |_| slider_notes(&program.read(), open_file.get()));
    Marks {
        problems: problems.into(),
        running: running.into(),
        selected: selected.into(),
        notes: notes.into(),
    }
}

/// The number and text of the line that defines a macro.
pub fn definition<'text>(text: &'text str, name: &str) -> Option<(u32, &'text str)> {
    (1..).zip(text.lines()).find(|(_, line)| {
        let mut words = line.trim_start().strip_prefix('#').unwrap_or_default().split_whitespace();
        words.next() == Some("define") && words.next() == Some(name)
    })
}

fn problems_in(report: &Report, file: u32, text: &str) -> Vec<Problem> {
    let problem = |diagnostic: &Diagnostic| Problem {
        from: diagnostic.from,
        to: diagnostic.to,
        severity: if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        message: match &diagnostic.help {
            Some(help) => format!("{}\n{help}", diagnostic.message),
            None => diagnostic.message.clone(),
        },
    };
    let mut problems: Vec<Problem> = report
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.file == file)
        .map(problem)
        .collect();
    if let Some(Ending::Fault { message, place: Some(place) }) =
        report.execution.as_ref().map(|it| &it.ending)
        && place.file == file
        && let Some((from, to)) = extent_of_line(text, place.line)
    {
        problems.push(Problem { from, to, severity: "error", message: message.clone() });
    }
    problems
}

/// In UTF-16 code units, without the indent.
pub fn extent_of_line(text: &str, line: u32) -> Option<(u32, u32)> {
    let length = |text: &str| text.encode_utf16().count() as u32;
    let mut lines = text.split_inclusive('\n');
    let start: u32 = lines.by_ref().take(line.checked_sub(1)? as usize).map(length).sum();
    let line = lines.next()?.trim_end();
    let end = start + length(line);
    Some((end - length(line.trim_start()), end))
}

/// A moved slider overrides its macro, so the line would otherwise mislead.
fn slider_notes(program: &Program, file: u32) -> Vec<LineNote> {
    let sliders = program.sliders.iter().map(|(name, value)| (name.as_str(), *value));
    let grain = program.grain.map(|grain| (GRAIN_MACRO, grain as i64));
    let note = |(name, value)| {
        let (line, _) = definition(&program.files.get(file as usize)?.text, name)?;
        Some(LineNote { line, text: format!("runs as {value}") })
    };
    sliders.chain(grain).filter_map(note).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_measured_as_editors_count() {
        let text = "// 🙂\n  crash();\n";
        assert_eq!(extent_of_line(text, 2), Some((8, 16)));
        assert_eq!([0, 3].map(|line| extent_of_line(text, line)), [None, None]);
    }
}
