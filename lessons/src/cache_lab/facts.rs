//! The cache lab's facts, for prose and exercises. `docs/labs/cache.md` lists them.

use models::cache::Outcome;
use protocol::cache::CacheReport;

pub fn fact(report: &CacheReport, name: &str) -> Option<f64> {
    let CacheReport { summary, hierarchy, catalogue, .. } = report;
    if let Some(array) = name.strip_prefix("misses_in_") {
        let share = report.by_array.iter().find(|share| catalogue.array_of(share).name == array)?;
        return Some(share.levels[0].misses() as f64);
    }
    if let Some(address) = name.strip_prefix("set_of_") {
        return Some(hierarchy.levels[0].split(address.parse().ok()?).set.into());
    }
    if let Some(slider) = report.sliders.iter().find(|slider| slider.name == name) {
        return Some(slider.value as f64);
    }
    match name {
        "access_time" => Some(summary.average_access_time(hierarchy)),
        "invalidations" => Some(summary.invalidations as f64),
        "steals" => Some(report.steals.into()),
        "serial_misses" => Some(report.serial_misses() as f64),
        _ => match name.split_once('_') {
            Some(("l2", name)) => fact_of_level(report, 1, name),
            Some(("l3", name)) => fact_of_level(report, 2, name),
            _ => fact_of_level(report, 0, name),
        },
    }
}

fn fact_of_level(report: &CacheReport, index: usize, name: &str) -> Option<f64> {
    let (level, counted) = (report.hierarchy.levels.get(index)?, report.summary.levels[index]);
    let counts = counted.counts;
    let count = match name {
        "miss_rate" => return Some(counts.miss_rate()),
        "size" => level.bytes(),
        "accesses" => counts.accesses(),
        "hits" => counts[Outcome::Hit],
        "misses" => counts.misses(),
        "evictions" => counted.evictions,
        "write_backs" => counted.write_backs,
        "traffic" => counted.bytes_below,
        _ => {
            counts
                [Outcome::MISSES.into_iter().find(|kind| kind.name().replace(' ', "_") == name)?]
        }
    };
    Some(count as f64)
}
