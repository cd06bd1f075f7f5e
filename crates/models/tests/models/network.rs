//! Networks against breadth-first search, and their times against formulas worked by hand.

use std::collections::{BTreeMap, VecDeque};

use models::knobs::{Kind, Settings};
use models::network::{
    Channel, Costs, Experiment, Layout, MOST_PROCESSORS, Network, Programs, TOPIC, Topology, facts,
    simulate,
};
use proptest::prelude::*;

use crate::generators::seeded;

#[test]
fn diameters_and_routes_agree_with_breadth_first_search() {
    for network in networks() {
        let mut farthest = 0;
        for from in 0..network.processors {
            for (to, distance) in distances(network, from).into_iter().enumerate() {
                assert_eq!(network.hops(from, to), distance, "{network:?}, {from} to {to}");
                let is_wired = |it: &Channel| !matches!(*it, Channel::Link(a, b) if !network.joins(a, b) || b >= network.processors);
                assert!(
                    network.route(from, to).iter().all(is_wired),
                    "{network:?}, {from} to {to}"
                );
                farthest = farthest.max(distance);
            }
        }
        assert_eq!(network.diameter(), farthest, "{network:?}");
    }
}

#[test]
fn sixteen_processors_have_the_textbooks_links_and_diameters() {
    let sixteen = Topology::ALL.map(|topology| Network { topology, processors: 16 });
    assert_eq!(sixteen.map(Network::links), [1, 256, 15, 15, 24, 32]);
    assert_eq!(sixteen.map(Network::diameter), [1, 1, 2, 7, 6, 4]);
}

#[test]
fn messages_that_share_a_channel_take_turns() {
    let times = |pattern| {
        Topology::ALL.map(|it| fact("time", &format!("topology={} pattern={pattern}", it.key())))
    };
    // A start-up of 10, and 20 for each message on the busiest channel.
    assert_eq!(times("gather"), [310.0; 6]);
    let [bus, crossbar, star, _, mesh, hypercube] = times("halves");
    assert_eq!([bus, crossbar, star, mesh, hypercube], [330.0, 30.0, 290.0, 50.0, 30.0]);
    assert_eq!(fact("time", "topology=hypercube pattern=broadcast startup=0"), 4.0 * 20.0);
}

#[test]
fn batching_saves_start_ups_and_overlap_hides_transfers() {
    let time = |changes| fact("time", &format!("scenario=batching topology=crossbar {changes}"));
    // 32 items, each 5 to make and 4 to send.
    assert_eq!(time("batch=1"), 32.0 * (5.0 + 10.0 + 4.0));
    assert_eq!(time("batch=8"), 32.0 * (5.0 + 4.0) + 4.0 * 10.0);
    assert_eq!(time("batch=8 overlap=1"), 32.0 * 5.0 + 4.0 * 10.0 + 8.0 * 4.0);
    assert_eq!(time("batch=32 overlap=1"), time("batch=32"));
}

#[test]
fn migration_pays_for_a_page_used_often_and_not_for_a_shared_one() {
    let nanoseconds = |changes| {
        (1000.0 * fact("time", &format!("scenario=memory topology=crossbar {changes}"))).round()
    };
    assert_eq!(nanoseconds("placement=own"), 32.0 * 100.0);
    assert_eq!(nanoseconds("placement=next"), 32.0 * (400.0 + 64.0));
    assert_eq!(nanoseconds("migration=1"), 400.0 + 4096.0 + 31.0 * 100.0);
    assert!(nanoseconds("migration=1 accesses=4") > nanoseconds("accesses=4"));
    assert!(nanoseconds("migration=1 placement=pairs") > 10.0 * nanoseconds("placement=pairs"));
    assert_eq!(nanoseconds("access=write"), 32.0 * 464.0);
    assert_eq!(nanoseconds("access=buffered"), 31.0 * 100.0 + 464.0);
}

#[test]
fn a_matrix_multiply_moves_b_to_everyone_and_so_loses_in_the_end() {
    let of = |name, changes| fact(name, &format!("scenario=matmul processors=4 {changes}"));
    let matrix = 8.0 * 128.0 * 128.0;
    for sharing in ["sharing=sent", "sharing=broadcast", "sharing=cached"] {
        assert_eq!(of("bytes_moved", sharing), 3.0 * matrix + 2.0 * 0.75 * matrix);
        assert_eq!(of("work", sharing), 2.0 * 128f64.powi(3) / 1000.0);
    }
    assert_eq!(of("bytes_moved", "sharing=uncached"), (96.0 + 1.5) * matrix);
    assert!((3.0..10.0).contains(&of("best_processors", "")));
    assert!(fact("speedup", "scenario=matmul processors=32") < 1.0);
    assert!(
        of("best_speedup", "sharing=broadcast topology=hypercube")
            > of("best_speedup", "topology=hypercube")
    );
}

#[test]
fn a_pipeline_keeps_the_pace_of_its_slowest_stage() {
    let of = |name, changes| fact(name, &format!("scenario=fft topology=crossbar {changes}"));
    let one_more_frame = of("time", "frames=17") - of("time", "frames=16");
    assert!((one_more_frame - (of("slowest_stage", "") + 10.0)).abs() < 1e-6, "{one_more_frame}");
    assert_eq!(of("time", "processors=4"), of("time", "processors=32"));
    assert!(of("speedup", "processors=4 division=split") > 1.5 * of("speedup", "processors=4"));
}

#[test]
fn every_network_is_drawn_inside_its_box_with_no_overlap() {
    for network in networks() {
        let layout = Layout::new(network, (340.0, 280.0));
        let is_inside =
            |&(x, y): &(f64, f64)| (17.0..323.0).contains(&x) && (17.0..263.0).contains(&y);
        assert!(layout.senders.iter().chain(&layout.receivers).all(is_inside), "{network:?}");
        assert!(layout.radius > 2.5, "{network:?} has a radius of {}", layout.radius);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_lone_message_takes_the_time_of_the_formula(
        network in prop::sample::select(networks().filter(|it| it.processors > 1).collect::<Vec<_>>()),
        (from, gap) in (0usize..1000, 0usize..1000),
        (startup, hop, bytes) in (0u64..50_000, 0u64..3000, 1u64..100_000),
        bandwidth in prop::sample::select(vec![10u64, 100, 250, 1000]),
    ) {
        let count = network.processors;
        let (from, to) = (from % count, (from + 1 + gap % (count - 1)) % count);
        let mut programs = Programs::new(count);
        programs.send(from, to, bytes, "");
        programs.receive(to, from);
        let costs = Costs { startup, hop, bandwidth: bandwidth as f64, local: 0, remote: 0 };
        let hops = distances(network, from)[to] as u64;
        prop_assert_eq!(simulate(network, costs, &programs).time, startup + hops * hop + bytes * 1000 / bandwidth);
    }

    /// Each channel is checked against a plain first-come, first-served queue.
    #[test]
    fn any_run_ends_and_its_channels_serve_one_at_a_time(picks in prop::collection::vec(0usize..1000, 32)) {
        let mut settings = Settings::defaults(TOPIC.knobs);
        for (knob, pick) in TOPIC.knobs.iter().zip(picks) {
            let value = match knob.kind {
                Kind::Choice(options) => options[pick % options.len()].0.to_owned(),
                Kind::Steps(steps) => steps[pick % steps.len()].to_string(),
                Kind::Whole(least, most) => (least + pick as i64 % (most - least + 1)).to_string(),
                _ => (pick % 2).to_string(),
            };
            settings.set(knob, &value).unwrap();
        }
        let experiment = Experiment::of(&settings);
        let run = experiment.run();
        let mut uses: BTreeMap<Channel, Vec<(u64, u64, u64)>> = BTreeMap::new();
        for it in &run.transfers {
            let hops = run.network.hops(it.from, it.to) as u64;
            prop_assert_eq!(it.arrived, it.ready + it.blocking() + hops * experiment.costs.hop + it.duration);
            for leg in &it.legs {
                uses.entry(leg.channel).or_default().push((leg.reached, leg.granted, it.duration));
            }
        }
        for mut queue in uses.into_values() {
            queue.sort_unstable();
            let mut free_at = 0;
            for (reached, granted, duration) in queue {
                prop_assert_eq!(granted, reached.max(free_at));
                free_at = granted + duration;
            }
        }
        let steps = run.steps();
        prop_assert_eq!((steps[0].time, steps[steps.len() - 1].time), (0, run.time));
        prop_assert!(run.speedup() <= run.network.processors as f64);
    }
}

fn networks() -> impl Iterator<Item = Network> {
    let sizes =
        |topology| (1..=MOST_PROCESSORS).map(move |processors| Network { topology, processors });
    Topology::ALL.into_iter().flat_map(sizes)
}

/// It knows only which processors are joined, and nothing of routes.
fn distances(network: Network, from: usize) -> Vec<usize> {
    let mut distances = vec![usize::MAX; network.processors];
    distances[from] = 0;
    let mut frontier = VecDeque::from([from]);
    while let Some(here) = frontier.pop_front() {
        for next in (0..network.processors).filter(|&next| network.joins(here, next)) {
            if distances[next] == usize::MAX {
                distances[next] = distances[here] + 1;
                frontier.push_back(next);
            }
        }
    }
    distances
}

/// `changes` is as in `topology=bus processors=4`.
#[track_caller]
fn fact(name: &str, changes: &str) -> f64 {
    let changes: Vec<_> = changes.split_whitespace().filter_map(|it| it.split_once('=')).collect();
    facts(&Settings::new(TOPIC.knobs, &changes).unwrap(), name).unwrap().unwrap()
}
