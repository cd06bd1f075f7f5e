//! How the progress and the reply of a request reach the page.

use driver::Watcher;
use js_sys::{Date, Uint8Array};
use protocol::{Failure, Progress, Reply};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::attachments::{Blob, detach};

/// Also the delay before the first report, so that a quick request flashes no progress bar.
const MILLISECONDS_BETWEEN_REPORTS: f64 = 100.0;

#[wasm_bindgen]
extern "C" {
    /// `AnalyserPort` in `assets/scripts/runtime_wasm.d.ts`.
    #[derive(Clone)]
    pub type Port;

    #[wasm_bindgen(method, js_name = isCancelled)]
    fn is_cancelled(this: &Port, id: i32) -> bool;
    #[wasm_bindgen(method)]
    fn progress(this: &Port, id: i32, bytes: Uint8Array);
    #[wasm_bindgen(method)]
    fn reply(this: &Port, id: i32, bytes: Uint8Array, is_partial: bool, attachment: Option<Blob>);
}

/// Speaks for one request.
pub struct Reporter {
    pub id: i32,
    port: Port,
    last_report: f64,
    was_cut_short: bool,
}

impl Reporter {
    pub fn new(port: Port, id: i32) -> Reporter {
        Reporter { id, port, last_report: Date::now(), was_cut_short: false }
    }

    pub fn reply(self, mut reply: Reply) {
        let attachment = reply.text_mut().and_then(detach);
        self.port.reply(self.id, encode(&reply), self.was_cut_short, attachment);
    }

    pub fn reply_stopped(mut self) {
        self.was_cut_short = true;
        self.reply(Reply::Failed(Failure::Stopped));
    }
}

impl Watcher for Reporter {
    fn progress(&mut self, progress: Progress) {
        let now = Date::now();
        if now - self.last_report >= MILLISECONDS_BETWEEN_REPORTS {
            self.last_report = now;
            self.port.progress(self.id, encode(&progress));
        }
    }

    fn should_stop(&mut self) -> bool {
        self.was_cut_short |= self.port.is_cancelled(self.id);
        self.was_cut_short
    }
}

/// A copy outside the engine's shared memory, which can be transferred.
fn encode(value: &impl Serialize) -> Uint8Array {
    Uint8Array::from(&postcard::to_allocvec(value).expect("replies can be serialised")[..])
}
