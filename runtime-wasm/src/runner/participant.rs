//! One real worker during a pass: its instance of the program, and the imports that answer it.
//!
//! The engine enters the program only through JavaScript calls that catch. So a trap unwinds no
//! frame of the scheduler, and each level of helping returns in good order.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use analysis::recording::{Entry, Steal};
use compiler::abi::parallel::Popped;
use compiler::abi::{Event, Flavour, HALT, event};
use host::{Observer, Trap, WorkSpan};
use js_sys::WebAssembly;
use wasm_bindgen::prelude::*;

use super::pass::{CURRENT, Pass};
use super::tracer::Tracer;
use crate::guest::{GuestMemory, Instance, reserve_call_stack, trap_of};
use crate::scheduler::{Program, Stopped, Theft, Worker};

const IMPORTS: [(&str, &str); 5] = [
    ("call", "runner_call"),
    ("wants_more", "runner_wants_more"),
    ("publish", "runner_publish"),
    ("pop", "runner_pop"),
    ("event", "runner_event"),
];

struct Participant<'pass> {
    pass: &'pass Pass,
    index: u32,
    worker: Worker<'pass>,
    instance: Instance,
    memory: GuestMemory,
    tracer: Option<RefCell<Tracer>>,
}

thread_local! {
    /// The [`Participant`] that [`work`] is running, or null.
    static RUNNING: Cell<*const ()> = const { Cell::new(ptr::null()) };
}

#[wasm_bindgen]
pub fn work(
    index: u32,
    program: &WebAssembly::Module,
    memory: WebAssembly::Memory,
) -> Result<(), JsValue> {
    let pass = CURRENT.lock().unwrap().clone().ok_or("no run has been set up")?;
    let memory = GuestMemory::from(memory);
    let participant = Participant {
        pass: &pass,
        index,
        worker: Worker::new(&pass.scheduler, index),
        instance: Instance::new(program, &memory, &IMPORTS)?,
        memory,
        tracer: (pass.flavour == Flavour::Traced).then(RefCell::default),
    };
    RUNNING.set((&raw const participant).cast());
    participant.take_part();
    RUNNING.set(ptr::null());

    let segments = participant.tracer.map(|tracer| tracer.into_inner().finished);
    pass.hand_in(segments.unwrap_or_default());
    Ok(())
}

impl Participant<'_> {
    fn take_part(&self) {
        let stack = self.pass.host.layout().stack(self.index);
        let mut ready = Ok(0);
        if self.pass.flavour.is_parallel() {
            ready = self.enter("attach", &[self.index, stack.limit]);
        }
        if self.index == 0 {
            ready = ready.and_then(|_| self.enter("init", &[]));
        }
        self.pass.everyone_ready.wait();

        match ready {
            Ok(_) if self.index == 0 => self.run_main(),
            Ok(_) => self.worker.steal_until_over(self, stack.top),
            Err(Stopped) => {}
        }
    }

    fn run_main(&self) {
        let host::Start { stack_top, stack_limit, argc, argv } = self.pass.start;
        self.trace(|tracer| tracer.open(0, self.index, None));
        self.worker.begin_work(self);
        self.pass.note_end_of_main();
        let status = self.enter("start", &[stack_top, stack_limit, argc, argv]);
        self.pass.note_end_of_main();
        self.trace(Tracer::close);
        if let Ok(status) = status {
            self.finish(Ok(status as i32));
        }
    }

    fn enter(&self, export: &str, arguments: &[u32]) -> Result<u32, Stopped> {
        self.instance.call(export, arguments).map(|answer| answer as u32).map_err(|thrown| {
            self.finish(Err(trap_of(&thrown)));
            Stopped
        })
    }

    /// The host keeps the first cause, so the traps that a stop causes are never reported.
    fn finish(&self, result: Result<i32, Trap>) {
        let mut memory = self.memory.clone();
        self.pass.host.finish(result);
        self.pass.stop(&mut memory);
    }

    /// A tracer that is still borrowed was cut short by a trap, and its recording is not used.
    fn trace<T>(&self, action: impl FnOnce(&mut Tracer) -> T) -> Option<T> {
        Some(action(&mut *self.tracer.as_ref()?.try_borrow_mut().ok()?))
    }

    fn record(&self, event: Event) {
        if !self.pass.count_entry() {
            return self.pass.stop(&mut self.memory.clone());
        }
        let operations = self.trace(|tracer| tracer.strand_before(event)).flatten();
        if let Some((pace, operations)) = self.pass.pace.zip(operations) {
            let milliseconds = pace.wait(operations, self.pass.marks_passed.load(Relaxed));
            self.pass.clock.wait(milliseconds, || self.pass.scheduler.is_over());
        }
        if event.kind() == event::MARK {
            self.pass.marks_passed.fetch_add(1, Relaxed);
        }
        self.trace(|tracer| tracer.add(Entry::Event(event, self.pass.clock.nanoseconds())));
    }
}

impl Program for Participant<'_> {
    fn resume(&self, theft: Theft, stack: u32) -> Result<u32, Stopped> {
        self.trace(|tracer| {
            let steal = Steal { victim: theft.victim, time: self.pass.clock.nanoseconds() };
            tracer.open(theft.segment, self.index, Some(steal));
        });
        let views = self.enter("resume", &[theft.record, theft.victim, stack]);
        self.trace(Tracer::close);
        views
    }

    fn merge(&self, views: u32, stack: u32) -> Result<(), Stopped> {
        self.enter("merge", &[views, stack]).map(drop)
    }

    fn robbed(&self, segment: u32) {
        // What follows may allocate, and must not run out of stack while it holds that lock.
        reserve_call_stack();
        self.trace(|tracer| tracer.add(Entry::Splice(segment)));
    }

    fn now(&self) -> f64 {
        self.pass.clock.milliseconds()
    }
}

/// Times the region, and wakes a sleeping program when the run is over.
struct Stopwatch<'pass>(&'pass Pass);

impl Observer for Stopwatch<'_> {
    fn should_halt(&mut self) -> bool {
        self.0.scheduler.is_over()
    }

    fn work_span(&mut self) -> WorkSpan {
        self.0.note_mark();
        WorkSpan::default()
    }
}

fn with_running<T>(otherwise: T, answer: impl FnOnce(&Participant) -> T) -> T {
    // SAFETY: `work` keeps the participant alive, and shared, for as long as this points to it.
    unsafe { RUNNING.get().cast::<Participant>().as_ref() }.map_or(otherwise, answer)
}

#[unsafe(no_mangle)]
extern "C" fn runner_call(service: i32, a: i64, b: i64, c: i64, d: i64) -> i64 {
    reserve_call_stack();
    with_running(HALT, |it| {
        it.pass.host.call(&mut it.memory.clone(), &mut Stopwatch(it.pass), service, [a, b, c, d])
    })
}

#[unsafe(no_mangle)]
extern "C" fn runner_wants_more() -> i32 {
    with_running(0, |it| it.worker.wants_more().into())
}

#[unsafe(no_mangle)]
extern "C" fn runner_publish(record: u32) {
    with_running((), |it| it.worker.publish(record));
}

#[unsafe(no_mangle)]
extern "C" fn runner_pop(stack: u32) -> i32 {
    with_running(Popped::Stopped, |it| it.worker.pop(it, stack)) as i32
}

#[unsafe(no_mangle)]
extern "C" fn runner_event(tag: u32, small: u32, large: u64) {
    reserve_call_stack();
    with_running((), |it| it.record(Event { tag, small, large }));
}
