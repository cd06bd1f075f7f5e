//! A graph that the reader brought: its picture, its edits and its exports.

use driver::Driver;
use host::Interpreter;
use models::graph::CostModel;
use protocol::graph_file::{Edit, EditRequest, ExportFormat, ExportRequest};
use protocol::{Failure, PictureRequest, Reply, Request, Setup, Subject, View};

const GRAPH: &str = "graph TD; a[Mix 2 min] --> b[Bake 30 min] --> c[Eat 5 min]";

fn answer(request: Request) -> Reply {
    Driver::new(Interpreter).answer(request, &mut ())
}

/// The new text's statements on one line, or the refusal.
fn edited(edit: Edit) -> String {
    match answer(Request::EditGraph(EditRequest { text: GRAPH.into(), edit })) {
        Reply::EditGraph(edited) => {
            edited.text.content.split_whitespace().collect::<Vec<_>>().join(" ")
        }
        Reply::Failed(Failure::Refused(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_edit_keeps_the_rest_of_the_graph() {
    let without_mix = r#"digraph { Bake [cost="30 min"] Eat [cost="5 min"] Bake -> Eat }"#;
    assert_eq!(edited(Edit::RemoveTask(0)), without_mix);
    assert!(edited(Edit::AddTask(Some(1))).contains(r#"A [cost="1 min"]"#));
    assert!(edited(Edit::AddTask(Some(1))).ends_with("Bake -> A }"));
    assert!(edited(Edit::SetCost(2, "0.5".into())).contains(r#"Eat [cost="0.5 min"]"#));
    assert!(!edited(Edit::RemoveEdge(0, 1)).contains("Mix ->"));
    assert!(edited(Edit::Rename(0, "Eat".into())).contains("t0 [label=Eat,"));
}

#[test]
fn a_bad_edit_is_refused() {
    assert!(edited(Edit::AddEdge(2, 0)).ends_with("cycle: Mix → Bake → Eat → Mix."));
    assert!(edited(Edit::SetCost(0, "-1".into())).ends_with("is negative."));
    assert!(edited(Edit::RemoveTask(3)).ends_with("that task is gone."));
}

#[test]
fn a_picture_says_where_its_costs_came_from_and_can_be_exported() {
    let mut driver = Driver::new(Interpreter);
    let setup = Setup::new(Subject::File(GRAPH.into()), CostModel::Operations, 2);
    let request = Request::Picture(PictureRequest { setup, view: View::default() });
    let Reply::Picture(picture) = driver.answer(request, &mut ()) else { panic!() };
    assert!(picture.notices[0].ends_with("the numbers that end the labels, in min."));

    let request = ExportRequest { picture: picture.drawing.unwrap().id, format: ExportFormat::Dot };
    let Reply::Export(dot) = driver.answer(Request::Export(request), &mut ()) else { panic!() };
    assert!(dot.content.contains("Mix -> Bake"), "{dot:?}");
}
