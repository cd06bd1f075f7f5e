//! The formats that list their tasks: Standard Task Graphs and WfCommons.

use crate::{check, check_refusal, outline};

pub const STG_ROWS: &str = "0 0 0\n1 4 1 0\n2 6 1 0\n3 0 2 1 2\n# CP Length : 6\n";

pub const WORKFLOW: &str = r#"{"schemaVersion": "1.5", "workflow": {
  "specification": {"tasks": [
    {"name": "split", "id": "t1", "parents": [], "children": ["t3"]},
    {"name": "map", "id": "t2", "parents": ["t1"], "children": []},
    {"name": "map", "id": "t3", "parents": [], "children": []}]},
  "execution": {"tasks": [
    {"id": "t3", "runtimeInSeconds": 0.25, "command": {"arguments": ["x"]}},
    {"id": "t1", "runtimeInSeconds": 2},
    {"id": "t2", "runtimeInSeconds": 1.5}]}}}"#;

#[test]
fn the_count_may_leave_out_the_dummy_tasks() {
    for count in [2, 4] {
        check(&format!("  {count}\n{STG_ROWS}"), "0=0, 1=4, 2=6, 3=0 | 0>1, 0>2, 1>3, 2>3");
    }
    check_refusal(&format!("9\n{STG_ROWS}"), Some(1), "9 tasks, but 4 rows");
}

#[test]
fn predecessors_may_have_rows_of_their_own() {
    check("1\n0 0 0\n1 4 1\n  0 7\n2 0 2\n  0 1\n  1 1", "0=0, 1=4, 2=0 | 0>1, 0>2, 1>2");
}

#[test]
fn a_bad_row_is_named() {
    check_refusal("2\n0 1 0\n1 -4 1 0", Some(3), "negative");
    check_refusal("2\n0 1 0\n1 x 1 0", Some(3), "not a number");
    check_refusal("2\n0 1 0\n1 4 2 0", Some(3), "lists 1");
    check_refusal("2\n0 1 0\n1 4 1 7", Some(3), "“7” has no row");
    check_refusal("2\n0 1 0\n0 4 0", Some(3), "a row already");
}

#[test]
fn run_times_are_joined_by_id() {
    assert_eq!(outline(&format!("```json\n{WORKFLOW}\n```")), outline(WORKFLOW));
    check(WORKFLOW, "split=2 s, t2=1.5 s, t3=0.25 s | split>t2, split>t3");
}

#[test]
fn older_workflows_hold_their_own_run_times() {
    let text = r#"{"workflow": {"jobs": [{"name": "a", "id": "ID1", "runtime": 3},
        {"name": "b", "runtime": 4, "parents": ["a"]}]}}"#;
    check(text, "a=3 s, b=4 s | a>b");
}

#[test]
fn a_bad_workflow_is_explained() {
    check_refusal(&WORKFLOW.replace("1.5}", "-1.5}"), Some(9), "negative");
    check_refusal(&WORKFLOW.replace("0.25", "\"soon\""), Some(7), "not a number");
    check_refusal(&WORKFLOW.replace("[\"t1\"]", "[\"t9\"]"), None, "“t9” is mentioned");
    check_refusal("{\"name\": 1}", Some(1), "not WfCommons JSON");
}
