//! All that the reader has chosen in the Lab, as one value that can be stored or sent.

use std::collections::BTreeMap;

use models::graph::CostModel;
use models::layout::FoldId;
use protocol::{Program, Schedule, Setup, Size, SourceFile, Subject, TaskGraph};
use serde::{Deserialize, Serialize};

use super::catalogue::Entry;
use crate::experiment::{GRAIN_MACRO, definition};
use crate::widgets::Tab;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabState {
    pub example: String,
    pub draft: Draft,
    /// In the place of a program. The draft then only lists it.
    pub graph: Option<TaskGraph>,
    /// Indexes the draft's files.
    pub open_file: usize,
    /// The sliders that were moved from where the source puts them.
    pub sliders: BTreeMap<String, i64>,
    pub grain: Option<u64>,
    pub cost: CostModel,
    pub schedule: Schedule,
    pub slow_motion: bool,
    pub run_tab: RunTab,
    /// While one is open, it covers the run.
    #[serde(default)]
    pub tool: Option<ToolTab>,
    pub chart_tab: ChartTab,
    /// Those that are open when the page opens.
    pub opened_folds: Vec<FoldId>,
    /// Where the player waits when the page opens. With `None` it starts to play.
    pub step: Option<u32>,
}

/// What the reader types.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub files: Vec<SourceFile>,
    /// As on a command line.
    pub arguments: String,
    /// For the timed runs. If empty, they take `arguments`.
    pub large_arguments: String,
    pub stdin: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RunTab {
    Simulated,
    Measured,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToolTab {
    Races,
    Scalability,
    Compiler,
}

/// Links hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChartTab {
    Speedup,
    Amdahl,
    Grain,
    Parallelism,
    Roofline,
    SelfTest,
}

impl LabState {
    pub fn new(entry: &Entry, draft: Draft) -> LabState {
        LabState {
            example: entry.id.to_string(),
            draft,
            graph: None,
            open_file: 0,
            sliders: BTreeMap::new(),
            grain: None,
            cost: entry.cost,
            schedule: Schedule::new(entry.workers),
            slow_motion: true,
            run_tab: RunTab::Simulated,
            tool: None,
            chart_tab: ChartTab::Speedup,
            opened_folds: Vec::new(),
            step: None,
        }
    }

    pub fn setup(&self) -> Setup {
        let subject =
            self.graph.clone().map_or_else(|| Subject::Program(self.program()), Subject::Graph);
        Setup { subject, cost: self.cost, schedule: self.schedule.clone() }
    }

    pub fn program(&self) -> Program {
        Program {
            files: self.draft.files.clone(),
            sliders: self.sliders.clone(),
            grain: self.grain,
            size: Size::Small,
            arguments: split_arguments(&self.draft.arguments),
            stdin: self.draft.stdin.clone(),
        }
    }

    pub fn large_program(&self) -> Program {
        let program = Program { size: Size::Large, ..self.program() };
        match split_arguments(&self.draft.large_arguments) {
            arguments if arguments.is_empty() => program,
            arguments => Program { arguments, ..program },
        }
    }

    pub fn file(&self) -> &SourceFile {
        &self.draft.files[self.open_file]
    }

    /// Someone who edits a slider's definition means the new value, so the slider lets go.
    pub fn edit(&mut self, text: String) {
        let before = std::mem::replace(&mut self.draft.files[self.open_file].text, text);
        let after = &self.draft.files[self.open_file].text;
        let is_untouched = |name: &str| {
            let [before, after] = [&before, after].map(|text| definition(text, name));
            before.map(|(_, line)| line) == after.map(|(_, line)| line)
        };
        self.sliders.retain(|name, _| is_untouched(name));
        self.grain = self.grain.filter(|_| is_untouched(GRAIN_MACRO));
    }

    /// Puts every control back where the example or the link has it, and leaves what was typed.
    pub fn reset_settings(&mut self, entry: &Entry) {
        let LabState { open_file, tool, chart_tab, .. } = *self;
        let usual =
            entry.visiting_state().unwrap_or_else(|| LabState::new(entry, Draft::default()));
        let (example, draft, graph) = (self.example.clone(), self.draft.clone(), self.graph.take());
        *self = LabState { example, draft, graph, open_file, tool, chart_tab, ..usual };
    }

    pub fn replace_draft(&mut self, draft: Draft) {
        (self.draft, self.open_file) = (draft, 0);
        (self.sliders, self.grain) = (BTreeMap::new(), None);
    }
}

/// Splits as a shell would. While a quote is still open, spaces alone separate the arguments.
fn split_arguments(line: &str) -> Vec<String> {
    shlex::split(line).unwrap_or_else(|| line.split_whitespace().map(String::from).collect())
}

impl RunTab {
    pub fn label(self) -> &'static str {
        match self {
            RunTab::Simulated => "Simulated",
            RunTab::Measured => "Measured",
        }
    }
}

impl Tab for ChartTab {
    const ALL: &'static [Self] = &[
        ChartTab::Speedup,
        ChartTab::Amdahl,
        ChartTab::Grain,
        ChartTab::Parallelism,
        ChartTab::Roofline,
        ChartTab::SelfTest,
    ];

    fn label(self) -> &'static str {
        match self {
            ChartTab::Speedup => "Speedup",
            ChartTab::Amdahl => "Amdahl",
            ChartTab::Grain => "Grain",
            ChartTab::Parallelism => "Parallelism",
            ChartTab::Roofline => "Roofline",
            ChartTab::SelfTest => "Self-test",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fib() -> LabState {
        let entry = Entry::find("fib").unwrap();
        LabState::new(&entry, entry.original())
    }

    #[test]
    fn a_slider_lets_go_only_when_its_own_line_is_edited() {
        let mut state = fib();
        state.edit("#define N 5\n#define NN 1\n".into());
        state.sliders.insert("N".into(), 9);
        state.edit("// more\n#define N 5\n#define NN 2\n".into());
        assert_eq!(state.program().sliders["N"], 9);
        state.edit("#define N 6\n".into());
        assert!(state.sliders.is_empty());
    }

    #[test]
    fn timed_runs_can_have_their_own_arguments() {
        let mut state = fib();
        state.draft.arguments = "6 'two words'".into();
        assert_eq!(state.large_program().arguments, ["6", "two words"]);
        state.draft.large_arguments = "35 'open".into();
        assert_eq!(state.large_program().arguments, ["35", "'open"]);
        assert_eq!(state.program().arguments, ["6", "two words"]);
    }

    #[test]
    fn survives_a_round_trip() {
        let state = LabState { grain: Some(8), step: Some(3), ..fib() };
        let bytes = postcard::to_allocvec(&state).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok(state));
    }
}
