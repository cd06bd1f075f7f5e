//! Tries a plain run in the interpreter, unseen, in case it is over sooner than compiling it.
//!
//! Its output is held back. It is abandoned as soon as it takes long, or asks for input or the time:
//! a prompt must be seen before its answer, and a program that times itself wants machine code.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use compiler::abi::Image;
use host::{
    Clock, DEFAULT_MEMORY_LIMIT, Host, Interpreter, Observer, Outcome, Outside, Settings, Stream,
};

use super::time_to_compile;

/// A run that ended normally, as it would have if it had been compiled.
pub struct Rehearsal {
    pub host: Host,
    pub outcome: Outcome,
    pub output: Vec<(Stream, Vec<u8>)>,
}

/// `None` if it was abandoned, or met a fault. Either way it has changed nothing.
pub fn rehearse(image: &Image, settings: Settings) -> Option<Rehearsal> {
    let turn = time_to_compile(image);
    let mut wire = Tripwire { is_tripped: Arc::default(), deadline: Instant::now() + turn };
    let (sender, output) = mpsc::channel();
    let memory_limit = settings.memory_limit.or(image.memory_limit).unwrap_or(DEFAULT_MEMORY_LIMIT);
    let settings = Settings {
        memory_limit: Some(memory_limit.min(MOST_MEMORY)),
        outside: Some(Box::new(wire.clone())),
        clock: Some(Box::new(wire.clone())),
        sink: Some(Box::new(move |stream: Stream, bytes: &[u8]| {
            let _ = sender.send((stream, bytes.to_vec()));
        })),
        ..settings
    };
    let host = Host::new(image, settings).ok()?;
    let steps = turn.as_micros() as u64 * STEPS_PER_MICROSECOND;
    let outcome = Interpreter.run_within(Some(steps), image, &host, &mut wire);
    let is_faithful = !wire.is_tripped.load(Relaxed) && !host.has_run_out();
    (is_faithful && matches!(outcome, Outcome::Exited(_))).then(|| Rehearsal {
        host,
        outcome,
        output: output.try_iter().collect(),
    })
}

const STEPS_PER_MICROSECOND: u64 = 500;
/// The interpreter zeroes all that it is asked for, used or not.
const MOST_MEMORY: u32 = 32 << 20;

/// Stands in for the world outside, and halts a run that touches it.
#[derive(Clone)]
struct Tripwire {
    is_tripped: Arc<AtomicBool>,
    /// Services take time but no steps.
    deadline: Instant,
}

impl Tripwire {
    fn trip<Nothing: Default>(&self) -> Nothing {
        self.is_tripped.store(true, Relaxed);
        Nothing::default()
    }
}

impl Observer for Tripwire {
    fn should_halt(&mut self) -> bool {
        self.is_tripped.load(Relaxed) || Instant::now() >= self.deadline
    }
}

impl Outside for Tripwire {
    fn read_stdin(&mut self, _position: usize) -> Vec<u8> {
        self.trip()
    }

    fn read_file(&mut self, _name: &str) -> Option<Vec<u8>> {
        self.trip()
    }
}

impl Clock for Tripwire {
    fn elapsed(&self) -> Duration {
        self.trip()
    }

    fn start_time(&self) -> Duration {
        self.trip()
    }
}
