//! A machine's bandwidth and latency against the size of the working set.

use models::machine::{ByCores, Cores, Profile, Sample, Speed};

use crate::number::{bytes, counted, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

const SMALLEST: u64 = 4 << 10;
const LARGEST: u64 = 256 << 20;

pub fn bandwidth(profile: &Profile) -> Chart {
    let (nearest, memory) = (profile.speed(0), profile.memory);
    let ByCores { one_core, all_cores } = memory.gigabytes_per_second;
    let gain = match all_cores / one_core {
        gain if gain < 1.05 => "no more".to_owned(),
        gain => format!("{}× as much", short(gain)),
    };
    let reading = format!(
        "One core gets {} GB/s from {}, and {} from memory. All cores together get {} from \
         memory, which is {gain}.",
        short(nearest.gigabytes_per_second.one_core),
        profile.level_name(0),
        short(one_core),
        short(all_cores),
    );
    let y = Axis::new("Bandwidth", Scale::Log10).unit("GB/s");
    chart(profile, y, reading, |it| it.gigabytes_per_second, |it| it.gigabytes_per_second)
}

pub fn latency(profile: &Profile) -> Chart {
    let [nearest, memory] = [profile.speed(0), profile.memory].map(|it| it.latency_nanoseconds);
    let reading = format!(
        "A load takes {} ns from {}, and {} ns from memory. Each step up is a cache that the \
         working set no longer fits.",
        short(nearest.one_core),
        profile.level_name(0),
        short(memory.one_core),
    );
    let y = Axis::new("Latency", Scale::Log10).unit("ns");
    chart(profile, y, reading, |it| it.latency_nanoseconds, |it| it.latency_nanoseconds)
}

fn chart(
    profile: &Profile,
    y: Axis,
    reading: String,
    of_level: fn(Speed) -> ByCores,
    of_sample: fn(&Sample) -> f64,
) -> Chart {
    let all = format!("All {}", counted(profile.cores.into(), "core"));
    let mut lines = vec![("One core", Cores::One, Weight::Strong)];
    lines.extend((profile.cores > 1).then_some((all.as_str(), Cores::All, Weight::Faint)));
    let line = |(name, cores, weight): (&str, Cores, Weight)| match &profile.curves {
        Some(curves) => {
            let curve = if cores == Cores::One { &curves.one_core } else { &curves.all_cores };
            let points = curve.iter().map(|it| Point::new(it.bytes as f64, of_sample(it)));
            let shape = if cores == Cores::One { Shape::Dots } else { Shape::Line };
            Series::new(name, Provenance::Measured, points).shape(shape)
        }
        None => {
            let point = |size: u64| {
                let speed = profile.speed(profile.level_holding(size));
                Point::new(size as f64, of_level(speed).on(cores))
            };
            Series::new(name, Provenance::Model, step_sizes(profile).map(point)).weight(weight)
        }
    };
    let edge = |(level, size): (usize, u64)| Marker::Current {
        x: size as f64,
        label: profile.level_name(level),
    };
    let sizes = profile.caches.iter().map(|cache| cache.bytes);
    let found: Vec<String> = sizes.clone().map(bytes).collect();
    let found = if found.is_empty() { "none".to_owned() } else { found.join(", ") };
    Chart {
        title: y.title.clone(),
        reading: format!("{reading} Caches: {found}."),
        x: Axis::new("Working set of each core", Scale::Log2).unit("B").up_to(1.5 * LARGEST as f64),
        y,
        series: lines.into_iter().rev().map(line).collect(),
        markers: sizes.enumerate().map(edge).collect(),
    }
}

/// The ends of each level, with a gap for the line to fall in.
fn step_sizes(profile: &Profile) -> impl Iterator<Item = u64> {
    let edges = profile.caches.iter().flat_map(|cache| [cache.bytes, cache.bytes / 2 * 3]);
    let mut sizes: Vec<u64> = edges.chain([SMALLEST, LARGEST]).collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes.into_iter()
}
