//! For each of the communication lab's workloads, the curve that explains it.

use models::network::{
    Batches, Chain, Experiment, MOST_PROCESSORS, Matrices, Memory, Pattern, Sharing, Topology,
    Workload, microseconds,
};

use crate::number::{counted, grouped, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

pub fn communication(experiment: Experiment) -> Chart {
    match experiment.workload {
        Workload::Messages { pattern: Pattern::Single, bytes } => message_size(experiment, bytes),
        Workload::Messages { .. } => crowding(experiment),
        Workload::Batches(batches) => batching(experiment, batches),
        Workload::Memory(memory) => migration(experiment, memory),
        Workload::Matrices(matrices) => {
            let (name, sharing, rival) = match matrices.sharing {
                Sharing::SentToEach => {
                    ("Distributed, B sent to each", Sharing::ReadOnce, "Shared, B cached")
                }
                Sharing::Broadcast => {
                    ("Distributed, B broadcast", Sharing::SentToEach, "B sent to each")
                }
                Sharing::ReadOnce => {
                    ("Shared, B cached", Sharing::SentToEach, "Distributed, B sent to each")
                }
                Sharing::ReadForEachRow => {
                    ("Shared, B not cached", Sharing::ReadOnce, "Shared, B cached")
                }
            };
            speedup(experiment, name, (rival, Workload::Matrices(Matrices { sharing, ..matrices })))
        }
        Workload::Chain(chain) => {
            let name = |is_pipeline| if is_pipeline { "Pipeline" } else { "Split data" };
            let rival = Workload::Chain(Chain { is_pipeline: !chain.is_pipeline, ..chain });
            speedup(experiment, name(chain.is_pipeline), (name(!chain.is_pipeline), rival))
        }
    }
}

fn message_size(experiment: Experiment, bytes: u64) -> Chart {
    let Experiment { network, costs, .. } = experiment;
    let sizes =
        with(&[10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000], bytes);
    let sized = |bytes| experiment.doing(Workload::Messages { pattern: Pattern::Single, bytes });
    let xs: Vec<f64> = sizes.iter().map(|&size| size as f64).collect();
    let formula = |size: f64| microseconds(costs.message_time(size as u64, network.diameter()));
    let fixed = microseconds(costs.startup + network.diameter() as u64 * costs.hop);
    Chart {
        title: "Time of one message".into(),
        reading: format!(
            "A message pays {}\u{a0}µs whatever its size. Below {} bytes, that is most of its time.",
            short(fixed),
            grouped((fixed * costs.bandwidth).round() as u64)
        ),
        x: Axis::new("Size", Scale::Log10).unit("bytes"),
        y: time_axis(Scale::Log10),
        series: vec![
            Series::model("Bandwidth alone", &xs, |size| size / costs.bandwidth)
                .weight(Weight::Faint),
            times("The message", &sizes, sized),
            Series::model("The formula", &xs, formula),
        ],
        markers: vec![current(bytes)],
    }
}

fn crowding(experiment: Experiment) -> Chart {
    let now = experiment.network.processors as u64;
    let counts = with(&[2, 4, 8, 16, MOST_PROCESSORS as u64], now);
    let rival = match experiment.network.topology {
        Topology::Crossbar => Topology::Bus,
        _ => Topology::Crossbar,
    };
    let line = |topology: Topology| {
        times(topology.title(), &counts, |count| experiment.wired(topology).on(count as usize))
    };
    let (own, other) = (line(experiment.network.topology), line(rival));
    Chart {
        title: "Time as the machine grows".into(),
        reading: format!(
            "With {now} processors the last message arrives after {}\u{a0}µs. On a {} that would be {}\u{a0}µs.",
            value(&own, now),
            rival.key(),
            value(&other, now)
        ),
        x: processors_axis(),
        y: time_axis(Scale::Linear),
        markers: vec![current(now), label(&other, &own)],
        series: vec![in_background(other), own],
    }
}

fn batching(experiment: Experiment, batches: Batches) -> Chart {
    let now = batches.batch.min(batches.items);
    let mut sizes = with(&with(&DOUBLINGS, now), batches.items);
    sizes.retain(|&size| size <= batches.items);
    let line = |overlaps| {
        let name = if overlaps { "With overlap" } else { "Without overlap" };
        times(name, &sizes, |batch| {
            experiment.doing(Workload::Batches(Batches { batch, overlaps, ..batches }))
        })
    };
    let (own, other) = (line(batches.overlaps), line(!batches.overlaps));
    let best =
        own.points.iter().min_by(|a, b| a.y.total_cmp(&b.y)).map_or((0.0, 0.0), |it| (it.x, it.y));
    let floor = microseconds(batches.items * batches.item_time);
    Chart {
        title: "Time against batch size".into(),
        reading: format!(
            "Batches of {now} take {}\u{a0}µs. The best of these sizes is {}, at {}\u{a0}µs.",
            value(&own, now),
            best.0,
            short(best.1)
        ),
        x: Axis::new("Batch", Scale::Log2).unit("items").whole(),
        y: time_axis(Scale::Linear),
        markers: vec![
            current(now),
            Marker::Level { y: floor, label: "Computing alone".into() },
            label(&other, &own),
        ],
        series: vec![in_background(other), own],
    }
}

fn migration(experiment: Experiment, memory: Memory) -> Chart {
    let counts = with(&DOUBLINGS, memory.accesses);
    let line = |migrates| {
        let name = if migrates { "Pages migrate" } else { "Pages stay" };
        times(name, &counts, |accesses| {
            experiment.doing(Workload::Memory(Memory { accesses, migrates, ..memory }))
        })
    };
    let (own, other) = (line(memory.migrates), line(!memory.migrates));
    let (moving, staying) = if memory.migrates { (&own, &other) } else { (&other, &own) };
    let xs: Vec<f64> = counts.iter().map(|&count| count as f64).collect();
    let local =
        Series::model("All local", &xs, |count| count * microseconds(experiment.costs.local));
    Chart {
        title: "Time against accesses".into(),
        reading: format!(
            "With {} each, the run takes {}\u{a0}µs if the pages stay, and {}\u{a0}µs if they migrate.",
            if memory.accesses == 1 {
                "1 access".into()
            } else {
                format!("{} accesses", memory.accesses)
            },
            value(staying, memory.accesses),
            value(moving, memory.accesses)
        ),
        x: Axis::new("Accesses by each processor", Scale::Linear).whole().from(0.0),
        y: time_axis(Scale::Linear),
        markers: vec![current(memory.accesses), label(&other, &own)],
        series: vec![local, in_background(other), own],
    }
}

fn speedup(experiment: Experiment, name: &str, (rival, workload): (&str, Workload)) -> Chart {
    let line = |name, speedups: &[(usize, f64)]| {
        let points = speedups.iter().map(|&(count, speedup)| Point::new(count as f64, speedup));
        Series::new(name, Provenance::Simulated, points)
    };
    let (speedups, others) = (experiment.speedups(), experiment.doing(workload).speedups());
    let (best, most) = Experiment::peak(&speedups);
    let last = speedups[speedups.len() - 1].1;
    let loses = speedups[best - 1..].iter().find(|(_, speedup)| *speedup < 1.0);
    let beyond = match loses {
        _ if best == MOST_PROCESSORS => "It is still rising there.".to_owned(),
        Some((count, _)) => format!("More lose: on {count} it is slower than on one."),
        None if last < most * 0.98 => {
            format!("More lose: {MOST_PROCESSORS} give only {}×.", short(last))
        }
        None => "More gain nothing.".to_owned(),
    };
    let (own, other) = (line(name, &speedups), line(rival, &others));
    let counts: Vec<f64> = speedups.iter().map(|&(count, _)| count as f64).collect();
    let peak = Marker::Ring {
        x: best as f64,
        y: most,
        label: format!("{}×", short(most)),
        provenance: Provenance::Simulated,
    };
    let break_even = Marker::Level { y: 1.0, label: "One processor".into() };
    Chart {
        title: "Speedup".into(),
        reading: format!(
            "The best speedup is {}×, on {}. {beyond}",
            short(most),
            counted(best as u64, "processor")
        ),
        x: processors_axis(),
        y: Axis::new("Speedup", Scale::Linear)
            .unit("×")
            .from(0.0)
            .up_to(1.25 * most.max(Experiment::peak(&others).1)),
        markers: vec![
            current(experiment.network.processors as u64),
            peak,
            break_even,
            label(&other, &own),
        ],
        series: vec![
            Series::model("Linear speedup", &counts, |count| count).weight(Weight::Faint),
            in_background(other),
            own,
        ],
    }
}

const DOUBLINGS: [u64; 7] = [1, 2, 4, 8, 16, 32, 64];

/// The values in order, with the reader's own among them.
fn with(values: &[u64], own: u64) -> Vec<u64> {
    let mut values = [values, &[own]].concat();
    values.sort_unstable();
    values.dedup();
    values
}

fn times(name: &str, xs: &[u64], experiment: impl Fn(u64) -> Experiment) -> Series {
    let points = xs.iter().map(|&x| Point::new(x as f64, microseconds(experiment(x).run().time)));
    Series::new(name, Provenance::Simulated, points)
}

/// A line with no rings, for what the reader has not chosen.
fn in_background(series: Series) -> Series {
    series.shape(Shape::Area).weight(Weight::Faint)
}

/// Names a line where it is furthest from the reader's own, so that the name fits only one of them.
fn label(series: &Series, own: &Series) -> Marker {
    let gaps = series.points.iter().zip(&own.points).map(|(it, own)| (*it, (it.y - own.y).abs()));
    let widest = gaps.max_by(|a, b| a.1.total_cmp(&b.1));
    let Point { x, y, .. } = widest.map_or(series.points[0], |(point, _)| point);
    Marker::Note { x, y, label: series.name.clone() }
}

fn value(series: &Series, x: u64) -> String {
    short(series.at(x as f64).map_or(f64::NAN, |point| point.y))
}

fn current(x: u64) -> Marker {
    Marker::Current { x: x as f64, label: grouped(x) }
}

fn processors_axis() -> Axis {
    Axis::new("Processors", Scale::Linear).unit("P").whole().from(0.0).up_to(MOST_PROCESSORS as f64)
}

fn time_axis(scale: Scale) -> Axis {
    let axis = Axis::new("Time", scale).unit("µs");
    if scale == Scale::Linear { axis.from(0.0) } else { axis }
}
