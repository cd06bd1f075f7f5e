//! Turns a request into passes, and the last pass into a reply.

use std::rc::Rc;
use std::sync::Arc;

use compiler::abi::{Flavour, Image};
use host::{Memory, Outcome};
use js_sys::{Uint8Array, WebAssembly};
use protocol::run::{MOST_WORKERS, Run, RunReply, RunRequest};
use wasm_bindgen::prelude::*;

use super::pace::Pace;
use super::pass::{CURRENT, Pass};
use super::warm_up::WarmUp;
use crate::guest::GuestMemory;

/// Enough for the serial and parallel builds of a few grains, measured in turn.
const PROGRAMS_KEPT: usize = 24;
/// A phone may refuse a large shared memory. Below this, programs could not start anyway.
const SMALLEST_MEMORY: u32 = 32 * 1024 * 1024;

const TOO_LONG_TO_RECORD: &str = "This run has too many strands to record; the limit is about \
    1,000,000. Choose a smaller size or a coarser grain.";

#[wasm_bindgen]
pub struct Coordinator {
    /// Replaced only by a larger one, since browsers are slow to collect a discarded one.
    memory: GuestMemory,
    /// How much of it the last pass may have written to.
    used_memory: u32,
    /// The most recently used comes last. A kept module keeps its optimised code.
    programs: Vec<Program>,
    job: Option<Job>,
    reply: RunReply,
}

struct Program {
    bytes: Vec<u8>,
    image: Rc<Image>,
    module: WebAssembly::Module,
    /// On one worker, and on several. Only thieves run the resume clones.
    is_warm: [bool; 2],
}

struct Job {
    request: RunRequest,
    image: Rc<Image>,
    stage: Stage,
    pass: Option<Arc<Pass>>,
}

#[derive(Clone, Copy)]
enum Stage {
    WarmUp(WarmUp),
    /// A run at full speed on one worker, to learn how slow the slow motion should be.
    Rehearsal,
    Measurement(Option<Pace>),
}

#[wasm_bindgen]
impl Coordinator {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Coordinator, JsValue> {
        console_error_panic_hook::set_once();
        let mut size = host::DEFAULT_MEMORY_LIMIT;
        let memory = loop {
            match GuestMemory::shared(size) {
                Err(_) if size > SMALLEST_MEMORY => size /= 2,
                result => break result?,
            }
        };
        Ok(Coordinator {
            memory,
            used_memory: 0,
            programs: Vec::new(),
            job: None,
            reply: Err(String::new()),
        })
    }

    pub fn begin(&mut self, request: &[u8]) -> Result<(), JsError> {
        let mut request: RunRequest = postcard::from_bytes(request).map_err(unreadable)?;
        let program = self.load(std::mem::take(&mut request.image))?;
        let flavour = program.image.flavour;
        let most_workers = if flavour.is_parallel() { MOST_WORKERS } else { 1 };
        request.workers = request.workers.clamp(1, most_workers);

        let is_warm = *program.is_warm(request.workers);
        let stage = if flavour == Flavour::Traced && request.slow_motion.is_some() {
            Stage::Rehearsal
        } else if request.warm_up && !is_warm {
            Stage::WarmUp(WarmUp::default())
        } else {
            Stage::Measurement(None)
        };
        let image = program.image.clone();
        if let Some(size) = image.memory_limit.filter(|&size| u64::from(size) > self.memory.size())
        {
            let refusal = format!("this browser refuses a memory of {} MiB.", size >> 20);
            self.memory = GuestMemory::shared(size).map_err(|_| JsError::new(&refusal))?;
            self.used_memory = 0;
        }
        self.job = Some(Job { request, image, stage, pass: None });
        Ok(())
    }

    #[wasm_bindgen(js_name = startPass)]
    pub fn start_pass(&mut self) -> u32 {
        let Some(job) = &mut self.job else { return 0 };
        let (workers, pace) = match job.stage {
            Stage::WarmUp(_) => (job.request.workers, None),
            Stage::Rehearsal => (1, None),
            Stage::Measurement(pace) => (job.request.workers, pace),
        };
        self.memory.zero_up_to(self.used_memory);
        match Pass::new(&job.image, &job.request, workers, pace, &mut self.memory) {
            Ok(pass) => {
                job.pass = Some(Arc::new(pass));
                CURRENT.lock().unwrap().clone_from(&job.pass);
                workers
            }
            Err(fault) => {
                self.reply = Err(format!("The program cannot start: {}.", fault.message));
                self.job = None;
                0
            }
        }
    }

    pub fn program(&self) -> Option<WebAssembly::Module> {
        self.programs.last().map(|program| program.module.clone())
    }

    pub fn memory(&self) -> JsValue {
        self.memory.as_import().clone()
    }

    #[wasm_bindgen(js_name = finishPass)]
    pub fn finish_pass(&mut self) -> bool {
        CURRENT.lock().unwrap().take();
        let Some(mut job) = self.job.take() else { return false };
        let Some(pass) = job.pass.take() else { return false };
        let outcome = pass.host.outcome().cloned().unwrap_or(Outcome::Halted);
        let ran_to_its_end = matches!(outcome, Outcome::Exited(_));
        // A program that faulted may have written anywhere first.
        let has_faulted = matches!(outcome, Outcome::Fault(_));
        self.used_memory =
            if has_faulted { self.memory.size() as u32 } else { pass.host.used_extent() };

        job.stage = match (job.stage, job.request.slow_motion) {
            (Stage::WarmUp(warm_up), _) if ran_to_its_end => {
                let more = warm_up.after_pass(pass.region().0);
                let program = self.programs.last_mut().expect("the job's program was loaded last");
                *program.is_warm(pass.workers) = more.is_none();
                more.map_or(Stage::Measurement(None), Stage::WarmUp)
            }
            (Stage::Rehearsal, Some(cost)) if ran_to_its_end => {
                Stage::Measurement(Some(Pace::for_run(&pass.take_recording(), cost)))
            }
            _ => {
                self.reply = reply_for(&pass, outcome, job.request);
                return false;
            }
        };
        self.job = Some(job);
        true
    }

    pub fn reply(&mut self) -> Vec<u8> {
        let stopped = Err("The run was stopped.".to_owned());
        postcard::to_allocvec(&std::mem::replace(&mut self.reply, stopped))
            .expect("a reply is plain data")
    }

    /// Between two passes there is nothing to stop yet, so the script must ask again.
    pub fn stop(&mut self) {
        if let Some(pass) = self.job.as_ref().and_then(|job| job.pass.as_ref()) {
            pass.stop(&mut self.memory);
        }
    }
}

impl Coordinator {
    fn load(&mut self, bytes: Vec<u8>) -> Result<&mut Program, JsError> {
        let program = match self.programs.iter().position(|program| program.bytes == bytes) {
            Some(position) => self.programs.remove(position),
            None => {
                let image: Image = postcard::from_bytes(&bytes).map_err(unreadable)?;
                let module = WebAssembly::Module::new(&Uint8Array::from(&image.wasm[..]))
                    .map_err(|_| JsError::new("the browser refused the compiled program."))?;
                Program { bytes, image: Rc::new(image), module, is_warm: [false; 2] }
            }
        };
        if self.programs.len() == PROGRAMS_KEPT {
            self.programs.remove(0);
        }
        self.programs.push(program);
        Ok(self.programs.last_mut().expect("it was just pushed"))
    }
}

impl Program {
    fn is_warm(&mut self, workers: u32) -> &mut bool {
        &mut self.is_warm[usize::from(workers > 1)]
    }
}

fn reply_for(pass: &Pass, outcome: Outcome, request: RunRequest) -> RunReply {
    if pass.is_overfull() {
        return Err(TOO_LONG_TO_RECORD.to_owned());
    }
    let is_recorded = pass.flavour == Flavour::Traced && matches!(outcome, Outcome::Exited(_));
    let encode = |recording| postcard::to_allocvec(&recording).expect("a recording is plain data");
    let (milliseconds, workers) = pass.region();
    Ok(Run {
        execution: driver::execution(&pass.host, outcome, request.arguments),
        milliseconds,
        workers,
        recording: is_recorded.then(|| encode(pass.take_recording())),
    })
}

fn unreadable(_: postcard::Error) -> JsError {
    JsError::new("the request could not be read.")
}
