//! Each chart's numbers against worked examples, and its drawing on a second back end.

use charts::gallery::{self, Amdahl, MeasuredTime, Placed};
use charts::{Chart, Colour, Marker, Plot, Provenance, Scale, Theme};
use models::costs::{Anchor, DeviceCosts};
use models::machine::{Arithmetic, PRESETS, textbook};
use models::roofline::{Bytes, Roofs};
use models::simulate::Policy;
use models::statistics::Spread;
use plotters_svg::SVGBackend;
use protocol::{GrainPoint, GrainSweep, SpeedupPoint, SpeedupSweep, Totals};

#[test]
fn speedup_names_the_bound_and_keeps_measurement_apart() {
    let times = [time(2, &[50.0, 55.0, 110.0]), time(1, &[110.0])];
    let chart = gallery::speedup(&sweep(17, 8), 4, &times, Scale::Log2);
    assert_eq!(chart.reading, "On 2 workers the prediction is 1.03×, and real runs reached 2×.");
    let unmeasured = gallery::speedup(&sweep(17, 8), 4, &[], Scale::Log2);
    assert_eq!(
        unmeasured.reading,
        "On 4 workers the span holds the speedup to 2.12×; the median simulation reaches 1.7×."
    );
    assert!(unmeasured.series.iter().any(|it| it.name == "Work stealing, 3 seeds"));
    let mut with_spawns = sweep(17, 8);
    with_spawns.totals.spawns = 4;
    let of_a_program = gallery::speedup(&with_spawns, 4, &[], Scale::Log2);
    assert!(of_a_program.series.iter().any(|it| it.name == "Steal continuations, 3 seeds"));
    let measured = chart.series.iter().find(|it| it.provenance == Provenance::Measured).unwrap();
    assert_eq!(measured.at(2.0).unwrap().describe(), "2 (1 to 2.2)");
    assert_eq!(measured.at(3.0), None);
}

#[test]
fn a_prediction_is_judged_at_the_measured_number_of_workers() {
    let point = |workers, speedup| SpeedupPoint {
        workers,
        speedup: spread(&[speedup]),
        steals: spread(&[0.0]),
    };
    let simulated = SpeedupSweep { points: vec![point(2, 2.0), point(4, 3.0)], ..sweep(800, 100) };
    assert_eq!([2, 3, 4].map(|it| gallery::predicted_speedup(&simulated, it)), [2.0, 2.5, 3.0]);
    let device =
        DeviceCosts { operation_nanoseconds: 1.0, spawn_nanoseconds: 0.0, steal_nanoseconds: None };
    let anchor = Anchor { device, serial_milliseconds: 90.0 };
    let forecast = gallery::Forecast { sweep: simulated.into(), anchor };
    assert_eq!([2, 4].map(|it| forecast.milliseconds(it)), [45.0, 30.0]);
    assert_eq!(
        [45.0, 31.0, 22.0].map(|measured| forecast.verdict(time(4, &[measured])).0),
        ["The prediction is too quick.", "The prediction holds.", "The prediction is too slow."]
    );
    assert!(forecast.verdict(time(4, &[20.0, 30.0, 40.0])).0.contains("unsteady"));
    assert!(forecast.comparison(time(4, &[40.0])).contains("30 ms, which is 25% under"));
    let with_spawns = vec![point(1, 0.5), point(2, 0.9)];
    let spawning = SpeedupSweep { points: with_spawns, is_prediction: true, ..sweep(800, 100) };
    assert_eq!(gallery::predicted_speedup(&spawning, 2), 1.8);
    let too_large = SpeedupSweep { points: Vec::new(), ..sweep(1 << 40, 100) };
    assert!((gallery::predicted_speedup(&too_large, 8) - 8.0).abs() < 1e-6);
}

#[test]
fn a_timed_grain_is_best_only_if_the_runs_tell_it_apart() {
    let reading = |slow: &[f64]| {
        let times = [(1, spread(slow)), (8, spread(&[19.0, 20.0, 22.0]))];
        gallery::timed_grain(&times, None, 2, 38.0, Some(8)).reading
    };
    assert!(reading(&[59.0, 60.0, 61.0]).ends_with("8 was fastest, and 1 took 3 times as long."));
    assert!(reading(&[21.0, 23.0, 24.0]).contains("none of these grains is clearly best"));
}

#[test]
fn spawns_are_blamed_only_for_more_than_noise() {
    let beside_serial =
        |times: &[f64]| gallery::spawn_overhead(spread(times), spread(&[95.0, 100.0, 120.0]));
    assert!(beside_serial(&[88.0]).contains("noise"));
    assert!(beside_serial(&[110.0, 125.0, 130.0]).contains("noise"));
    assert!(beside_serial(&[250.0]).ends_with("no spawns to pay for."));
}

#[test]
fn a_flat_grain_curve_has_no_fastest_grain() {
    let point = |(grain, time)| GrainPoint {
        grain,
        work: 400,
        span: 10,
        time: spread(&[time]),
        steals: spread(&[0.0]),
    };
    let points = [(1, 200.0), (2, 102.0), (4, 101.0), (8, 100.0), (16, 150.0)].map(point);
    let chart = gallery::grain(&grain_sweep(4, &points), Some(2));
    assert_eq!(chart.reading, "On 4 workers every grain from 2 to 8 is about as fast.");
    assert!(!svg(&chart).contains("fastest"));
}

#[test]
fn a_laptops_two_points_are_far_apart() {
    let chart = gallery::speedup(&sweep(1 << 30, 100), 2, &[], Scale::Log2);
    let plot = Plot::new(&chart, 340.0, 260.0, 12.0).unwrap();
    let (one, two) = (plot.pixel(1.0, 1.0), plot.pixel(2.0, 2.0));
    assert!(two.0 - one.0 > 40.0 && one.1 - two.1 > 25.0);
}

#[test]
fn amdahl_gives_the_textbook_values() {
    let chart =
        gallery::amdahl(Amdahl { serial_fraction: 0.1, overhead: 0.0 }, 8, &[], Scale::Linear);
    assert_eq!(
        chart.reading,
        "With 10% serial, the speedup on 8 workers is 4.71× (59% efficiency), \
         and no number of workers can pass 10×."
    );
}

#[test]
fn grain_blames_spawns_on_one_side_and_idle_workers_on_the_other() {
    let point = |grain, span, time| GrainPoint {
        grain,
        work: 400,
        span,
        time: spread(&[time]),
        steals: spread(&[0.0]),
    };
    let points = [point(1, 10, 200.0), point(8, 20, 100.0), point(64, 400, 400.0)];
    let reading = |grain| gallery::grain(&grain_sweep(4, &points), Some(grain)).reading;
    assert!(reading(1).ends_with("1 takes 2 times as long, because it pays for more spawns."));
    assert_eq!(reading(8), "On 4 workers a grain of 8 is fastest.");
    assert!(reading(60).contains("64 takes 4 times as long, because its pieces are too large"));
}

#[test]
fn saxpy_sits_under_the_sloping_roof() {
    let chart = roofline_of(1.0 / 6.0, &[4.0]);
    assert_eq!(
        chart.reading,
        "Kernel: at 0.167 FLOP per byte, bandwidth limits it to 16.7 GFLOP/s. \
         A real run reached 24% of that."
    );
    let point = chart.series.last().unwrap();
    assert_eq!((point.provenance, point.points[0].y), (Provenance::Measured, 4.0));
    let picture = svg(&chart);
    assert!(picture.contains("ridge 10") && picture.contains("Intensity (FLOP/byte)"));
    assert!(["Scalar 125", "SIMD 500", "Kernel"].iter().all(|label| picture.contains(label)));
}

#[test]
fn a_machine_shows_each_of_its_levels() {
    for profile in PRESETS.map(|preset| (preset.profile)()) {
        let roofs = gallery::machine_roofs(&profile, Arithmetic::F64);
        assert!(roofs.series.iter().any(|series| series.name.starts_with("L2")));
        let on_a_phone = Plot::new(&roofs, 330.0, 270.0, 12.0).unwrap();
        let is_in_sight =
            |it: &&Marker| matches!(it, Marker::Tag { x, y, .. } if on_a_phone.contains(*x, *y));
        assert_eq!(roofs.markers.iter().filter(is_in_sight).count(), profile.caches.len() + 1);
        for chart in [gallery::bandwidth(&profile), gallery::latency(&profile)] {
            let picture = svg(&chart);
            assert!(picture.contains("L2") && picture.contains(" MiB"), "{}", profile.name);
        }
    }
}

/// On all the cores of the textbook machine.
fn roofline_of(intensity: f64, speeds: &[f64]) -> Chart {
    let roofs = Roofs::new(&textbook(), Arithmetic::F32, Bytes::MEMORY, 8);
    let (limit, measured) = (roofs.roofline(), Spread::of(speeds));
    let provenance = Provenance::Model;
    let kernel =
        Placed { label: "Kernel".into(), intensity, provenance, limit, ceiling: None, measured };
    gallery::roofline(&roofs, None, &[kernel], 0)
}

#[test]
fn empty_and_degenerate_data_still_draws_its_axes() {
    let instant = [time(1, &[0.0])];
    let charts = [
        gallery::speedup(&sweep(0, 0), 1, &instant, Scale::Log2),
        gallery::speedup(&sweep(u64::MAX, 1), 256, &[], Scale::Linear),
        gallery::amdahl(Amdahl { serial_fraction: 0.0, overhead: 0.0 }, 1, &instant, Scale::Log2),
        gallery::grain(&grain_sweep(1, &[]), Some(0)),
        roofline_of(f64::NAN, &[]),
        roofline_of(f64::INFINITY, &[0.0]),
    ];
    for chart in charts {
        assert!(svg(&chart).contains(&chart.y.caption()), "{}", chart.title);
        assert!(
            !chart.reading.contains("NaN") && !chart.reading.contains('–'),
            "{}",
            chart.reading
        );
        assert_eq!(Plot::new(&chart, 0.0, 0.0, 12.0), None);
    }
}

fn svg(chart: &Chart) -> String {
    let mut text = String::new();
    let ink = Colour::from_hex("#123").unwrap();
    let theme = Theme { text: ink, muted: ink, model: ink, measured: ink, ..Theme::default() };
    let plot = Plot::new(chart, 600.0, 320.0, 12.0).unwrap();
    charts::render(SVGBackend::with_string(&mut text, (1200, 640)), chart, &plot, &theme).unwrap();
    text
}

fn sweep(work: u64, span: u64) -> SpeedupSweep {
    let point =
        SpeedupPoint { workers: 4, speedup: spread(&[1.5, 1.7, 2.0]), steals: spread(&[3.0]) };
    let totals = Totals { work, span, ..Totals::default() };
    SpeedupSweep {
        totals,
        sliders: Vec::new(),
        policy: Policy::default(),
        is_prediction: false,
        points: vec![point],
        seeds: 3,
        notice: None,
    }
}

fn grain_sweep(workers: u32, points: &[GrainPoint]) -> GrainSweep {
    GrainSweep { workers, policy: Policy::default(), points: points.to_vec(), seeds: 1 }
}

fn time(workers: u32, milliseconds: &[f64]) -> MeasuredTime {
    MeasuredTime { workers, milliseconds: spread(milliseconds) }
}

fn spread(samples: &[f64]) -> Spread {
    Spread::of(samples).unwrap()
}
