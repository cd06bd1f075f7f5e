//! The charts of the timings and communication labs.

use charts::gallery::{self, timings};
use charts::{Chart, Provenance, Sheet, Theme};
use models::fit::Fit;
use models::knobs::Settings;
use models::network::{Experiment, TOPIC};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::timings::FitReport;

#[test]
fn the_speedup_curve_says_where_more_processors_lose() {
    assert_eq!(
        communication(&[("scenario", "matmul")]).reading,
        "The best speedup is 2.81×, on 5 processors. More lose: on 31 it is slower than on one."
    );
    assert!(
        communication(&[("scenario", "fft"), ("topology", "crossbar")])
            .reading
            .ends_with("More gain nothing.")
    );
}

#[test]
fn a_lone_message_lies_on_the_formula() {
    let chart = communication(&[("pattern", "single"), ("hop", "2")]);
    let [.., simulated, formula] = &chart.series[..] else { panic!("{chart:?}") };
    assert_eq!(simulated.points, formula.points);
    assert_eq!(formula.at(1000.0).unwrap().y, 10.0 + 6.0 * 2.0 + 1.0);
}

#[test]
fn an_exported_fit_reads_back_as_the_same_times() {
    let runs = [(1, 10.0 / 3.0), (2, 2.0), (4, 1.25)];
    let csv = timings::table(&report(&runs)).to_csv();
    assert!(csv.contains("Time [measured] (µs)") && csv.contains("Residual [model]"), "{csv}");
    let read = formats::timings::read(&csv).unwrap();
    assert_eq!((read.series.len(), read.series[0].unit), (1, "µs"));
    assert_eq!(read.series[0].runs, runs);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(100) })]

    #[test]
    fn the_wildest_timings_still_fit_and_draw(
        powers in prop::collection::vec((0.0..9.0f64, prop_oneof![-30.0..30.0f64, Just(0.0)]), 1..6),
    ) {
        let run = |&(workers, time): &(f64, f64)| (1 + 10f64.powf(workers) as u32, 10f64.powf(time));
        let report = report(&powers.iter().map(run).chain([(1, 1.0)]).collect::<Vec<_>>());
        prop_assert!((0.0..=1.0).contains(&report.fit.plain.serial_fraction));
        prop_assert!(timings::verdict(&report.fit).ends_with('.'));
        for draw in [timings::speedup, timings::efficiency, timings::karp_flatt, timings::residuals] {
            let svg = Sheet::new(&draw(&report)).and_then(|sheet| sheet.to_svg(&Theme::default()));
            prop_assert!(svg.is_some());
        }
    }
}

fn communication(changes: &[(&str, &str)]) -> Chart {
    gallery::communication(Experiment::of(&Settings::new(TOPIC.knobs, changes).unwrap()))
}

fn report(runs: &[(u32, f64)]) -> FitReport {
    FitReport {
        names: Vec::new(),
        name: String::new(),
        unit: "µs".into(),
        parallelism: None,
        provenance: Provenance::Measured,
        fit: Fit::of(runs).unwrap(),
        notes: Vec::new(),
    }
}
