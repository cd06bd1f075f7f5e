//! The state of one run, shared by its workers.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use compiler::abi::{self, Event, Image, event, service};
use compiler::services::Service;
use compiler::source::Location;

use crate::clock::{Clock, Time};
use crate::layout::{DEFAULT_MEMORY_LIMIT, Layout, PAGE_SIZE, describe_limit};
use crate::memory::Memory;
use crate::observer::Observer;
use crate::outcome::{Fault, Outcome, Trap};
use crate::output::{Output, Sink};
use crate::outside::Outside;
use crate::services::{self, Files, Guest};
use crate::start::Start;

pub struct Settings {
    /// `argv[0]`
    pub program_name: String,
    /// `argv[1]` and on.
    pub arguments: Vec<String>,
    pub stdin: Vec<u8>,
    /// What `fopen` can find, by name.
    pub files: Vec<(String, Vec<u8>)>,
    /// Where `stdin` and `files` go on.
    pub outside: Option<Box<dyn Outside>>,
    /// How many stacks to lay out, and what `__cilkrts_get_nworkers` answers.
    pub workers: u32,
    /// In bytes, in place of what the program asks for. With a memory of fixed size, that size.
    pub memory_limit: Option<u32>,
    /// Without one, time is the same on every run: a nanosecond for each operation counted.
    pub clock: Option<Box<dyn Clock>>,
    /// Without one, output is kept for [`Host::output`].
    pub sink: Option<Sink>,
}

pub struct Host {
    layout: Layout,
    workers: u32,
    arguments: Vec<String>,
    heap_end: Mutex<u32>,
    /// Whether an allocation has failed, which explains a later fault.
    has_run_out: AtomicBool,
    /// Set by the first worker to end the run.
    outcome: OnceLock<Outcome>,
    /// The packed location of the latest event. Only an instrumented run has one.
    location: AtomicU32,
    time: Time,
    files: Mutex<Files>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            program_name: "./program".to_owned(),
            arguments: Vec::new(),
            stdin: Vec::new(),
            files: Vec::new(),
            outside: None,
            workers: 1,
            memory_limit: None,
            clock: None,
            sink: None,
        }
    }
}

impl Host {
    /// Fails if the globals and stacks do not fit under the memory limit.
    pub fn new(image: &Image, settings: Settings) -> Result<Host, Fault> {
        let workers = settings.workers.max(1);
        let mut arguments = settings.arguments;
        arguments.insert(0, settings.program_name);
        let argument_bytes = encode_arguments(&arguments, 0).len();
        let limit = settings.memory_limit.or(image.memory_limit).unwrap_or(DEFAULT_MEMORY_LIMIT);
        let layout = Layout::new(image.static_end, argument_bytes, workers, limit)?;
        let files = Files::new(settings.stdin, settings.files, settings.outside, settings.sink);
        Ok(Host {
            layout,
            workers,
            arguments,
            heap_end: Mutex::new(layout.heap_start),
            has_run_out: AtomicBool::new(false),
            outcome: OnceLock::new(),
            location: AtomicU32::new(Location::NONE.pack()),
            time: Time::new(settings.clock),
            files: Mutex::new(files),
        })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Grows a zeroed memory to hold the stacks, and writes the arguments into it.
    pub fn prepare(&self, memory: &mut dyn Memory) -> Result<Start, Fault> {
        let argv = self.layout.arguments;
        let is_ready = grow_to(memory, self.layout.heap_start)
            && memory.write(argv, &encode_arguments(&self.arguments, argv)).is_ok();
        if !is_ready {
            return Err(Fault::new("there is not enough memory to start the program"));
        }
        let stack = self.layout.stack(0);
        let argc = self.arguments.len() as u32;
        Ok(Start { stack_top: stack.top, stack_limit: stack.limit, argc, argv })
    }

    /// Answers `env.call`. Once any worker has ended the run, the answer is [`abi::HALT`].
    pub fn call(
        &self,
        memory: &mut dyn Memory,
        observer: &mut dyn Observer,
        service: i32,
        arguments: [i64; 4],
    ) -> i64 {
        if self.outcome().is_some() {
            return abi::HALT;
        }
        match self.serve(memory, observer, service, arguments) {
            Ok(answer) if !observer.should_halt() => return answer,
            Ok(_) => self.halt(),
            Err(Outcome::Fault(mut fault)) if !fault.location.is_known() => {
                fault.location = self.latest_location();
                self.end(Outcome::Fault(fault));
            }
            Err(outcome) => self.end(outcome),
        }
        abi::HALT
    }

    /// Takes what `start` returned, or how it trapped, and says how the run ended. Any worker that
    /// traps may call it; the first cause is the one that all are told.
    pub fn finish(&self, result: Result<i32, Trap>) -> Outcome {
        let outcome = match result {
            Ok(status) => Outcome::Exited(status),
            // The latest line is exact only at a call.
            Err(trap @ (Trap::CallStackExhausted | Trap::BadFunctionPointer)) => {
                Fault { location: self.latest_location(), ..trap.into() }.into()
            }
            Err(trap) => Outcome::Fault(trap.into()),
        };
        self.outcome.get_or_init(|| self.explained(outcome)).clone()
    }

    /// Ends the run at each worker's next `call`.
    pub fn halt(&self) {
        self.end(Outcome::Halted);
    }

    /// `None` while the program runs.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.get()
    }

    pub fn output(&self) -> Output {
        self.files().output.clone()
    }

    /// The name and contents of each file that was opened for writing, and not removed.
    pub fn written_files(&self) -> Vec<(String, Vec<u8>)> {
        self.files().written()
    }

    /// Takes zeroed bytes from the heap for good, aligned to a cache line.
    pub fn reserve(&self, memory: &mut dyn Memory, size: u32) -> Option<u32> {
        let mut heap_end = lock(&self.heap_end);
        let end = heap_end.saturating_add(size).checked_next_multiple_of(64).unwrap_or(u32::MAX);
        let fits = end <= self.layout.limit && grow_to(memory, end);
        self.has_run_out.fetch_or(!fits, Relaxed);
        fits.then(|| std::mem::replace(&mut *heap_end, end))
    }

    /// Whether an allocation has failed.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out.load(Relaxed)
    }

    /// Zeroing the memory up to here makes it fit for another run, unless the program wrote
    /// through a wild pointer.
    pub fn used_extent(&self) -> u32 {
        *lock(&self.heap_end)
    }

    pub(crate) fn time(&self) -> &Time {
        &self.time
    }

    pub(crate) fn files(&self) -> MutexGuard<'_, Files> {
        lock(&self.files)
    }

    /// The last line that an instrumented run reported.
    pub fn latest_location(&self) -> Location {
        Location::unpack(self.location.load(Relaxed))
    }

    fn end(&self, outcome: Outcome) {
        self.outcome.get_or_init(|| self.explained(outcome));
    }

    fn explained(&self, mut outcome: Outcome) -> Outcome {
        if let Outcome::Fault(fault) = &mut outcome
            && self.has_run_out()
        {
            let limit = describe_limit(self.layout.limit);
            fault.message += &format!(". The program had run out of heap: {limit}");
        }
        outcome
    }

    fn serve(
        &self,
        memory: &mut dyn Memory,
        observer: &mut dyn Observer,
        service: i32,
        arguments: [i64; 4],
    ) -> Result<i64, Outcome> {
        match service {
            service::FLUSH => {
                self.deliver_events(memory, observer, arguments[0] as u32);
                Ok(0)
            }
            service::FAULT => {
                let location = Location::unpack(arguments[1] as u32);
                Err(Fault { location, ..Fault::from_kind(arguments[0]) }.into())
            }
            service::WORKERS => Ok(self.workers.into()),
            _ => {
                let service =
                    Service::from_number(service).ok_or_else(|| Fault::from(Trap::Unreachable))?;
                services::serve(self, &mut Guest { memory, observer }, service, arguments)
            }
        }
    }

    fn deliver_events(&self, memory: &dyn Memory, observer: &mut dyn Observer, size: u32) {
        let mut bytes = vec![0; size.min(abi::EVENT_BUFFER_SIZE) as usize];
        if memory.read(abi::EVENT_BUFFER, &mut bytes).is_err() {
            return;
        }
        let events: Vec<Event> = bytes.as_chunks().0.iter().map(Event::from_bytes).collect();
        if let Some(latest) = events.iter().rfind(|event| event.kind() <= event::TICK) {
            self.time.count_operations(latest.large);
            self.location.store(latest.small, Relaxed);
        }
        observer.events(&events);
    }
}

/// A worker that panicked leaves nothing half-done that matters more than the output so far.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn grow_to(memory: &mut dyn Memory, size: u32) -> bool {
    let missing = u64::from(size).saturating_sub(memory.size());
    missing == 0 || memory.grow(missing.div_ceil(PAGE_SIZE.into()) as u32)
}

/// The pointers, a null pointer, and then the strings, for placing at `address`.
fn encode_arguments(arguments: &[String], address: u32) -> Vec<u8> {
    let mut bytes = vec![0; (arguments.len() + 1) * 8];
    for (index, argument) in arguments.iter().enumerate() {
        let pointer = u64::from(address) + bytes.len() as u64;
        bytes[index * 8..][..8].copy_from_slice(&pointer.to_le_bytes());
        bytes.extend(argument.bytes().chain([0]));
    }
    bytes
}
