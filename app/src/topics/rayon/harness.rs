//! Runs the comparison through `comparison.ts`, which the benchmark uses too.

use js_sys::{Array, JSON, Promise, Reflect};
use protocol::Program;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::engine::import_script;
use crate::engine::runner::{NOT_DOWNLOADED, RunError};
use crate::timing::{Contender, HiddenWatch, Sample, Timed};

/// One kernel's times: the serial program's, Spanlab's and Rayon's.
pub type Race = [Timed; 3];

/// Dropping it ends the workers of both runtimes.
pub struct Harness(Comparison);

impl Harness {
    pub async fn open() -> Result<Harness, RunError> {
        Ok(Harness(script().await?.open_comparison()))
    }

    /// `report` hears how many runs are done, and of how many.
    pub async fn race(
        &self,
        kernel: &str,
        workers: u32,
        repeats: u64,
        report: impl Fn(u32, u32) + 'static,
    ) -> Result<Race, RunError> {
        let trial = format!(r#"{{"kernel":"{kernel}","workers":[{workers}],"samples":{repeats}}}"#);
        let report = Closure::<dyn Fn(u32, u32)>::new(report).into_js_value();
        let watch = HiddenWatch::start();
        let answer = self.0.time(&JSON::parse(&trial).map_err(failure)?, &report);
        let timings = JsFuture::from(answer).await.map_err(failure)?;

        let timed = |label: &str, workers: Option<u32>, times: JsValue| {
            let was_hidden = watch.was_hidden();
            let sample = |milliseconds| Sample { milliseconds, workers: Vec::new(), was_hidden };
            let times = Array::from(&times);
            Timed {
                contender: Contender { workers, ..Contender::serial(label, Program::default()) },
                sliders: Vec::new(),
                arguments: Vec::new(),
                samples: times.iter().filter_map(|time| time.as_f64()).map(sample).collect(),
                output: field(&timings, "checksum").as_string().unwrap_or_default(),
                other_output: None,
            }
        };
        let parallel = field(&field(&timings, "parallel"), "0");
        Ok([
            timed("Serial", None, field(&timings, "serial")),
            timed("Spanlab", Some(workers), field(&parallel, "spanlab")),
            timed("Rayon", Some(workers), field(&parallel, "rayon")),
        ])
    }
}

impl Drop for Harness {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// `path` is within `bench/kernels`.
pub async fn kernel_file(path: &str) -> Option<String> {
    JsFuture::from(script().await.ok()?.kernel_file(path)).await.ok()?.as_string()
}

#[wasm_bindgen]
extern "C" {
    type Script;
    type Comparison;

    #[wasm_bindgen(method, js_name = openComparison)]
    fn open_comparison(this: &Script) -> Comparison;

    #[wasm_bindgen(method, js_name = kernelFile)]
    fn kernel_file(this: &Script, path: &str) -> Promise;

    #[wasm_bindgen(method)]
    fn time(this: &Comparison, trial: &JsValue, report: &JsValue) -> Promise;

    #[wasm_bindgen(method)]
    fn close(this: &Comparison);
}

async fn script() -> Result<Script, RunError> {
    let script = import_script("comparison.js").await.map(JsCast::unchecked_into);
    script.ok_or_else(|| RunError::Failed(format!("The race could not start: {NOT_DOWNLOADED}")))
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn failure(thrown: JsValue) -> RunError {
    let cause = field(&thrown, "message").as_string().unwrap_or_default();
    RunError::Failed(format!("The race ended early. {cause}"))
}
