use models::knobs::Settings;
use models::mapping::text::{read_tasks, read_units, write_task, write_units};
use models::mapping::{Platform, Scenario, TOPIC};
use proptest::prelude::*;

use super::scenario;

const UNIT: &str = "unit dsp\n  compute 20 Gop/s\n  bandwidth 5 GB/s\n  power 2 W\n";

fn units(text: &str) -> Result<Platform, String> {
    read_units(text, Platform::default()).map_err(|error| error.to_string())
}

#[test]
fn what_is_written_reads_back() {
    let scenario = scenario(&[]);
    let written = write_units(&scenario.platform);
    assert_eq!(units(&written), Ok(scenario.platform));
    for task in scenario.tasks {
        assert_eq!(read_tasks(&write_task("it", &task)).unwrap()[0].task, task);
    }
}

#[test]
fn a_text_as_people_save_it_reads_the_same() {
    let saved = "\u{feff}# mine\r\nUnit: dsp\r\n\r\n\tCompute = 20gop/s # peak\rbandwidth\u{a0}5e3 MB/s\npower 2W";
    assert_eq!(units(saved), units(UNIT));
    let with = |dispatch: &str| units(&format!("{UNIT}dispatch {dispatch}")).unwrap();
    assert_eq!([with("2 µs"), with("2μs")], [with("2 us"), with("2 us")]);
}

#[test]
fn a_bad_description_is_refused_with_its_line() {
    let after = |line: &str| units(&format!("{UNIT}{line}")).unwrap_err();
    assert_eq!(after("fill 3"), "line 5: `fill` takes a value such as 5 us, not `3`");
    assert_eq!(after("fill"), "line 5: `fill` needs a value, such as 5 us");
    assert_eq!(after("fill NaN us"), "line 5: `fill` goes from 0 ns to 100 s, not `NaN us`");
    assert_eq!(after("contention 100%"), "line 5: `contention` goes from 0% to 95%, not `100%`");
    assert_eq!(after("\npower 3 W"), "line 6: `power` was already given on line 4");
    assert_eq!(after("inside gpu"), "line 5: there is no unit `gpu`");
    assert_eq!(after("inside dsp"), "line 5: this puts `dsp` inside itself");
    assert_eq!(after("unit dsp"), "line 5: there is already a unit called `dsp`");
    assert_eq!(after("unit gpu"), "line 5: `gpu` needs a line such as `compute 20 Gop/s`");
    assert!(after("speed 3").starts_with("line 5: a unit has no `speed`, only compute, chain"));
    assert_eq!(units("power 2 W").unwrap_err(), "line 1: begin with `unit` and a name");

    let seven: String = (0..7).map(|it| UNIT.replace("dsp", &format!("u{it}"))).collect();
    assert_eq!(units(&seven).unwrap_err(), "line 25: there can be at most 6 units in all");
    let error = read_tasks("task t\noperations 9\nbytes 0\nparallelism 0.5").unwrap_err();
    assert!(error.to_string().starts_with("line 4: `parallelism` goes from 1 to"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_text_is_refused_or_simulates_to_finite_times(
        setting in proptest::sample::select(vec!["device", "described", "tasks"]),
        place in any::<proptest::sample::Index>(),
        damage in "[0-9e.#µ \n-]{0,4}",
    ) {
        let mut text = Settings::defaults(TOPIC.knobs).text(setting).to_string();
        let at = place.index(text.len());
        text.replace_range(at..=at, &damage);
        let settings = Settings::new(TOPIC.knobs, &[(setting, &text), ("length", "40")]).unwrap();
        match Scenario::new(&settings) {
            Ok(scenario) => prop_assert!(scenario.simulate().adaptive().seconds().is_finite()),
            Err((_, error)) => prop_assert!((1..=text.lines().count()).contains(&error.line)),
        }
    }
}
