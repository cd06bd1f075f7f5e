//! The runner's messages for scripts, which have no postcard. `programs.ts` wraps these.

use compiler::abi::{Flavour, LoopSchedule};
use compiler::back::{Options, emit};
use compiler::source::SourceFile;
use protocol::Ending;
use protocol::run::{RunReply, RunRequest};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct RunSummary {
    pub output: String,
    /// `exit 0`, `stopped`, or a fault's message.
    pub ending: String,
    pub milliseconds: f64,
    pub steals: f64,
}

/// `defines` alternates names and values.
#[wasm_bindgen(js_name = buildImage)]
pub fn build_image(
    source: String,
    flavour: &str,
    defines: Vec<String>,
    grain: Option<u32>,
) -> Result<Vec<u8>, JsError> {
    let (flavour, loops) = match flavour {
        "serial" => (Flavour::SharedSerial, LoopSchedule::Stealing),
        "parallel" => (Flavour::Parallel, LoopSchedule::Stealing),
        "static" => (Flavour::Parallel, LoopSchedule::Static),
        "cyclic" => (Flavour::Parallel, LoopSchedule::Cyclic),
        "chunked" => (Flavour::Parallel, LoopSchedule::Chunked),
        "traced" => (Flavour::Traced, LoopSchedule::Stealing),
        other => return Err(JsError::new(&format!("there is no flavour {other}"))),
    };
    let files = [SourceFile { name: "program.c".to_owned(), text: source }];
    let defines: Vec<_> =
        defines.as_chunks().0.iter().cloned().map(|[name, value]| (name, value)).collect();
    let program = compiler::compile(&files, &defines).map_err(|diagnostics| {
        let lines =
            diagnostics.iter().map(|each| format!("line {}: {}", each.span.line, each.message));
        JsError::new(&lines.collect::<Vec<_>>().join("\n"))
    })?;
    let image = emit(&program.module, Options { flavour, grain: grain.map(u64::from), loops });
    Ok(postcard::to_allocvec(&image)?)
}

#[wasm_bindgen(js_name = encodeRun)]
pub fn encode_run(
    image: Vec<u8>,
    argv: Vec<String>,
    workers: u32,
    warm_up: bool,
    publishes_all: bool,
) -> Result<Vec<u8>, JsError> {
    let request = RunRequest {
        image,
        arguments: argv,
        workers,
        warm_up,
        publishes_all,
        ..RunRequest::default()
    };
    Ok(postcard::to_allocvec(&request)?)
}

#[wasm_bindgen(js_name = decodeRun)]
pub fn decode_run(reply: &[u8]) -> Result<RunSummary, JsError> {
    let run = postcard::from_bytes::<RunReply>(reply)?.map_err(|reason| JsError::new(&reason))?;
    let steals = run.steals() as f64;
    let ending = match run.execution.ending {
        Ending::Exited(status) => format!("exit {status}"),
        Ending::Fault { message, .. } => message,
        Ending::Stopped => "stopped".to_owned(),
    };
    Ok(RunSummary { output: run.execution.output, ending, milliseconds: run.milliseconds, steals })
}
