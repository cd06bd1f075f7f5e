//! Measured time against grain, beside its prediction.

use models::statistics::{Spread, ratio};
use protocol::{GrainPoint, GrainSweep};

use super::{Forecast, point_of};
use crate::number::{counted, grouped, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series};

/// `times` are by rising grain, on `workers`. `own` is the grain that the program is timed at.
/// `predicted` is simulated with the forecast's costs, and lacks the grains that were too fine.
pub fn timed_grain(
    times: &[(u64, Spread)],
    predicted: Option<(&GrainSweep, &Forecast)>,
    workers: u32,
    serial_milliseconds: f64,
    own: Option<u64>,
) -> Chart {
    let grains: Vec<f64> = times.iter().map(|&(grain, _)| grain as f64).collect();
    let real = times.iter().map(|&(grain, time)| point_of(grain as f64, time));
    let now = own.map(|grain| Marker::Current {
        x: grain as f64,
        label: format!("grain {}", grouped(grain)),
    });
    let ideal =
        Series::model("Serial time over P", &grains, |_| serial_milliseconds / f64::from(workers));
    let simulated = predicted.filter(|(sweep, _)| !sweep.points.is_empty()).map(prediction);
    let measured = Series::new("Real runs", Provenance::Measured, real);
    Chart {
        title: format!("Time against grain, timed size, P = {workers}"),
        reading: reading(times, workers).unwrap_or_default(),
        x: Axis::new("Grain", Scale::Log2).whole(),
        y: Axis::new("Time", Scale::Linear).unit("ms").from(0.0),
        series: [ideal].into_iter().chain(simulated).chain([measured]).collect(),
        markers: now.into_iter().collect(),
    }
}

fn prediction((sweep, forecast): (&GrainSweep, &Forecast)) -> Series {
    let point = |point: &GrainPoint| {
        Point::new(point.grain as f64, forecast.milliseconds_of(point.time.median))
    };
    Series::new("Prediction", Provenance::Simulated, sweep.points.iter().map(point))
}

fn reading(times: &[(u64, Spread)], workers: u32) -> Option<String> {
    let by_median = |a: &&(u64, Spread), b: &&(u64, Spread)| a.1.median.total_cmp(&b.1.median);
    let (best, worst) = (times.iter().min_by(by_median)?, times.iter().max_by(by_median)?);
    let (workers, loss) = (counted(workers.into(), "real worker"), ratio(worst.1, best.1));
    Some(match loss.is_clear() {
        true => format!(
            "On {workers} a grain of {} was fastest, and {} took {} times as long.",
            grouped(best.0),
            grouped(worst.0),
            short(loss.median)
        ),
        false => format!("On {workers} the runs overlap, so none of these grains is clearly best."),
    })
}
