//! A trace in Chrome's trace event format, which Perfetto opens.
//!
//! Each worker is a thread, each strand a slice, and each steal an arrow from the slice that made
//! the strand ready to the one that ran it.

use std::fmt::Write;

use models::Provenance;
use models::graph::{CostUnit, Graph};
use models::trace::{EventKind, Trace};
use serde_json::Value;

pub fn write(graph: &Graph, trace: &Trace) -> String {
    let (scale, unit) = microseconds_per_tick(graph.unit(), trace);
    let title = format!("{}: {}{unit}", trace.provenance.name(), trace.policy.title());
    let mut writer = Writer { json: String::new(), scale };
    writer.json += "{\"traceEvents\":[\n";
    let _ = write!(
        writer.json,
        "{{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{{\"name\":{}}}}}",
        Value::from(format!("Spanlab, {title}"))
    );
    for worker in 0..trace.workers {
        let name = format!("\"args\":{{\"name\":\"Worker {worker}\"}}");
        writer.event("M", worker, 0, "thread_name", &name);
    }

    let mut is_critical = vec![false; graph.strand_count()];
    graph.critical_path().into_iter().for_each(|strand| is_critical[strand as usize] = true);
    // What each worker is doing and since when, and when it last began a strand.
    let mut doing: Vec<Option<(EventKind, u64)>> = vec![None; trace.workers as usize];
    let mut last_start = vec![0u64; trace.workers as usize];
    let mut offered_at = vec![0; graph.strand_count()];
    for event in &trace.events {
        let (own, worker, time) = (usize::from(event.worker), event.worker.into(), event.time);
        let next = match event.kind {
            EventKind::Start(_) | EventKind::Search | EventKind::Wait(_) => Some(event.kind),
            EventKind::Finish(_) | EventKind::Idle => None,
            EventKind::Push(strand) => {
                offered_at[strand as usize] = last_start[own].midpoint(time);
                continue;
            }
            EventKind::Steal { victim, strand } => {
                let flow = format!("\"cat\":\"steal\",\"id\":{strand}");
                writer.event("s", victim.into(), offered_at[strand as usize], "steal", &flow);
                writer.event("f", worker, time, "steal", &flow);
                None
            }
            _ => continue,
        };
        match std::mem::replace(&mut doing[own], next.map(|kind| (kind, time))) {
            Some((EventKind::Start(strand), since)) => {
                let cost = Value::from(graph.unit().text(graph.cost(strand)));
                let critical = is_critical[strand as usize];
                let details = format!(
                    "\"cat\":\"strand\",\"args\":{{\"cost\":{cost},\"critical\":{critical}}}"
                );
                writer.slice(worker, since, time, &graph.name(strand), &details);
                last_start[own] = since;
            }
            Some((kind, since)) if since < time => {
                let name = if kind == EventKind::Search { "looking for work" } else { "at a sync" };
                writer.slice(worker, since, time, name, "\"cat\":\"scheduler\"");
            }
            _ => {}
        }
    }
    writer.json + "\n]}\n"
}

struct Writer {
    json: String,
    /// Microseconds to a tick of the trace.
    scale: f64,
}

impl Writer {
    fn slice(&mut self, worker: u32, start: u64, end: u64, name: &str, details: &str) {
        let duration = self.nanoseconds(end) - self.nanoseconds(start);
        self.event("X", worker, start, name, &format!("\"dur\":{},{details}", duration / 1e3));
    }

    fn event(&mut self, phase: &str, worker: u32, time: u64, name: &str, details: &str) {
        // Perfetto takes thread 0 for the kernel's idle task.
        let _ = write!(
            self.json,
            ",\n{{\"ph\":\"{phase}\",\"pid\":1,\"tid\":{},\"ts\":{},\"name\":{},{details}}}",
            worker + 1,
            self.nanoseconds(time) / 1e3,
            Value::from(name),
        );
    }

    /// Whole, as Perfetto keeps them, so that a slice never overlaps the next by a rounding.
    fn nanoseconds(&self, time: u64) -> f64 {
        (time as f64 * self.scale * 1e3).round()
    }
}

/// Real and simulated times keep their units. A cost without one is shown as microseconds, and the
/// second answer says so.
fn microseconds_per_tick(unit: CostUnit, trace: &Trace) -> (f64, String) {
    /// Perfetto counts nanoseconds in 63 bits.
    const LONGEST: f64 = 9e15;
    let length = unit.measure.nanoseconds().map(|length| length / 1e3 / unit.size());
    match length.filter(|length| length * trace.makespan() as f64 <= LONGEST) {
        _ if trace.provenance == Provenance::Measured => (1e-3, String::new()),
        Some(length) => (length, String::new()),
        None => (1.0, format!(" (1 µs is a cost of {})", unit.text(1))),
    }
}
