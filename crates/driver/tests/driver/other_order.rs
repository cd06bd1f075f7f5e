//! The schedule that shows a race.

use models::player::NodeState;
use protocol::inspection::{OtherOrderRequest, Reversal};
use protocol::*;

use crate::ask;
use crate::lab::Lab;

#[track_caller]
fn assert_reversed(program: Program) {
    let mut lab = Lab::new();
    let races = ask!(lab, Races, program.clone()).races;
    assert!(!races.is_empty());
    for (index, race) in (0..).zip(races) {
        let request =
            OtherOrderRequest { program: program.clone(), race: index, view: View::default() };
        let drawing = ask!(lab, OtherOrder, request).drawing.unwrap();
        let (scene, Reversal { first, second }) =
            (drawing.scene.unwrap(), drawing.reversal.unwrap());
        for (moment, access) in [(first, race.first), (second, race.second)] {
            let node = &scene.nodes[moment.node as usize];
            assert_eq!((node.strand, node.strand_count), (access.strand, 1));
        }
        let mut states_at = |step| {
            let asked = FrameRequest { picture: drawing.id, at: Position::Step(step) };
            let frame = ask!(lab, Frame, asked);
            [first, second].map(|moment| frame.nodes[moment.node as usize].state)
        };
        let early = states_at(second.step);
        assert!(matches!(early, [NodeState::Waiting | NodeState::Ready, NodeState::Running]));
        assert_eq!(states_at(first.step), [NodeState::Running, NodeState::Done]);
    }
}

#[test]
fn the_second_access_is_done_before_the_first_starts() {
    for id in ["race-counter", "race-sync"] {
        assert_reversed(lessons::example(id).unwrap().program());
    }
    assert_reversed(Program::new("box_office.c", include_str!("../samples/box_office.c")));
}

#[test]
fn both_strands_show_in_a_graph_that_is_folded() {
    let text = "int x; int main(void) {
      cilk_for (int i = 0; i < 20000; i++) if (i == 777 || i == 15000) x = i;
    }";
    assert_reversed(Program::new("test.c", text));
}

#[test]
fn a_sound_program_has_no_other_order() {
    let program = lessons::example("fib").unwrap().program();
    let request = OtherOrderRequest { program, race: 0, view: View::default() };
    assert!(Lab::new().refusal(Request::OtherOrder(request)).contains("no such race"));
}
