use analysis::recording::{Entry, Recording, Segment, Steal};
use analysis::{RecordingError, measure};
use compiler::abi::event::{CALL, CHILD_END, END, MARK, RETURN, SPAWN, SYNC, TICK};
use models::trace::{EventKind, Trace};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::script::{event_of, sites};

fn at(kind: u8, operations: u64, time: u64) -> Entry {
    Entry::Event(event_of(kind, 0, operations), time)
}

/// Worker 1 steals the root's continuation, spawns, and is robbed in turn by worker 2.
fn robbed_thief() -> Recording {
    let root = vec![
        at(TICK, 0, 0),
        at(MARK, 50, 1000),
        at(CALL, 52, 1005),
        at(SPAWN, 60, 1010),
        at(CHILD_END, 90, 1100),
        Entry::Splice(1),
        at(SYNC, 90, 1300),
        at(RETURN, 95, 1310),
        at(MARK, 95, 1320),
        at(END, 200, 5000),
    ];
    let first = vec![at(SPAWN, 4, 1030), at(CHILD_END, 104, 1290), Entry::Splice(2)];
    let stolen = |victim, time| Some(Steal { victim, time });
    let segments = vec![
        Segment { worker: 0, steal: None, entries: root },
        Segment { worker: 1, steal: stolen(0, 1020), entries: first },
        Segment { worker: 2, steal: stolen(1, 1040), entries: vec![at(TICK, 7, 1050)] },
    ];
    Recording { workers: 4, segments }
}

/// For each strand: its worker, start and finish.
fn timetable(trace: &Trace, strands: usize) -> Vec<(u16, u64, u64)> {
    let mut table = vec![(0, 0, 0); strands];
    for event in &trace.events {
        match event.kind {
            EventKind::Start(strand) => table[strand as usize] = (event.worker, event.time, 0),
            EventKind::Finish(strand) => table[strand as usize].2 = event.time,
            _ => {}
        }
    }
    table
}

#[test]
fn splicing_gives_the_serial_graph_and_the_real_times() {
    let run = measure(&robbed_thief(), &sites()).unwrap();
    let costs: Vec<u64> = run.graph.strands().map(|strand| run.graph.cost(strand)).collect();
    assert_eq!(costs, [10, 30, 4, 100, 7, 5]);
    let expected =
        [(0, 0, 10), (0, 10, 100), (1, 20, 30), (1, 30, 290), (2, 40, 50), (0, 300, 320)];
    assert_eq!(timetable(&run.trace, 6), expected);
    assert_eq!((run.trace.validate(&run.graph), run.trace.steals()), (Ok(()), 2));
}

#[test]
fn a_damaged_recording_is_refused() {
    let damages: [fn(&mut Recording); 5] = [
        |recording| recording.segments.clear(),
        |recording| recording.workers = 2,
        |recording| recording.segments.truncate(2),
        |recording| recording.segments[2].entries.push(Entry::Splice(1)),
        |recording| recording.segments[2].entries.push(Entry::Splice(0)),
    ];
    for damage in damages {
        let mut recording = robbed_thief();
        damage(&mut recording);
        assert!(matches!(measure(&recording, &sites()), Err(RecordingError::Malformed(_))));
    }
}

#[test]
fn a_recording_that_is_cut_short_keeps_what_ran() {
    for length in 1..10 {
        let mut recording = robbed_thief();
        recording.segments[0].entries.truncate(length);
        let run = measure(&recording, &sites()).unwrap();
        assert_eq!(run.trace.validate(&run.graph), Ok(()), "{length} entries");
    }
}

/// Runs a random program in which every steal is made by a new worker.
struct RandomRun {
    random: Pcg32,
    segments: Vec<Segment>,
    clock_tick: u64,
}

impl RandomRun {
    /// A segment's count of operations is its time, which starts at 0 only for the root.
    fn send(&mut self, segment: usize, kind: u8, time: &mut u64) {
        *time += u64::from(self.random.next_u32() % 20);
        let entry = at(kind, *time, self.read_clock(*time));
        self.segments[segment].entries.push(entry);
    }

    fn read_clock(&self, time: u64) -> u64 {
        time / self.clock_tick * self.clock_tick
    }

    /// Thieves take the oldest continuation, so below one that stays, none can be stolen.
    fn function(&mut self, owner: usize, time: &mut u64, depth: u32, mut is_exposed: bool) {
        let (mut segment, mut joined) = (owner, *time);
        for _ in 0..if depth == 0 { 0 } else { 1 + self.random.next_u32() % 3 } {
            is_exposed &= !self.random.next_u32().is_multiple_of(4);
            self.send(segment, SPAWN, time);
            let spawned = *time;
            self.function(segment, time, depth - 1, is_exposed);
            self.send(segment, CHILD_END, time);
            joined = joined.max(*time);
            if is_exposed {
                let (victim, worker) = (segment as u32, self.segments.len() as u32);
                let steal = Some(Steal { victim, time: self.read_clock(spawned) });
                self.segments[segment].entries.push(Entry::Splice(worker));
                self.segments.push(Segment { worker, steal, entries: Vec::new() });
                (segment, *time) = (worker as usize, spawned);
            }
        }
        self.send(segment, TICK, time);
        *time = joined.max(*time);
        self.send(owner, SYNC, time);
    }
}

#[test]
fn random_runs_are_valid_schedules_even_on_a_coarse_clock() {
    for seed in 0..200 {
        let (random, clock_tick) = (Pcg32::seed_from_u64(seed), [1, 100][seed as usize % 2]);
        let mut run = RandomRun { random, segments: vec![Segment::default()], clock_tick };
        let mut time = 0;
        run.send(0, TICK, &mut time);
        run.function(0, &mut time, 4, true);
        run.send(0, END, &mut time);
        let workers = run.segments.len() as u32;
        let run = measure(&Recording { workers, segments: run.segments }, &sites()).unwrap();
        assert_eq!(run.trace.validate(&run.graph), Ok(()), "seed {seed}");
        assert_eq!(run.trace.steals(), workers - 1, "seed {seed}");
    }
}
