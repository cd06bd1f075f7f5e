use models::mapping::experiment::{Run, Step, Strategy, total_time};
use models::mapping::runtime::{Effort, Reason};
use models::mapping::{Scenario, Shape, stream};

use super::{assert_near, scenario, scenario_with_only};

const SEEDS: [&str; 5] = ["1", "2", "3", "4", "5"];

fn near_crossover(mechanisms: &[&str], seed: &str, noise: &str) -> Run {
    let changes = [("stream", "crossover"), ("length", "400"), ("seed", seed), ("noise", noise)];
    adaptive(&scenario_with_only(mechanisms, &changes))
}

fn adaptive(scenario: &Scenario) -> Run {
    scenario.simulate().adaptive().clone()
}

#[test]
fn hysteresis_cuts_switches_tenfold_on_a_noisy_stream_near_a_crossover() {
    for seed in SEEDS {
        let flapping = near_crossover(&[], seed, "5");
        let calm = near_crossover(&["hysteresis"], seed, "5");
        assert!(flapping.switches >= 40, "only {} switches", flapping.switches);
        assert!(
            10 * calm.switches <= flapping.switches,
            "{} of {}",
            calm.switches,
            flapping.switches
        );
        assert!(calm.seconds() < flapping.seconds());
    }
}

#[test]
fn counting_the_cost_of_switching_cuts_switches_and_time() {
    let (flapping, calm) =
        (near_crossover(&[], "1", "5"), near_crossover(&["switching"], "1", "5"));
    assert!(2 * calm.switches < flapping.switches);
    assert!(calm.seconds() < flapping.seconds());
}

#[test]
fn a_threshold_that_follows_the_variance_holds_under_more_noise() {
    let switches = |mechanisms: &[&str]| -> u32 {
        SEEDS.iter().map(|seed| near_crossover(mechanisms, seed, "30").switches).sum()
    };
    assert!(3 * switches(&["hysteresis", "variance"]) < switches(&["hysteresis"]));
}

#[test]
fn a_third_switch_in_ten_decisions_is_followed_by_fifteen_without() {
    let records = near_crossover(&["cool_down"], "1", "5").records;
    let switches: Vec<_> = (0..records.len()).filter(|&it| records[it].has_switched).collect();
    let hasty: Vec<_> = switches.windows(4).filter(|it| it[2] - it[0] < 10).collect();
    assert!(!hasty.is_empty());
    assert!(hasty.iter().all(|it| it[3] - it[2] > 15));
}

#[test]
fn a_cool_down_ends_when_the_size_really_changes() {
    let scenario = scenario_with_only(&["cool_down"], &[("described", "")]);
    let mut mapper = scenario.mapper();
    let crossover = stream::crossover(0, &mapper).unwrap();
    let (below, above) = (crossover * 4 / 5, crossover * 5 / 4);
    let mut decide = |items| mapper.decide(Shape { operator: 0, items }).reason;
    let reasons = [below, above, below, above, below, below / 3].map(&mut decide);
    assert!(matches!(reasons, [.., Reason::CoolingDown { .. }, Reason::Switched { .. }]));
}

#[test]
fn a_known_shape_takes_the_cached_answer_which_is_the_same() {
    let run = |mechanisms| adaptive(&scenario_with_only(mechanisms, &[("noise", "0")]));
    let (cached, fresh) = (run(&["cache"]), run(&[]));
    let places = |run: &Run| run.records.iter().map(|it| it.units).collect::<Vec<_>>();
    assert_eq!(places(&cached), places(&fresh));
    assert!(fresh.records.iter().all(|it| it.effort == Effort::Ranking));
    assert!(cached.deciding < fresh.deciding / 2.0);
}

#[test]
fn tiny_tasks_lose_to_a_fixed_mapping_only_without_the_floor() {
    let ratio = |floor| {
        let experiment = scenario(&[("stream", "tiny"), ("floor", floor)]).simulate();
        experiment.adaptive().seconds() / experiment.best_fixed().seconds()
    };
    assert!(ratio("0") > 1.2, "{}", ratio("0"));
    assert!(ratio("1") < 1.0, "{}", ratio("1"));
}

#[test]
fn a_small_task_does_not_follow_a_large_one_to_a_distant_unit() {
    let mut mapper = scenario(&[]).mapper();
    let mut decide = |items| *mapper.decide(Shape { operator: 0, items });
    let (small, large, small_again) = (decide(256), decide(1 << 20), decide(64));
    assert_ne!(large.placement, small.placement);
    assert_eq!((small_again.placement, small_again.reason), (small.placement, Reason::Small));
}

#[test]
fn a_unit_that_falls_short_of_its_data_sheet_loses_its_tasks() {
    let changes = [("shortfall", "80"), ("noise", "0"), ("items", "524288")];
    let scenario = scenario(&changes);
    let steps = [Step { shape: scenario.shape, tasks: 1 }; 20];
    let run = scenario.play(Strategy::Adaptive, &steps);
    assert!(scenario.platform.name(run.records[0].units).contains("accelerator"));
    assert_eq!(scenario.platform.name(run.records[19].units), "workers");
}

#[test]
fn adaptive_mapping_beats_each_fixed_choice_on_a_mixed_stream() {
    for seed in SEEDS {
        let experiment = scenario(&[("seed", seed)]).simulate();
        let seconds = experiment.adaptive().seconds();
        assert!(seconds < experiment.best_fixed().seconds());
        assert!(seconds < 1.1 * total_time(&experiment.hindsight()));
    }
}

#[test]
fn a_run_is_its_tasks_and_its_deciding_and_its_switching() {
    let scenario = scenario(&[("noise", "0")]);
    let (experiment, mapper) = (scenario.simulate(), scenario.mapper());
    let run = experiment.adaptive();
    let tasks =
        experiment.steps.iter().zip(&run.records).map(|(step, record)| {
            mapper.rank(step.shape).on(record.units).unwrap().estimate.latency()
        });
    assert!(run.deciding > 0.0 && run.switching > 0.0);
    assert_near(run.seconds(), tasks.sum::<f64>() + run.deciding + run.switching);
}

#[test]
fn a_seed_fixes_the_stream_and_the_noise() {
    let experiment = |seed| scenario(&[("seed", seed)]).simulate();
    assert_eq!(experiment("7"), experiment("7"));
    assert_ne!(experiment("7").steps, experiment("8").steps);
}
