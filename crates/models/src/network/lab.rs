//! The communication lab's settings and facts.

use super::{
    Access, Batches, Chain, Costs, Experiment, MOST_PROCESSORS, Matrices, Memory, Network, Pattern,
    Placement, Sharing, Topology, Workload, microseconds,
};
use crate::knobs::Kind::{Choice, Flag, Steps, Whole};
use crate::knobs::{Knob, Settings};
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "network",
    title: "Communication",
    summary: "Watch messages queue for links, and find where more processors lose.",
    chapter: "communication",
    knobs: KNOBS,
    views: &["network", "player", "timeline", "metrics", "chart", "topologies"],
};

#[rustfmt::skip]
const KNOBS: &[Knob] = &[
    Knob::new("scenario", "Experiment", "messages", Choice(&[
        ("messages", "Messages"), ("batching", "Batching"), ("memory", "Remote memory"),
        ("matmul", "Matrix multiply"), ("fft", "FFT chain"),
    ])),
    Knob::new("topology", "Network", "mesh", Choice(Topology::NAMES)),
    Knob::new("processors", "Processors", "16", Whole(2, MOST_PROCESSORS as i64)),
    Knob::new("startup", "Start-up", "10", Steps(&[0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0]))
        .unit("µs").help("The sender's own time for each message, whatever its size."),
    Knob::new("bandwidth", "Bandwidth", "1000", Steps(&[10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0, 5000.0, 10_000.0, 20_000.0]))
        .unit("MB/s").help("Of each link, in each direction. 1 MB/s is a byte every microsecond."),
    Knob::new("hop", "Hop delay", "0", Steps(&[0.0, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0]))
        .unit("µs").help("What each link on the way adds to a message's time."),

    Knob::new("pattern", "Pattern", "all", Choice(&[
        ("single", "One message"), ("shift", "Each to the next"), ("halves", "Swap halves"),
        ("gather", "All to one"), ("scatter", "One to each"), ("broadcast", "Broadcast by a tree"),
        ("all", "All to all"),
    ])),
    Knob::new("bytes", "Size", "20000", Steps(&[10.0, 100.0, 1000.0, 2000.0, 5000.0, 10_000.0, 20_000.0, 50_000.0, 100_000.0, 1_000_000.0]))
        .unit("bytes").help("Of each message."),

    Knob::new("items", "Items", "32", Steps(COUNTS)).help("How many each processor makes, and sends to the next."),
    Knob::new("batch", "Batch", "1", Steps(COUNTS)).unit("items").help("How many go in one message."),
    Knob::new("item_bytes", "Item size", "4000", Steps(&[8.0, 100.0, 500.0, 1000.0, 2000.0, 4000.0, 8000.0, 16_000.0])).unit("bytes"),
    Knob::new("item_time", "Item work", "5", Steps(&[0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0]))
        .unit("µs").help("The time to make one item."),
    Knob::new("overlap", "Overlap", "0", Flag).help("Compute the next batch while the last one travels."),

    Knob::new("placement", "Data", "next", Choice(&[
        ("own", "In its user's memory"), ("next", "In the next one's memory"),
        ("first", "All on processor 0"), ("pairs", "Shared by pairs"),
    ])),
    Knob::new("access", "Use", "read", Choice(&[
        ("read", "Reads"), ("write", "Writes, in order"), ("buffered", "Writes, weakly ordered"),
    ])),
    Knob::new("accesses", "Accesses", "32", Steps(COUNTS)).help("How often each processor uses its page."),
    Knob::new("migration", "Migration", "0", Flag).help("Move the whole page to whoever touches it."),
    Knob::new("local", "Local", "100", Steps(&[20.0, 50.0, 100.0, 200.0])).unit("ns").help("The latency of a processor's own memory."),
    Knob::new("remote", "Remote", "400", Steps(&[200.0, 300.0, 400.0, 600.0, 1000.0, 2000.0]))
        .unit("ns").help("The latency of another's memory, before any data moves."),

    Knob::new("sharing", "Memory", "sent", Choice(&[
        ("sent", "Distributed: B sent to each"), ("broadcast", "Distributed: B broadcast"),
        ("cached", "Shared: B stays in cache"), ("uncached", "Shared: B too big to cache"),
    ])),
    Knob::new("order", "Rows", "128", Steps(&[16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 1024.0, 2048.0, 4096.0]))
        .help("The matrices are square, and hold doubles."),
    Knob::new("gflops", "Speed", "1", Steps(&[0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0])).unit("GFLOP/s").help("Of each processor."),

    Knob::new("division", "Divide", "pipeline", Choice(&[("pipeline", "The stages: a pipeline"), ("split", "The frames: split the data")])),
    Knob::new("frames", "Frames", "16", Steps(COUNTS)),
    Knob::new("points", "Points", "4096", Steps(&[64.0, 256.0, 1024.0, 4096.0, 16_384.0, 65_536.0]))
        .help("Complex numbers in a frame, of 8 bytes each."),
];

const COUNTS: &[f64] = &[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

/// Times are in microseconds.
pub fn facts(settings: &Settings, name: &str) -> Result<Option<f64>, String> {
    let experiment = Experiment::of(settings);
    let (network, run) = (experiment.network, || experiment.run());
    let stages = || Chain::of(settings).stages().map(|(_, time)| time).into_iter();
    Ok(Some(match name {
        "diameter" => network.diameter() as f64,
        "links" => network.links() as f64,
        "time" => microseconds(run().time),
        "blocking" => microseconds(run().blocking()),
        "transfers" => run().transfers.len() as f64,
        "bytes_moved" => run().bytes() as f64,
        "work" => microseconds(run().work()),
        "speedup" => run().speedup(),
        "best_processors" => Experiment::peak(&experiment.speedups()).0 as f64,
        "best_speedup" => Experiment::peak(&experiment.speedups()).1,
        "frame_time" => microseconds(stages().sum()),
        "slowest_stage" => microseconds(stages().max().unwrap_or(0)),
        _ => return Ok(None),
    }))
}

impl Experiment {
    pub fn of(settings: &Settings) -> Experiment {
        use {
            Access::*,
            Pattern::*,
            Placement::*,
            Sharing::{ReadForEachRow, ReadOnce, SentToEach},
        };
        let (whole, flag) = (|name| settings.whole(name), |name| settings.flag(name));
        let workload = match option(settings, "scenario") {
            0 => Workload::Messages {
                pattern: [Single, Shift, Halves, Gather, Scatter, Broadcast, AllToAll]
                    [option(settings, "pattern")],
                bytes: whole("bytes"),
            },
            1 => Workload::Batches(Batches {
                items: whole("items"),
                item_bytes: whole("item_bytes"),
                item_time: nanoseconds(settings, "item_time"),
                batch: whole("batch"),
                overlaps: flag("overlap"),
            }),
            2 => Workload::Memory(Memory {
                placement: [Own, Next, First, Pairs][option(settings, "placement")],
                access: [Read, Write, BufferedWrite][option(settings, "access")],
                accesses: whole("accesses"),
                migrates: flag("migration"),
            }),
            3 => Workload::Matrices(Matrices {
                order: whole("order"),
                gflops: settings.number("gflops"),
                sharing: [SentToEach, Sharing::Broadcast, ReadOnce, ReadForEachRow]
                    [option(settings, "sharing")],
            }),
            _ => Workload::Chain(Chain::of(settings)),
        };
        let topology = Topology::ALL[option(settings, "topology")];
        let costs = Costs {
            startup: nanoseconds(settings, "startup"),
            hop: nanoseconds(settings, "hop"),
            bandwidth: settings.number("bandwidth"),
            local: whole("local"),
            remote: whole("remote"),
        };
        Experiment {
            network: Network { topology, processors: whole("processors") as usize },
            costs,
            workload,
        }
    }
}

impl Chain {
    fn of(settings: &Settings) -> Chain {
        Chain {
            frames: settings.whole("frames"),
            points: settings.whole("points"),
            gflops: settings.number("gflops"),
            is_pipeline: &**settings.text("division") == "pipeline",
        }
    }
}

/// Which of a choice's options is chosen, counting in the order of its knob.
fn option(settings: &Settings, name: &str) -> usize {
    let Ok(Knob { kind: Choice(options), .. }) = Knob::find(KNOBS, name) else { return 0 };
    options.iter().position(|(key, _)| *key == &**settings.text(name)).unwrap_or(0)
}

fn nanoseconds(settings: &Settings, name: &str) -> u64 {
    (settings.number(name) * 1000.0).round() as u64
}
