use std::collections::VecDeque;
use std::sync::Arc;

use models::graph::Graph;
use models::layout::{Scene, layout};
use models::player::{
    DequeView, Frame, NodeState, Player, Profile, Row, reducer_views, unlimited_profile,
};
use models::simulate::{Policy, Settings, simulate};
use models::trace::{Event, EventKind, Trace};
use proptest::prelude::*;

use crate::examples::{fib, flat_spawns, nested_spawns, skewed_loop, tasks};
use crate::generators::{graph, seeded, settings, under_every_policy};

fn play(graph: &Graph, settings: &Settings) -> (Player, Arc<Trace>, Scene) {
    let trace = Arc::new(simulate(graph, settings).unwrap().1);
    let scene = layout(graph, &[]);
    (Player::new(Arc::new(graph.clone()), trace.clone(), &scene), trace, scene)
}

fn story(graph: &Graph, settings: &Settings) -> Vec<String> {
    let (player, ..) = play(graph, settings);
    (0..=player.last_position()).map(|position| player.frame(position).narration).collect()
}

fn area(profile: &Profile) -> f64 {
    let ends = profile.levels.iter().skip(1).map(|level| level.0).chain([profile.end]);
    profile.levels.iter().zip(ends).map(|(&(start, level), end)| level * (end - start)).sum()
}

/// Applies events one by one, with no index.
struct Replay {
    running: Vec<Option<u32>>,
    done: Vec<bool>,
    /// The shared queue is the last.
    deques: Vec<VecDeque<u32>>,
    steals: u32,
}

impl Replay {
    fn apply(&mut self, event: &Event) {
        let (worker, shared) = (event.worker as usize, self.running.len());
        match event.kind {
            EventKind::Start(strand) => self.running[worker] = Some(strand),
            EventKind::Finish(strand) => {
                (self.running[worker], self.done[strand as usize]) = (None, true);
            }
            EventKind::Push(strand) => self.deques[worker].push_back(strand),
            EventKind::Enqueue(strand) => self.deques[shared].push_back(strand),
            EventKind::Pop(_) => _ = self.deques[worker].pop_back(),
            EventKind::Dequeue(_) => _ = self.deques[shared].pop_front(),
            EventKind::Steal { victim, .. } => {
                self.deques[victim as usize].pop_front();
                self.steals += 1;
            }
            _ => {}
        }
    }

    fn shows(&self, frame: &Frame, graph: &Graph, scene: &Scene) -> bool {
        let running = frame.workers.iter().map(|view| Some(view.running.as_ref()?.strand));
        let deques = frame.workers.iter().map(|view| &view.deque).chain([&frame.shared_queue]);
        let states = scene.nodes.iter().map(|node| self.state(graph, node.strand));
        frame.steals_so_far == self.steals
            && running.eq(self.running.iter().copied())
            && deques.zip(&self.deques).all(|(view, deque)| is_view_of(view, deque))
            && frame.nodes.iter().map(|view| view.state).eq(states)
    }

    fn state(&self, graph: &Graph, strand: u32) -> NodeState {
        if self.done[strand as usize] {
            NodeState::Done
        } else if self.running.contains(&Some(strand)) {
            NodeState::Running
        } else if graph.predecessors(strand).iter().all(|&before| self.done[before as usize]) {
            NodeState::Ready
        } else {
            NodeState::Waiting
        }
    }
}

fn is_view_of(view: &Option<DequeView>, deque: &VecDeque<u32>) -> bool {
    let Some(view) = view else { return deque.is_empty() };
    view.entry_count() as usize == deque.len()
        && view.head.iter().zip(deque).all(|(entry, &strand)| entry.strand == strand)
        && view.tail.iter().rev().zip(deque.iter().rev()).all(|(entry, &id)| entry.strand == id)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn frames_follow_a_plain_replay_however_they_are_reached(
        graph in graph(),
        settings in settings(),
    ) {
        prop_assume!(graph.strand_count() <= 120 && settings.workers <= 16);
        for settings in under_every_policy(&graph, &settings) {
            let (player, trace, scene) = play(&graph, &settings);
            let backwards: Vec<Frame> =
                (0..=player.last_position()).rev().map(|at| player.frame(at)).collect();
            let mut events = trace.events.iter();
            let mut replay = Replay {
                running: vec![None; settings.workers as usize],
                done: vec![false; graph.strand_count()],
                deques: vec![VecDeque::new(); settings.workers as usize + 1],
                steals: 0,
            };
            for (position, frame) in (0..).zip(backwards.iter().rev()) {
                prop_assert_eq!(&player.frame(position), frame);
                while !replay.shows(frame, &graph, &scene) {
                    replay.apply(events.next().expect("the frame shows a moment of the trace"));
                }
                let sentence = &frame.narration;
                prop_assert!(sentence.ends_with('.') && !sentence.ends_with(" ."), "{}", sentence);
                prop_assert!(player.position_at(frame.time) >= position);
                prop_assert_eq!(player.time_at(player.position_at(frame.time)), frame.time);
            }
            prop_assert!(replay.done.iter().all(|&done| done));

            let steals: Vec<u32> =
                backwards.iter().filter_map(|frame| Some(frame.steal?.position)).collect();
            let step_back = |&at: &u32| player.previous_steal(at);
            prop_assert!(std::iter::successors(step_back(&u32::MAX), step_back).eq(steals.clone()));
            let step_on = |&at: &u32| player.next_steal(at);
            prop_assert!(std::iter::successors(step_on(&0), step_on).eq(steals.into_iter().rev()));
        }
    }

    #[test]
    fn summaries_account_for_all_the_time(graph in graph(), settings in settings()) {
        let work = graph.work();
        prop_assert!((area(&unlimited_profile(&graph)) - work as f64).abs() < 1e-3);
        for settings in under_every_policy(&graph, &Settings { spawn_cost: 0, ..settings }) {
            let summary = play(&graph, &settings).0.summary();
            prop_assert!((area(&summary.busy) - work as f64).abs() < 1e-3);
            prop_assert_eq!(summary.totals.iter().map(|each| each.working).sum::<u64>(), work);
            for each in &summary.totals {
                let total = each.working + each.stealing + each.waiting + each.idle;
                prop_assert_eq!(total, summary.makespan);
            }
        }
    }
}

#[test]
fn fib_2_on_two_workers_is_told_step_by_step() {
    assert_eq!(
        story(&fib(2), &Settings::new(Policy::StealContinuations, 2)),
        [
            "Nothing has run yet. Only the start of fib(2) is ready.",
            "Worker 0 begins fib(2).",
            "Worker 0 spawns fib(1), pushes the rest of fib(2) onto the tail of its deque and runs \
             the child at once.",
            "Worker 1 steals the rest of fib(2) from the head of worker 0's deque.",
            "Worker 0 finishes fib(1) and looks for work to steal, since its deque is empty.",
            "Worker 1 calls fib(0).",
            "Worker 1 finishes fib(0), reaches the sync in fib(2) and passes it, since no child is \
             still running.",
            "Worker 1 finishes fib(2), and all the work is done.",
        ]
    );
}

#[test]
fn a_list_schedule_is_told_step_by_step() {
    let story = story(&tasks(&[1, 1, 2], &[(1, 2), (1, 3)]), &Settings::new(Policy::List, 2));
    assert_eq!(story[1], "Worker 0 starts T1, the first in the list that is ready.");
    assert_eq!(story[4], "Worker 0 finishes T2 and goes idle, with nothing ready for it.");
}

#[test]
fn a_dealt_loop_is_told_in_chunks_and_not_in_spawns() {
    for (policy, source) in [
        (Policy::StaticLoops, "its own block"),
        (Policy::CyclicLoops, "its own share"),
        (Policy::ChunkedLoops, "from the shared counter"),
    ] {
        let story = story(&skewed_loop(16, 2), &Settings::new(policy, 2));
        assert_eq!(story.iter().filter(|step| step.contains(source)).count(), 8, "{story:#?}");
        assert!(!story.iter().any(|step| step.contains("spawns") || step.ends_with(" .")));
    }
}

#[test]
fn fib_4_takes_a_few_dozen_steps() {
    for settings in under_every_policy(&fib(4), &Settings::new(Policy::default(), 4)) {
        assert!((18..=36).contains(&story(&fib(4), &settings).len()));
    }
}

#[test]
fn long_deques_and_stacks_are_elided() {
    let (player, ..) = play(&nested_spawns(100), &Settings::new(Policy::default(), 1));
    let worker = player.frame(101).workers.remove(0);
    assert_eq!((worker.stack.len(), worker.hidden_frames), (8, 93));
    let deque = worker.deque.unwrap();
    assert_eq!((deque.head.len(), deque.hidden, deque.tail.len()), (4, 92, 4));
    assert_eq!(deque.head[0].label, "rest of main");
}

#[test]
fn a_large_run_has_folds_that_fill_and_a_binned_timeline() {
    let graph = flat_spawns(20_000, 10);
    let (player, _, scene) = play(&graph, &Settings::new(Policy::default(), 4));
    let work_done = |frame: Frame| -> f64 {
        let nodes = scene.nodes.iter().zip(frame.nodes);
        nodes.map(|(node, view)| node.cost as f64 * f64::from(view.progress)).sum()
    };
    let summary = player.summary();
    let half_way = work_done(player.frame(player.position_at(summary.makespan / 2)));
    assert!((half_way / graph.work() as f64 - 0.5).abs() < 0.01);
    assert_eq!(work_done(player.frame(u32::MAX)), graph.work() as f64);

    assert!(summary.timeline.steals.len() <= 1024 && summary.busy.levels.len() <= 512);
    for (row, totals) in summary.timeline.rows.iter().zip(&summary.totals) {
        let Row::Bins(bins) = row else { panic!("the rows are too long to be exact") };
        let mean = bins.iter().map(|bin| f64::from(bin.working)).sum::<f64>() / bins.len() as f64;
        assert!((mean - totals.working as f64 / summary.makespan as f64).abs() < 1e-4);
    }
    let Row::Segments(close_up) = &player.timeline(1000, 1100).rows[0] else { panic!("binned") };
    assert_eq!((close_up[0].start, close_up[close_up.len() - 1].end), (1000, 1100));
}

#[test]
fn each_steal_starts_a_view_that_only_its_thief_updates() {
    for seed in 1..=20 {
        let settings = Settings { seed, ..Settings::new(Policy::StealContinuations, 4) };
        let (player, _, scene) = play(&skewed_loop(8, 1), &settings);
        for position in 0..=player.last_position() {
            let frame = player.frame(position);
            let views = reducer_views(&scene, &frame).unwrap();
            assert_eq!(views.len(), 1 + frame.steals_so_far as usize);
            for view in &views[1..] {
                let is_iteration = |&node: &u32| scene.nodes[node as usize].label.starts_with('#');
                for node in view.nodes.clone().filter(is_iteration) {
                    let node = frame.nodes[node as usize];
                    assert!(!view.is_merged || node.state == NodeState::Done);
                    assert!(node.state != NodeState::Done || node.worker == view.worker);
                }
                assert!(view.is_merged || position < player.last_position());
            }
        }
    }
}
