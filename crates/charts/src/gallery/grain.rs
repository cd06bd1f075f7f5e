//! Time against grain.

use models::laws;
use protocol::{GrainPoint, GrainSweep};

use super::point_of;
use super::speedup::schedules_name;
use crate::number::{counted, grouped, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Weight};

/// Times within this ratio of each other count as the same.
const NEAR: f64 = 1.05;

pub fn grain(sweep: &GrainSweep, current: Option<u64>) -> Chart {
    let workers = f64::from(sweep.workers);
    let bound = |name, law: fn(f64, f64, f64) -> f64| {
        let time = |it: &GrainPoint| law(it.work as f64, it.span as f64, workers);
        let points = sweep.points.iter().map(|it| Point::new(it.grain as f64, time(it)));
        Series::new(name, Provenance::Model, points)
    };
    let times = sweep.points.iter().map(|point| point_of(point.grain as f64, point.time));
    let series = vec![
        bound("Greedy bound, W/P + D", laws::greedy_time_bound).weight(Weight::Faint),
        bound("Least, max(W/P, D)", laws::time_lower_bound),
        Series::new(&schedules_name(sweep.policy, sweep.seeds), Provenance::Simulated, times),
    ];

    let best = sweep.points.iter().min_by(|a, b| a.time.median.total_cmp(&b.time.median));
    let now = current.map(|grain| Marker::Current {
        x: grain as f64,
        label: format!("grain {}", grouped(grain)),
    });
    let fastest = best.map(|best| Marker::Ring {
        x: best.grain as f64,
        y: best.time.median,
        label: flat_range(sweep, best).map_or("fastest".into(), |range| format!("flat {range}")),
        provenance: Provenance::Simulated,
    });
    Chart {
        title: format!("Time against grain, P = {}", sweep.workers),
        reading: best
            .map_or("No grain could be simulated.".into(), |it| reading(sweep, it, current)),
        x: Axis::new("Grain", Scale::Log2).whole(),
        y: Axis::new("Time", Scale::Linear).unit("operations"),
        series,
        markers: now.into_iter().chain(fastest).collect(),
    }
}

/// Such as "from 8 to 128", if three or more grains in a row are about as fast as the best.
fn flat_range(sweep: &GrainSweep, best: &GrainPoint) -> Option<String> {
    let mut stretches = sweep.points.split(|point| point.time.median >= NEAR * best.time.median);
    match stretches.find(|stretch| stretch.contains(best))? {
        [first, _, .., last] => {
            Some(format!("from {} to {}", grouped(first.grain), grouped(last.grain)))
        }
        _ => None,
    }
}

fn reading(sweep: &GrainSweep, best: &GrainPoint, current: Option<u64>) -> String {
    let workers = counted(sweep.workers.into(), "worker");
    let flat = flat_range(sweep, best);
    let opening = match &flat {
        Some(range) => format!("On {workers} every grain {range} is about as fast"),
        None => format!("On {workers} a grain of {} is fastest", grouped(best.grain)),
    };
    let gap = |point: &&GrainPoint| (point.grain as f64 / current.unwrap_or(1) as f64).ln().abs();
    let nearest = sweep.points.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let Some(now) = nearest.filter(|now| current.is_some() && now.grain != best.grain) else {
        return opening + ".";
    };
    let (grain, ratio) = (grouped(now.grain), now.time.median / best.time.median);
    let has_idle_workers = now.span as f64 * f64::from(sweep.workers) > now.work as f64 / 4.0;
    // If a finer grain is quicker still, the loss is from uneven pieces and not from spawns.
    let mut finer = sweep.points.iter().filter(|point| point.grain < now.grain);
    let is_on_the_wall = finer.all(|point| point.time.median >= now.time.median);
    let cause = match now.grain < best.grain {
        _ if ratio < NEAR && flat.is_some() => return opening + ".",
        _ if ratio < NEAR => return format!("{opening}, and {grain} is within 5% of it."),
        true if is_on_the_wall => ", because it pays for more spawns",
        false if has_idle_workers => ", because its pieces are too large to keep every worker busy",
        _ => "",
    };
    format!("{opening}; {grain} takes {} times as long{cause}.", short(ratio))
}
