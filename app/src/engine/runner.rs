//! Runs programs on real workers, through `runner.ts`.

use std::cell::{Cell, RefCell};

use js_sys::{Function, Promise, Reflect, Uint8Array};
use protocol::Setup;
use protocol::graph_file::GraphRun;
pub use protocol::run::MOST_WORKERS;
use protocol::run::{Run, RunRequest};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::attachments::attachment_of;
use super::{import_script, is_isolated};

pub const NOT_DOWNLOADED: &str = "a script could not be downloaded. Check your connection.";

#[derive(Clone, Debug, PartialEq)]
pub enum RunError {
    Stopped,
    /// A sentence for the reader.
    Failed(String),
}

/// Runs one at a time: a new run stops the one before.
pub async fn run(mut request: RunRequest) -> Result<Run, RunError> {
    request.workers = granted(request.workers);
    let request = postcard::to_allocvec(&request).expect("a request is plain data");
    answer_in(&exchange(&request, "run", None).await?)
}

/// Likewise for the task graph in a file. Each task waits out its cost.
pub async fn run_graph(mut setup: Setup) -> Result<GraphRun, RunError> {
    let request = postcard::to_allocvec(&setup).expect("a setup is plain data");
    let attachment = setup.text_mut().and_then(|text| attachment_of(text));
    answer_in(&exchange(&request, "run-graph", attachment).await?)
}

/// How many workers a run gets, if it asks for so many.
pub fn granted(workers: u32) -> u32 {
    workers.clamp(1, if is_isolated() { MOST_WORKERS } else { 1 })
}

/// The run ends within 100 ms: with its output so far, or else with [`RunError::Stopped`].
pub fn stop() {
    STOPS.set(STOPS.get() + 1);
    RUNNER.with_borrow(|runner| runner.as_ref().map(Runner::stop));
}

/// How many workers can truly run at once, as far as the browser lets on.
pub fn core_count() -> u32 {
    let cores = leptos::prelude::window().navigator().hardware_concurrency() as u32;
    if is_isolated() { cores.clamp(1, MOST_WORKERS) } else { 1 }
}

thread_local! {
    static RUNNER: RefCell<Option<Runner>> = const { RefCell::new(None) };
    /// Lets a run notice a stop that came while the script was loading.
    static STOPS: Cell<u32> = const { Cell::new(0) };
}

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Runner;

    #[wasm_bindgen(method)]
    fn run(this: &Runner, request: Uint8Array, kind: &str, attachment: Option<Blob>) -> Promise;

    #[wasm_bindgen(method)]
    fn stop(this: &Runner);
}

async fn exchange(
    request: &[u8],
    kind: &str,
    attachment: Option<Blob>,
) -> Result<Vec<u8>, RunError> {
    stop();
    let stops_before = STOPS.get();
    let runner = runner().await.map_err(failure)?;
    if STOPS.get() != stops_before {
        return Err(RunError::Stopped);
    }
    let reply =
        JsFuture::from(runner.run(request.into(), kind, attachment)).await.map_err(failure)?;
    if reply.is_undefined() {
        return Err(RunError::Stopped);
    }
    Ok(Uint8Array::new(&reply).to_vec())
}

fn answer_in<T: DeserializeOwned>(reply: &[u8]) -> Result<T, RunError> {
    let reply: Result<T, String> = postcard::from_bytes(reply)
        .map_err(|_| RunError::Failed("The runner's answer could not be read.".to_owned()))?;
    reply.map_err(RunError::Failed)
}

async fn runner() -> Result<Runner, JsValue> {
    let script =
        import_script("runner.js").await.ok_or_else(|| js_sys::Error::new(NOT_DOWNLOADED))?;
    if let Some(runner) = RUNNER.with_borrow(Clone::clone) {
        return Ok(runner);
    }
    let class: Function = Reflect::get(&script, &"Runner".into())?.dyn_into()?;
    let runner: Runner = Reflect::construct(&class, &js_sys::Array::new())?.unchecked_into();
    RUNNER.set(Some(runner.clone()));
    Ok(runner)
}

fn failure(thrown: JsValue) -> RunError {
    let cause = thrown.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
    RunError::Failed(format!("The workers could not run: {}", cause.unwrap_or_default()))
}
