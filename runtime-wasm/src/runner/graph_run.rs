//! Runs a task graph on the runner's workers. A task has no code, so it waits out its cost.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Condvar, Mutex};

use models::dispatch::{Dispatcher, Turn};
use models::graph::Graph;
use models::{StrandId, WorkerId};
use protocol::graph_file::{GraphRun, GraphRunReply};
use protocol::{Setup, Subject};
use wasm_bindgen::prelude::*;

use super::clock::RunClock;
use crate::attachments::{AttachmentReader, Blob};

/// Costs are scaled so that no schedule could take less than this.
const SHORTEST_NANOSECONDS: f64 = 1.5e9;

/// The coordinator sets it before it sends the workers their messages.
static CURRENT: Mutex<Option<Arc<Shared>>> = Mutex::new(None);

struct Shared {
    graph: Arc<Graph>,
    dispatcher: Mutex<Dispatcher>,
    /// Notified, under the dispatcher's lock, when a waiting worker should take another turn.
    news: Condvar,
    is_stopped: AtomicBool,
    everyone_ready: Barrier,
    clock: RunClock,
    nanoseconds_per_cost: f64,
}

/// Takes the postcard of a [`Setup`]. Answers how many workers must now call [`work_on_graph`].
#[wasm_bindgen(js_name = beginGraphRun)]
pub fn begin_graph_run(request: &[u8], attachment: Option<Blob>) -> Result<u32, JsError> {
    let unreadable = || JsError::new("the request could not be read.");
    let mut setup: Setup = postcard::from_bytes(request).map_err(|_| unreadable())?;
    AttachmentReader::default().fill_in(setup.text_mut(), attachment)?;
    let Subject::File(text) = &setup.subject else { return Err(unreadable()) };
    let graph = Arc::new(driver::read_graph(text)?.graph.with_cost(setup.cost));
    let mut settings = setup.settings();
    settings.workers = settings.workers.clamp(1, protocol::run::MOST_WORKERS);
    let least_time = (graph.work() as f64 / f64::from(settings.workers)).max(graph.span() as f64);
    *CURRENT.lock().unwrap() = Some(Arc::new(Shared {
        dispatcher: Mutex::new(Dispatcher::new(graph.clone(), &settings)),
        graph,
        news: Condvar::new(),
        is_stopped: AtomicBool::new(false),
        everyone_ready: Barrier::new(settings.workers as usize),
        clock: RunClock::start(),
        nanoseconds_per_cost: SHORTEST_NANOSECONDS / least_time.max(1.0),
    }));
    Ok(settings.workers)
}

#[wasm_bindgen(js_name = workOnGraph)]
pub fn work_on_graph(worker: WorkerId) {
    let Some(run) = CURRENT.lock().unwrap().clone() else { return };
    run.everyone_ready.wait();
    while let Some(task) = run.next_task(worker) {
        let nanoseconds = run.graph.cost(task) as f64 * run.nanoseconds_per_cost;
        run.clock.wait(nanoseconds / 1e6, || run.is_stopped.load(SeqCst));
    }
}

#[wasm_bindgen(js_name = stopGraphRun)]
pub fn stop_graph_run() {
    if let Some(run) = CURRENT.lock().unwrap().as_ref() {
        let _dispatcher = run.dispatcher.lock().unwrap();
        run.is_stopped.store(true, SeqCst);
        run.news.notify_all();
    }
}

/// The postcard of a [`GraphRunReply`].
#[wasm_bindgen(js_name = finishGraphRun)]
pub fn finish_graph_run() -> Vec<u8> {
    let recorded = CURRENT.lock().unwrap().take().and_then(|run| {
        let trace = postcard::to_allocvec(run.dispatcher.lock().unwrap().trace()?).ok()?;
        Some(GraphRun { trace, nanoseconds_per_cost: run.nanoseconds_per_cost })
    });
    let reply: GraphRunReply = recorded.ok_or_else(|| "The run was stopped.".to_owned());
    postcard::to_allocvec(&reply).expect("a reply is plain data")
}

impl Shared {
    fn next_task(&self, worker: WorkerId) -> Option<StrandId> {
        let mut dispatcher = self.dispatcher.lock().unwrap();
        while !self.is_stopped.load(SeqCst) {
            let turn = dispatcher.turn(worker, self.clock.nanoseconds());
            // Whoever is woken takes a turn, and so wakes the next if there is more.
            if dispatcher.has_news() {
                self.news.notify_one();
            }
            match turn {
                Turn::Run(task) => return Some(task),
                Turn::Wait => dispatcher = self.news.wait(dispatcher).unwrap(),
                Turn::Done => break,
            }
        }
        None
    }
}
