//! Each kind of exercise, against answers worked out by hand.

use std::collections::BTreeSet;

use models::game::Move;
use protocol::Subject;
use protocol::course::{Attempt, FigureKind, Input, Mark, PoseRequest, Score};
use protocol::{Reply, Request};

use crate::drafts::Sitting;

#[test]
fn a_number_is_read_as_people_type_it() {
    let keys = "kind = 'number'\nanswer = 'amdahl(0.1, 8)'\nmistakes = [{ value = 8, reply = '*Linear*' }]";
    let mut sitting = Sitting::new(keys, &[]);
    let mut typed = |text: &str| sitting.check(Attempt::Number(text.into()));
    for text in ["4.7", "4,7", "80/17", "471%", "4.7x", "４．７"] {
        assert_eq!(typed(text).mark, Mark::Right, "{text}");
    }
    assert_eq!(typed("8").reply.0, "<em>Linear</em>");
    assert_eq!(typed("4,706").mark, Mark::Unclear);
    assert!(!typed("<b>4</b>").reply.0.contains('<'));
    assert_eq!(sitting.check(Attempt::Choice(0)).mark, Mark::Unclear);
}

#[test]
fn parameters_keep_to_their_ranges_and_requirements() {
    let keys = "kind = 'choice'\nvary = { z = '0.1..0.3 by 0.1', a = ['10 * z..3', 7] }\nrequire = ['a != 2']\n\
                shuffle = false\noptions = [{ text = '{{z}} {{a}}', right = true }, { text = 'b', reply = 'r' }]";
    let mut sitting = Sitting::new(keys, &[]);
    let drawn = (0..200).map(|seed| match sitting.pose(seed).input {
        Input::Choice { options } => options[0].0.clone(),
        other => panic!("{other:?}"),
    });
    let expected = ["0.1 1", "0.1 3", "0.1 7", "0.2 3", "0.2 7", "0.3 3", "0.3 7"];
    assert_eq!(Vec::from_iter(drawn.collect::<BTreeSet<_>>()), expected);
    assert_eq!(sitting.pose(5), sitting.pose(5));
}

#[test]
fn the_right_option_moves_about() {
    let keys =
        "kind = 'choice'\noptions = [{ text = 'a', right = true }, { text = 'b', reply = 'r' }]";
    let mut sitting = Sitting::new(keys, &[]);
    let answers: Vec<_> = (0..16).map(|seed| sitting.pose(seed).answer).collect();
    assert!(answers.contains(&Attempt::Choice(0)) && answers.contains(&Attempt::Choice(1)));
}

#[test]
fn any_tied_path_is_right_and_the_board_gives_none_away() {
    let mut sitting = Sitting::new("kind = 'path'\n[setup]\ngraph = 'A -> B:3 C:3 D:2 -> E'", &[]);
    let Input::Path(board) = sitting.pose(0).input else { panic!() };
    assert!(board.scene.nodes.iter().all(|node| !node.critical));
    let mut mark = |path: &[u32]| sitting.check(Attempt::Path(path.to_vec())).mark;
    assert_eq!([mark(&[0, 1, 4]), mark(&[4, 0, 2])], [Mark::Right; 2]);
    assert_eq!([mark(&[0, 3, 4]), mark(&[0, 1, 2, 4]), mark(&[1, 4])], [Mark::Wrong; 3]);
    assert_eq!([mark(&[]), mark(&[99])], [Mark::Unclear; 2]);
}

#[test]
fn a_random_graph_has_one_first_task_and_one_last() {
    let keys = "kind = 'path'\n[setup]\nrandom_graph = { tasks = 10, width = 4, most_cost = 5 }";
    let mut sitting = Sitting::new(keys, &[]);
    for seed in 0..100 {
        let Input::Path(board) = sitting.pose(seed).input else { panic!() };
        let graph = board.graph;
        assert!((1..10).all(|task| !graph.predecessors(task).is_empty()));
        assert!((0..9).all(|task| !graph.successors(task).is_empty()));
        assert!(graph.strands().all(|task| (1..=5).contains(&graph.cost(task))));
    }
}

#[test]
fn a_slow_schedule_is_accepted_and_scored() {
    let mut sitting =
        Sitting::new("kind = 'schedule'\n[setup]\ngraph = 'A:2 B:3 -> C'\nworkers = 2", &[]);
    let in_turn = |order: [u32; 3]| {
        let moves =
            order.into_iter().flat_map(|strand| [Move::Take { worker: 0, strand }, Move::Wait]);
        Attempt::Schedule(moves.collect())
    };
    let serial = sitting.check(in_turn([1, 0, 2]));
    assert_eq!((serial.mark, serial.score), (Mark::Right, Some(Score { time: 6, best_time: 4 })));
    assert_eq!(sitting.check(in_turn([0, 2, 1])).reply.0, "Not yet: C must wait for B.");
}

#[test]
fn a_thief_must_steal_to_reach_the_best_time() {
    let keys = "kind = 'schedule'\nrules = 'steal'\n[setup]\nexample = 'fib'\nsliders = { N = 3 }\nworkers = 2";
    let score = Sitting::new(keys, &[]).check(Attempt::Schedule(vec![Move::Wait; 9])).score;
    // The span is 6, but the continuation on the critical path is not at the head in time.
    assert_eq!(score, Some(Score { time: 9, best_time: 7 }));
}

#[test]
fn a_spawn_pushes_the_continuation_and_not_the_child() {
    let keys = "kind = 'deques'\nstep = 3\n[setup]\nexample = 'fib'\nworkers = 1";
    let mut sitting = Sitting::new(keys, &[]);
    let problem = sitting.pose(0);
    let Input::Deques { event, entries, .. } = problem.input else { panic!() };
    assert_eq!(event, "Worker 0 reaches a spawn in fib(4).");
    let mut mark = |labels: [&str; 2]| {
        let index = |label| entries.iter().position(|entry| entry == label).unwrap() as u32;
        sitting.check(Attempt::Deques(vec![labels.map(index).into()])).mark
    };
    assert_eq!(mark(["rest of fib(5)", "rest of fib(4)"]), Mark::Right);
    assert_eq!(mark(["rest of fib(4)", "rest of fib(5)"]), Mark::Wrong);
    assert_eq!(mark(["rest of fib(5)", "fib(3)"]), Mark::Wrong);
    assert!(matches!(problem.reveal.unwrap().kind, FigureKind::Run(run) if run.step == 3));
}

#[test]
fn tuning_counts_only_what_the_controls_can_do() {
    let keys = "kind = 'tune'\ngoals = [{ holds = 'speedup >= 2.5', text = 'G' }]\nsettings = { P = 4 }\n\
                [figure]\nexample = 'fib'\nsliders = { N = 6 }\nworkers = 2\ncontrols = ['P 1..4']";
    let mut sitting = Sitting::new(keys, &[]);
    let Attempt::Tune(mut setup) = sitting.pose(0).answer else { panic!() };
    let Subject::Program(program) = &mut setup.subject else { panic!() };
    program.sliders.insert("N".into(), 1);
    assert_eq!(sitting.check(Attempt::Tune(setup.clone())).mark, Mark::Right);
    setup.schedule.workers = 2;
    assert!(!sitting.check(Attempt::Tune(setup)).conditions[0].is_met);
}

#[test]
fn a_damaged_definition_is_refused() {
    let request = Request::Pose(PoseRequest { definition: vec![255; 9], seed: 0 });
    assert!(matches!(authoring::new_driver().answer(request, &mut ()), Reply::Failed(_)));
}
