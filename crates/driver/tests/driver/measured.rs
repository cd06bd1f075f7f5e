//! A recording becomes a picture in the same player.

use analysis::recording::{Entry, Recording, Segment, Steal};
use compiler::abi::{Event, Image, event};
use models::Provenance;
use models::graph::CostModel;
use protocol::*;

use crate::ask;
use crate::lab::Lab;

const SOURCE: &str = "#include <cilk/cilk.h>
void child(void) {}
int main(void) { cilk_scope { cilk_spawn child(); } return 0; }";

fn request(recording: Vec<u8>) -> MeasuredRequest {
    let program = Program::new("test.c", SOURCE);
    MeasuredRequest { program, cost: CostModel::Unit, recording, view: View::default() }
}

/// Worker 1 steals what follows the one spawn.
fn recording(lab: &mut Lab) -> Vec<u8> {
    let program = Program::new("test.c", SOURCE);
    let build = ask!(lab, Build, BuildRequest::new(program, vec![Flavour::Traced]));
    let sites = postcard::from_bytes::<Image>(&build.images[0]).unwrap().sites;
    // A sync needs only the scope of its site, which the spawn's has too.
    let site = sites.iter().position(|site| site.name == "child").unwrap() as u32;
    let at = |kind: u8, time| {
        Entry::Event(Event { tag: u32::from(kind) | site << 8, small: 0, large: time }, time)
    };
    let mut root = vec![at(event::TICK, 0), at(event::SPAWN, 10), at(event::CHILD_END, 90)];
    root.extend([Entry::Splice(1), at(event::SYNC, 90), at(event::END, 100)]);
    let steal = Some(Steal { victim: 0, time: 20 });
    let segments = vec![
        Segment { worker: 0, steal: None, entries: root },
        Segment { worker: 1, steal, entries: vec![at(event::TICK, 70)] },
    ];
    postcard::to_allocvec(&Recording { workers: 2, segments }).unwrap()
}

#[test]
fn a_recorded_steal_replays_as_measured() {
    let mut lab = Lab::new();
    let recording = recording(&mut lab);
    let drawing = ask!(lab, Measured, request(recording)).drawing.unwrap();
    assert_eq!(drawing.validity, Some(Ok(())));
    assert_eq!((drawing.summary.makespan, drawing.speedup), (100, 1.5));
    let frame = lab.frame(&drawing, Position::NextSteal(0));
    assert_eq!(frame.provenance, Provenance::Measured);
    assert_eq!(frame.steal.map(|steal| (steal.thief, steal.time)), Some((1, 20)));
}

#[test]
fn damaged_bytes_are_refused() {
    let reason = Lab::new().refusal(Request::Measured(request(vec![0xff; 9])));
    assert_eq!(reason, "This run cannot be replayed: the recording is damaged.");
}
