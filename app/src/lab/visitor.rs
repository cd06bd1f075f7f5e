//! Between the Lab's state and one side of a link.

use links::Side;
use protocol::{Program, Setup, Subject, TaskGraph};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::catalogue::VISITOR;
use super::state::{Draft, LabState};

pub fn side_of(state: &LabState) -> Side {
    Side {
        setup: state.setup(),
        example: Some(state.example.clone()).filter(|example| example != VISITOR.id),
        timed_arguments: state.draft.large_arguments.clone(),
        slow_motion: state.slow_motion,
        open_file: state.open_file,
        chart: name_of(state.chart_tab),
        tool: state.tool.and_then(name_of),
        opened_folds: state.opened_folds.clone(),
        step: state.step,
    }
}

pub fn state_of(side: Side) -> LabState {
    let Side { setup, slow_motion, open_file, opened_folds, step, .. } = side;
    let Setup { subject, cost, schedule } = setup;
    let (program, graph) = match subject {
        Subject::Program(program) => (program, None),
        Subject::File(text) => (Program::new("Task graph", &text.content), None),
        Subject::Graph(graph) => (Program::new("Task graph", &listing(&graph)), Some(graph)),
    };
    let Program { files, sliders, grain, arguments, stdin, .. } = program;
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
    let draft = Draft { files, arguments, large_arguments: side.timed_arguments, stdin };
    let usual = LabState::new(&VISITOR, draft);
    LabState {
        example: side.example.unwrap_or(usual.example),
        chart_tab: side.chart.and_then(tab_named).unwrap_or(usual.chart_tab),
        tool: side.tool.and_then(tab_named),
        graph,
        open_file,
        sliders,
        grain,
        cost,
        schedule,
        slow_motion,
        opened_folds,
        step,
        ..usual
    }
}

fn name_of(tab: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(tab).ok()?.as_str()?.to_string())
}

fn tab_named<Tab: DeserializeOwned>(name: String) -> Option<Tab> {
    serde_json::from_value(name.into()).ok()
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
            let side = Side {
                example: Some("fib".into()),
                chart: Some("self-test".into()),
                tool: Some("races".into()),
                step: Some(7),
                ..Side::new(Setup::new(subject, CostModel::Unit, 3))
            };
            assert_eq!(side_of(&state_of(side.clone())), side);
        }
    }
}
