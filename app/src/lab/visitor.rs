//! A chapter's figure, opened in the Lab. It has an entry of its own, so it replaces no draft.

use std::cell::RefCell;

use protocol::{Program, Setup, Subject, TaskGraph};

use super::catalogue::VISITOR;
use super::state::{Draft, LabState};
use crate::route::Route;
use crate::storage::Slot;

/// Goes to the Lab, with this setup and the player at this step.
pub fn open_figure(setup: Setup, step: u32) {
    let state = LabState { step: Some(step), ..state_of(setup) };
    // Without storage it still opens, and only a reload loses it.
    let _ = slot().save(&state);
    HANDED_OVER.set(Some(state));
    Route::lab(VISITOR.id).visit();
}

/// The figure that was last opened.
pub fn handed_over() -> Option<LabState> {
    let stored = || slot().load::<LabState>().ok().flatten();
    let state = HANDED_OVER.with_borrow(Clone::clone).or_else(stored)?;
    (state.open_file < state.draft.files.len()).then_some(state)
}

thread_local! {
    static HANDED_OVER: RefCell<Option<LabState>> = RefCell::default();
}

fn slot() -> Slot {
    Slot::new("figure", 1)
}

fn state_of(Setup { subject, cost, schedule }: Setup) -> LabState {
    let (program, graph) = match subject {
        Subject::Program(program) => (program, None),
        Subject::Graph(graph) => (Program::new("Task graph", &listing(&graph)), Some(graph)),
    };
    let Program { files, sliders, grain, arguments, stdin, .. } = program;
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
    let draft = Draft { files, arguments, stdin, ..Draft::default() };
    LabState { graph, sliders, grain, cost, schedule, ..LabState::new(&VISITOR, draft) }
}

/// What the editor shows of a graph, which has no source.
fn listing(TaskGraph { tasks, edges }: &TaskGraph) -> String {
    let mut lines: Vec<_> =
        tasks.iter().map(|task| format!("{}:{}", task.name, task.cost)).collect();
    for &(from, to) in edges {
        let line = &mut lines[from as usize];
        line.push_str(if line.contains(" -> ") { " " } else { " -> " });
        line.push_str(&tasks[to as usize].name);
    }
    format!("// task:cost -> the tasks that wait for it\n{}\n", lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use models::graph::{CostModel, Task};

    use super::*;

    #[test]
    fn the_lab_gets_the_same_setup() {
        let program = Program {
            sliders: [("N".to_string(), 3)].into(),
            grain: Some(2),
            arguments: vec!["two words".into(), "it's".into()],
            ..Program::new("main.c", "int main(void) {}")
        };
        let tasks = ["A", "B", "C"].map(|name| Task { name: name.into(), cost: 2 }).to_vec();
        let graph = TaskGraph { tasks, edges: vec![(0, 1), (0, 2)] };
        assert!(listing(&graph).ends_with("\nA:2 -> B C\nB:2\nC:2\n"));
        for subject in [Subject::Program(program), Subject::Graph(graph)] {
            let setup = Setup::new(subject, CostModel::Unit, 3);
            assert_eq!(state_of(setup.clone()).setup(), setup);
        }
    }
}
