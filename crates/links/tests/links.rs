use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use links::{Link, LinkError, MOST_BYTES, Side};
use models::graph::{CostModel, Task};
use models::layout::FoldId;
use models::simulate::Policy;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::{Program, Schedule, Setup, Size, SourceFile, Subject, TaskGraph};

/// Written by Python's json and zlib. It stands for the links that people hold: never change it.
const VERSION_1: &str = include_str!("version1.txt").trim_ascii();

#[test]
fn reads_the_stored_version_1_link() {
    let Link { sides } = Link::decode(VERSION_1).unwrap();
    let files = sides[0].setup.program().unwrap().files.clone();
    assert!(files[0].text.starts_with("#include <cilk") && files[0].text.ends_with("größer\n"));
    assert_eq!([&files[0].name, &files[1].name], ["main.c", "twice.h"]);
    let program = Program {
        files,
        sliders: [("N".into(), 6)].into(),
        grain: Some(8),
        size: Size::Small,
        arguments: vec!["a".into(), "two words".into()],
        stdin: "1 2\n".into(),
    };
    let schedule = Schedule {
        policy: Policy::StealChildren,
        workers: 3,
        seed: 42,
        spawn_cost: Some(1),
        steal_cost: Some(2),
        priority: Vec::new(),
    };
    let first = Side {
        setup: Setup { subject: Subject::Program(program), cost: CostModel::Unit, schedule },
        example: Some("fib".into()),
        timed_arguments: "35".into(),
        slow_motion: false,
        open_file: 1,
        chart: Some("amdahl".into()),
        tool: None,
        opened_folds: vec![FoldId { first: 2, last: 9 }],
        step: Some(11),
    };
    let tasks = vec![Task { name: "A".into(), cost: 2 }, Task { name: "B".into(), cost: 3 }];
    let graph = Subject::Graph(TaskGraph { tasks, edges: vec![(0, 1)] });
    let mut second = Side::new(Setup::new(graph, CostModel::Operations, 4));
    (second.setup.schedule.policy, second.setup.schedule.priority) = (Policy::List, vec![1, 0]);
    assert_eq!(sides, [first, second]);
}

#[test]
fn policies_keep_their_version_1_names() {
    let names = "steal owner-waits steal-children queue list static cyclic chunked";
    assert!(names.split(' ').all(|name| Policy::from_key(name).is_some()));
}

#[test]
fn every_cut_is_called_a_cut() {
    for length in 0..VERSION_1.len() {
        assert_eq!(Link::decode(&VERSION_1[..length]), Err(LinkError::CutOff), "{length}");
    }
}

#[test]
fn no_changed_character_gives_another_link() {
    let original = Link::decode(VERSION_1);
    for (index, character) in (0..VERSION_1.len()).flat_map(|at| ["A", "z", "é"].map(|it| (at, it)))
    {
        let mut text = VERSION_1.to_string();
        text.replace_range(index..=index, character);
        let read = Link::decode(&text);
        assert!(read == original || matches!(read, Err(LinkError::Damaged | LinkError::CutOff)));
    }
}

#[test]
fn ignores_the_punctuation_of_a_sentence() {
    assert_eq!(Link::decode(&format!("{VERSION_1}).")), Link::decode(VERSION_1));
}

#[test]
fn names_a_newer_version() {
    assert_eq!(Link::decode("2.anything"), Err(LinkError::Newer(2)));
}

#[test]
fn refuses_to_pack_or_unpack_past_the_limit() {
    let program = Program::new("main.c", &" ".repeat(MOST_BYTES));
    let side = Side::new(Setup::new(Subject::Program(program), CostModel::Unit, 1));
    assert_eq!(Link { sides: vec![side] }.encode(), Err(LinkError::TooLarge));
    assert_ne!(decode_json(&" ".repeat(MOST_BYTES)), Err(LinkError::TooLarge));
    assert_eq!(decode_json(&" ".repeat(MOST_BYTES + 1)), Err(LinkError::TooLarge));
}

#[test]
fn refuses_what_cannot_be_and_skips_what_it_does_not_know() {
    let files = r#""files": [{"name": "a.c", "text": ""}]"#;
    let side = |fields: &str| decode_json(&format!(r#"{{"sides": [{{{fields}}}]}}"#));
    assert!(side(&format!(r#"{files}, "later": 1"#)).is_ok());
    for (read, reason) in [
        (decode_json(r#"{"sides": []}"#), "0 sides"),
        (side(""), "either files or a task graph"),
        (side(&format!(r#"{files}, "workers": 0"#)), "0 workers"),
        (side(&format!(r#"{files}, "open_file": 1"#)), "does not hold"),
        (side(&format!(r#"{files}, "policy": "new""#)), "policy"),
        (side(r#""graph": {"tasks": [["A", 1]], "edges": [[0, 1]]}"#), "not there"),
    ] {
        assert!(read.unwrap_err().to_string().contains(reason), "{reason}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(100) })]

    #[test]
    fn survives_a_round_trip(sides in vec(side(), 1..=2)) {
        let link = Link { sides };
        let text = link.encode().unwrap();
        prop_assert!(text.chars().all(|it| it.is_ascii_alphanumeric() || ".-_".contains(it)));
        prop_assert_eq!(Link::decode(&text), Ok(link));
    }
}

fn decode_json(json: &str) -> Result<Link, LinkError> {
    let stream = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 1);
    Link::decode(&format!("1.{}", URL_SAFE_NO_PAD.encode(stream)))
}

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..20).prop_map(String::from_iter)
}

prop_compose! {
    fn program()(
        files in vec((text(), text()), 1..4),
        sliders in btree_map(text(), any::<i64>(), 0..3),
        grain: Option<u64>,
        arguments in vec(text(), 0..3),
        stdin in text(),
    ) -> Subject {
        let files = files.into_iter().map(|(name, text)| SourceFile { name, text }).collect();
        Subject::Program(Program { files, sliders, grain, size: Size::Small, arguments, stdin })
    }
}

prop_compose! {
    fn graph()(tasks in vec((text(), any::<u64>()), 4), edges in vec((0..4u32, 0..4u32), 0..6)) -> Subject {
        let tasks = tasks.into_iter().map(|(name, cost)| Task { name, cost }).collect();
        Subject::Graph(TaskGraph { tasks, edges })
    }
}

prop_compose! {
    fn schedule()(
        policy in proptest::sample::select(Policy::ALL.to_vec()),
        workers in 1..=models::MAX_WORKERS,
        seed: u64,
        spawn_cost: Option<u32>,
        steal_cost: Option<u32>,
        priority in vec(any::<u32>(), 0..4),
    ) -> Schedule {
        Schedule { policy, workers, seed, spawn_cost, steal_cost, priority }
    }
}

prop_compose! {
    fn side()(
        subject in prop_oneof![program(), graph()],
        cost in prop_oneof![Just(CostModel::Unit), Just(CostModel::Operations)],
        schedule in schedule(),
        [example, chart, tool] in [(); 3].map(|()| proptest::option::of(text())),
        timed_arguments in text(),
        slow_motion: bool,
        folds in vec(any::<(u32, u32)>(), 0..4),
        step: Option<u32>,
    ) -> Side {
        let setup = Setup { subject, cost, schedule };
        let open_file = setup.program().map_or(0, |program| program.files.len() - 1);
        let opened_folds = folds.into_iter().map(|(first, last)| FoldId { first, last }).collect();
        Side { setup, example, timed_arguments, slow_motion, open_file, chart, tool, opened_folds, step }
    }
}

#[test]
fn every_topic_lab_comes_back_from_its_link() {
    for topic in models::topics::TOPICS {
        let state = protocol::TopicState::new(topic);
        let code = links::topic::encode(&state).unwrap();
        assert_eq!(links::topic::decode_with_step(topic, &code), Ok((state.clone(), None)));
        let code = links::topic::encode_with_step(&state, Some(7)).unwrap();
        assert_eq!(links::topic::decode_with_step(topic, &code), Ok((state, Some(7))));
    }
}

/// Each line is a lab's id, and a link that holds all of its settings. It is never written again.
#[test]
fn the_first_version_of_each_topic_link_still_opens() {
    let lines = include_str!("topics-version1.txt").lines();
    for (id, code) in lines.map(|line| line.split_once(' ').unwrap()) {
        let topic = models::topics::Topic::find(id).expect(id);
        assert_eq!(links::topic::decode(topic, code).map(|state| state.lab), Ok(id.to_owned()));
    }
}
