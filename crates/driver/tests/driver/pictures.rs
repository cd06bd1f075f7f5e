//! Caching, frames, and what a picture says when something goes wrong.

use driver::Watcher;
use models::graph::{CostModel, Place, Task};
use models::simulate::Policy;
use protocol::*;

use crate::ask;
use crate::lab::{Lab, Vary, example, source};

const LOOP: &str = "#include <cilk/cilk.h>
int a[256];
int main(void) { cilk_for (int i = 0; i < 256; i++) a[i] = i; return 0; }";

#[test]
fn moving_p_reuses_the_run_and_the_scene() {
    let mut lab = Lab::new();
    let first = lab.drawing(&example("saxpy"));
    let view = View { known_scene: Some(first.scene_id), ..View::default() };
    let request = PictureRequest { setup: example("saxpy").workers(7), view: view.clone() };
    let second = ask!(lab, Picture, request).drawing.unwrap();
    assert_eq!((lab.runs(), second.workers, second.scene), (1, 7, None));
    assert_ne!(second.id, first.id);

    let request = PictureRequest { setup: example("saxpy").grain(32), view };
    assert!(ask!(lab, Picture, request).drawing.unwrap().scene.is_some());
}

#[test]
fn a_picture_can_bring_the_frame_that_would_be_asked_for_next() {
    let mut lab = Lab::new();
    assert_eq!(lab.drawing(&example("fib")).frame, None);
    let view = View { frame_at: Some(0.5), ..View::default() };
    let drawing =
        ask!(lab, Picture, PictureRequest { setup: example("fib"), view }).drawing.unwrap();
    let at = Position::Step(drawing.summary.last_position.div_ceil(2));
    let asked = ask!(lab, Frame, FrameRequest { picture: drawing.id, at });
    assert_eq!(drawing.frame.as_deref(), Some(&*asked));
}

#[test]
fn a_restarted_driver_gives_the_same_picture() {
    let (mut old, mut new) = (Lab::new(), Lab::new());
    let drawing = old.drawing(&example("queens"));
    let request = Request::Frame(FrameRequest { picture: drawing.id, at: Position::Step(3) });
    assert_eq!(new.answer(request.clone(), &mut ()), Reply::Failed(Failure::Forgotten));
    assert_eq!(new.drawing(&example("queens")), drawing);
    assert_eq!(new.answer(request.clone(), &mut ()), old.answer(request, &mut ()));
}

#[test]
fn frames_go_from_steal_to_steal_while_other_figures_live() {
    let mut lab = Lab::new();
    let drawing = lab.drawing(&example("fib"));
    lab.drawing(&example("reduce"));
    let mut steals = vec![0];
    for _ in 0..drawing.summary.steals {
        let frame = lab.frame(&drawing, Position::NextSteal(steals[steals.len() - 1]));
        assert!(frame.steal.is_some());
        steals.push(frame.position);
    }
    for pair in steals.windows(2) {
        assert_eq!(lab.frame(&drawing, Position::PreviousSteal(pair[1])).position, pair[0]);
    }
    let end = lab.frame(&drawing, Position::Step(u32::MAX));
    assert_eq!(end.position, drawing.summary.last_position);
    assert_eq!(lab.frame(&drawing, Position::NextSteal(steals[steals.len() - 1])), end);
    assert_eq!(lab.frame(&drawing, Position::Time(drawing.summary.makespan)), end);
}

#[test]
fn an_error_is_placed_in_an_editors_units() {
    let text = "#define N 3 // slider 1..9: größe 🦀\nint main(void) { /* é */ return oops; }";
    let Picture { report, totals, drawing, .. } = Lab::new().picture(&source(text));
    assert_eq!((totals, drawing, report.sliders.len()), (None, None, 1));
    let error = report.first_error().unwrap();
    let units: Vec<u16> = text.encode_utf16().collect();
    let marked = String::from_utf16(&units[error.from as usize..error.to as usize]).unwrap();
    assert_eq!((marked.as_str(), error.line, error.column), ("oops", 2, 33));
}

#[test]
fn a_loop_follows_the_grain_or_else_opencilks_default() {
    let mut lab = Lab::new();
    let by_default = lab.picture(&source(LOOP).workers(4));
    assert_eq!(by_default.report.grain, Some(Grain { min: 1, max: 256, value: 8, large: None }));
    assert_eq!(by_default.totals.unwrap().spawns, 31);
    assert_eq!(lab.totals(&source(LOOP).grain(64)).spawns, 3);

    let plain = source(&format!("#define GRAIN 32\n#define HALF (GRAIN / 2)\n{LOOP}"));
    assert_eq!(lab.picture(&plain).report.grain.unwrap().value, 32);
    assert_eq!(lab.totals(&plain.grain(128)).spawns, 1);
}

#[test]
fn a_policy_that_does_not_suit_gives_way() {
    let drawing = Lab::new().drawing(&example("fib").policy(Policy::StaticLoops));
    assert_eq!(drawing.policy, Policy::default());
    assert!(drawing.unsuitable_policies.iter().any(|(policy, _)| *policy == Policy::StaticLoops));
}

fn recursion_ending_in(last: &str) -> Setup {
    source(&format!(
        "#include <cilk/cilk.h>
        #include <stdlib.h>
        volatile int zero;
        void walk(int n) {{
          if (n == 0) {{ {last} }}
          cilk_scope {{ cilk_spawn walk(n - 1); }}
        }}
        int main(void) {{ walk(5); }}"
    ))
}

#[test]
fn a_fault_or_an_exit_leaves_the_graph_so_far() {
    let mut lab = Lab::new();
    let place = Some(Place { file: 0, line: 5 });
    let fault = Ending::Fault { message: "division by zero".to_owned(), place };
    for (last, ending) in [("zero = 1 / zero;", fault), ("exit(3);", Ending::Exited(3))] {
        let picture = lab.picture(&recursion_ending_in(last));
        assert_eq!(picture.report.execution.unwrap().ending, ending);
        assert_eq!(picture.totals.unwrap().spawns, 5);
        assert!(picture.drawing.is_some());
    }
}

struct StopAfter(u64);

impl Watcher for StopAfter {
    fn progress(&mut self, progress: Progress) {
        if matches!(progress, Progress::Analysing { operations } if operations > self.0) {
            self.0 = 0;
        }
    }

    fn should_stop(&mut self) -> bool {
        self.0 == 0
    }
}

#[test]
fn an_endless_loop_can_be_stopped_and_still_shows() {
    let (mut lab, setup) = (Lab::new(), recursion_ending_in("while (!zero) {}"));
    let request = Request::Picture(PictureRequest { setup: setup.clone(), view: View::default() });
    let Reply::Picture(picture) = lab.answer(request, &mut StopAfter(1_000_000)) else { panic!() };
    let Execution { ending, stopped_at, .. } = picture.report.execution.unwrap();
    assert_eq!((ending, stopped_at.map(|place| place.line)), (Ending::Stopped, Some(5)));
    assert_eq!(picture.totals.unwrap().spawns, 5);
    let end = lab.frame(&picture.drawing.unwrap(), Position::Step(u32::MAX));
    assert!(end.narration.ends_with("where the run was cut short."), "{}", end.narration);

    let sweep = Request::Speedup(SpeedupRequest { setup, most_workers: 4 });
    assert_eq!(lab.answer(sweep, &mut StopAfter(1_000_000)), Reply::Failed(Failure::Stopped));
}

#[test]
fn a_stop_names_the_line_of_a_loop_with_nothing_in_it() {
    for endless in ["while (1) {}", "for (;;);"] {
        let setup = source(&format!("volatile int x;\nint main(void) {{\n x = 1;\n {endless}\n}}"));
        let request = Request::Picture(PictureRequest { setup, view: View::default() });
        let Reply::Picture(picture) = Lab::new().answer(request, &mut StopAfter(1000)) else {
            panic!()
        };
        assert_eq!(picture.report.execution.unwrap().stopped_at.map(|it| it.line), Some(4));
    }
}

#[test]
fn past_the_limit_there_are_totals_and_a_notice() {
    let setup = example("fib").edit_program(|program| {
        program.files[0].text = program.files[0].text.replace("#define N 5", "#define N 27");
    });
    let Picture { totals, drawing, notices, .. } = Lab::new().picture(&setup);
    assert_eq!((totals.unwrap().work, totals.unwrap().span, drawing), (1_271_241, 54, None));
    assert_eq!(totals.unwrap().serial_fraction(), 54.0 / 1_271_241.0);
    assert!(notices[0].contains("1,271,241 strands, and at most 1,000,000"), "{notices:?}");
}

#[test]
fn a_plain_task_graph_is_a_subject_too() {
    let task = |index: u32| Task { name: format!("t{index}"), cost: 1 + u64::from(index == 8) };
    let edges = (0..8).map(|index| (index, 8)).collect();
    let mut graph = TaskGraph { tasks: (0..9).map(task).collect(), edges };
    let setup_of = |graph| Setup::new(Subject::Graph(graph), CostModel::Operations, 4);
    let (mut lab, setup) = (Lab::new(), setup_of(graph.clone()).policy(Policy::List));
    assert_eq!((lab.totals(&setup).work, lab.totals(&setup).span), (10, 3));
    assert_eq!(lab.drawing(&setup).summary.makespan, 4);

    graph.edges.push((8, 0));
    let request = PictureRequest { setup: setup_of(graph), view: View::default() };
    assert!(lab.refusal(Request::Picture(request)).contains("form a cycle"));
    let request = PictureRequest { setup: setup.workers(257), view: View::default() };
    assert!(lab.refusal(Request::Picture(request)).contains("1 to 256 workers"));
}
