//! The engine's side of an analysis worker (`assets/scripts/analysis-worker.ts`).

mod port;
mod sweep;
mod trial;

use driver::{Driver, Response};
use protocol::Request;
use wasm_bindgen::prelude::*;

use crate::attachments::{AttachmentReader, Blob};
use crate::guest::BrowserMachine;
use port::{Port, Reporter};
use sweep::RunningSweep;
use trial::RunningTrial;

#[wasm_bindgen]
pub struct Analyser {
    driver: Driver<BrowserMachine>,
    port: Port,
    attachments: AttachmentReader,
    sweeps: Vec<RunningSweep>,
    /// They need the pool too, and so go forward with the sweeps.
    trials: Vec<RunningTrial>,
}

#[wasm_bindgen]
impl Analyser {
    #[wasm_bindgen(constructor)]
    pub fn new(port: Port) -> Analyser {
        console_error_panic_hook::set_once();
        Analyser {
            driver: Driver::new(BrowserMachine::default()),
            port,
            attachments: AttachmentReader::default(),
            sweeps: Vec::new(),
            trials: Vec::new(),
        }
    }

    /// Replies before it returns, unless the request starts a sweep or a trial.
    pub fn handle(
        &mut self,
        id: i32,
        request: &[u8],
        attachment: Option<Blob>,
    ) -> Result<(), JsError> {
        let mut request =
            Request::from_bytes(request).map_err(|error| JsError::new(&error.to_string()))?;
        self.attachments.fill_in(request.text_mut(), attachment)?;
        let mut reporter = Reporter::new(self.port.clone(), id);
        if let Request::Trial(asked) = request {
            self.trials.push(RunningTrial::new(asked, reporter));
            return Ok(());
        }
        match self.driver.handle(request, &mut reporter) {
            Response::Reply(reply) => reporter.reply(reply),
            Response::Sweep(sweep) => self.sweeps.push(RunningSweep::new(sweep, reporter)),
        }
        Ok(())
    }

    /// Only a sweep or a trial can still be going when this message is read.
    pub fn cancel(&mut self, id: i32) {
        self.sweeps.extract_if(.., |sweep| sweep.id() == id).for_each(RunningSweep::cancel);
        self.trials.extract_if(.., |trial| trial.id() == id).for_each(RunningTrial::finish);
    }

    #[wasm_bindgen(js_name = isSweeping)]
    pub fn is_sweeping(&self) -> bool {
        !self.sweeps.is_empty() || !self.trials.is_empty()
    }

    /// Returns soon, so that the worker can read its messages in between.
    #[wasm_bindgen(js_name = advanceSweeps)]
    pub fn advance_sweeps(&mut self, has_pool: bool) {
        let finished = self.sweeps.extract_if(.., |sweep| sweep.advance(has_pool).is_ready());
        finished.for_each(RunningSweep::finish);
        // A trial would be timing the sweeps as well.
        if self.sweeps.is_empty() {
            let finished = self.trials.extract_if(.., |trial| trial.advance(has_pool).is_ready());
            finished.for_each(RunningTrial::finish);
        }
    }
}
