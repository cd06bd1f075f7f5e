//! One analysis worker, and the messages that `assets/scripts/analysis/messages.ts` declares.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Atomics, Int32Array, Object, Reflect, SharedArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, ErrorEvent, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::engine::{asset_url, is_isolated};

/// Names a request in flight. Never zero, which is what a cancel flag holds at first.
pub type RequestId = i32;

/// A request's flag is its id modulo this, which far exceeds the number in flight.
const CANCEL_FLAG_COUNT: u32 = 256;

const KILLED: &str = "The browser ended the engine's worker, perhaps to free memory.";

pub enum Message {
    Ready,
    Started(RequestId),
    Progress(RequestId, Vec<u8>),
    /// A reply is partial if a cancellation cut the work short.
    Reply {
        id: RequestId,
        bytes: Vec<u8>,
        is_partial: bool,
        attachment: Option<Blob>,
    },
    Failed(String),
}

/// Dropping it ends the worker.
pub struct Connection {
    worker: Worker,
    /// The ids of requests that the worker should give up. A busy worker reads no messages, but it
    /// can read these. Without isolation nothing can be shared.
    cancel_flags: Option<Int32Array>,
    /// Cleared on dropping, after which the worker's death is no news.
    is_open: Rc<Cell<bool>>,
    _on_message: Closure<dyn Fn(MessageEvent)>,
    _on_error: Closure<dyn Fn(JsValue)>,
}

impl Connection {
    pub fn open(receive: impl Fn(Message) + Copy + 'static) -> Result<Connection, String> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name("analysis");
        let worker = Worker::new_with_options(&asset_url("analysis-worker.js"), &options)
            .map_err(|_| "The browser refused to start the engine's worker.".to_owned())?;
        let is_open = Rc::new(Cell::new(true));
        let is_still_open = is_open.clone();
        let on_message = Closure::new(move |event: MessageEvent| {
            let message: FromWorker = event.data().unchecked_into();
            if let Some(life_lock) = message.life_lock() {
                let is_still_open = is_still_open.clone();
                let on_death = move || {
                    if is_still_open.get() {
                        receive(Message::Failed(KILLED.to_owned()));
                    }
                };
                request_lock(&life_lock, Closure::once_into_js(on_death));
            }
            receive(read(&message));
        });
        let on_error = Closure::new(move |event| receive(Message::Failed(describe_error(&event))));
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));

        let flag_bytes = 4 * CANCEL_FLAG_COUNT;
        let cancel_flags =
            is_isolated().then(|| Int32Array::new(&SharedArrayBuffer::new(flag_bytes)));
        let flags = JsValue::from(cancel_flags.clone());
        let connection = Connection {
            worker,
            cancel_flags,
            is_open,
            _on_message: on_message,
            _on_error: on_error,
        };
        connection.post("start", [("cancelFlags", flags)]);
        Ok(connection)
    }

    pub fn send(&self, id: RequestId, request: &[u8], attachment: Option<Blob>) {
        let bytes = Uint8Array::from(request);
        let transfer = Array::of1(&bytes.buffer());
        let fields =
            [("id", id.into()), ("bytes", bytes.into()), ("attachment", attachment.into())];
        let message = message("request", fields);
        self.worker.post_message_with_transfer(&message, &transfer).expect("arrays can be posted");
    }

    pub fn cancel(&self, id: RequestId) {
        if let Some(flags) = &self.cancel_flags {
            let _ = Atomics::store(flags, id as u32 % CANCEL_FLAG_COUNT, id);
        }
        self.post("cancel", [("id", id.into())]);
    }

    fn post<const COUNT: usize>(&self, kind: &str, fields: [(&str, JsValue); COUNT]) {
        self.worker.post_message(&message(kind, fields)).expect("numbers and arrays can be posted");
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.is_open.set(false);
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

fn message<const COUNT: usize>(kind: &str, fields: [(&str, JsValue); COUNT]) -> Object {
    let message = Object::new();
    for (name, value) in fields.into_iter().chain([("kind", kind.into())]) {
        Reflect::set(&message, &name.into(), &value).expect("a new object takes any field");
    }
    message
}

fn read(message: &FromWorker) -> Message {
    match message.kind().as_str() {
        "ready" => Message::Ready,
        "started" => Message::Started(message.id()),
        "progress" => Message::Progress(message.id(), message.bytes()),
        "reply" => Message::Reply {
            id: message.id(),
            bytes: message.bytes(),
            is_partial: message.is_partial(),
            attachment: message.attachment(),
        },
        _ => Message::Failed(message.reason()),
    }
}

/// A script that could not be fetched gives a bare event.
fn describe_error(event: &JsValue) -> String {
    match event.dyn_ref::<ErrorEvent>() {
        Some(error) => format!("The engine stopped unexpectedly: {}", error.message()),
        None => "The engine could not be downloaded. Check your connection.".to_owned(),
    }
}

#[wasm_bindgen]
extern "C" {
    /// See `assets/scripts/shared/life.ts`.
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, on_granted: JsValue);

    type FromWorker;

    #[wasm_bindgen(method, getter)]
    fn kind(this: &FromWorker) -> String;
    #[wasm_bindgen(method, getter)]
    fn id(this: &FromWorker) -> RequestId;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &FromWorker) -> Vec<u8>;
    #[wasm_bindgen(method, getter = isPartial)]
    fn is_partial(this: &FromWorker) -> bool;
    #[wasm_bindgen(method, getter)]
    fn attachment(this: &FromWorker) -> Option<Blob>;
    #[wasm_bindgen(method, getter = lifeLock)]
    fn life_lock(this: &FromWorker) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn reason(this: &FromWorker) -> String;
}
