//! A program's own memory, seen from the engine's.

use host::{Memory, OutOfBounds, PAGE_SIZE};
use js_sys::{Atomics, Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;

#[derive(Clone)]
pub struct GuestMemory(WebAssembly::Memory);

impl GuestMemory {
    /// An unshared memory of no pages, which can grow.
    pub fn empty() -> Result<GuestMemory, JsValue> {
        let descriptor = Object::new();
        Reflect::set(&descriptor, &"initial".into(), &0.into())?;
        Ok(GuestMemory(WebAssembly::Memory::new(&descriptor)?))
    }

    /// A shared memory. Its size is fixed, since browsers have bugs in growing one.
    pub fn shared(size: u32) -> Result<GuestMemory, JsValue> {
        let (descriptor, pages) = (Object::new(), (size / PAGE_SIZE).into());
        Reflect::set(&descriptor, &"initial".into(), &pages)?;
        Reflect::set(&descriptor, &"maximum".into(), &pages)?;
        Reflect::set(&descriptor, &"shared".into(), &true.into())?;
        Ok(GuestMemory(WebAssembly::Memory::new(&descriptor)?))
    }

    pub fn as_import(&self) -> &JsValue {
        &self.0
    }

    pub fn zero_up_to(&mut self, end: u32) {
        self.bytes().fill(0, 0, end);
    }

    /// Sets a byte that a running program polls.
    pub fn raise_flag(&mut self, address: u32) {
        // It throws only for an address outside the memory, where nobody polls.
        let _ = Atomics::store(&self.bytes(), address, 1);
    }

    /// Growing detaches the buffer, so no view is kept.
    fn bytes(&self) -> Uint8Array {
        Uint8Array::new(&self.0.buffer())
    }

    fn range(&self, address: u32, length: usize) -> Result<Uint8Array, OutOfBounds> {
        let bytes = self.bytes();
        let end = u32::try_from(length).ok().and_then(|length| address.checked_add(length));
        let end = end.filter(|&end| end <= bytes.length()).ok_or(OutOfBounds)?;
        Ok(bytes.subarray(address, end))
    }
}

impl From<WebAssembly::Memory> for GuestMemory {
    fn from(memory: WebAssembly::Memory) -> GuestMemory {
        GuestMemory(memory)
    }
}

impl Memory for GuestMemory {
    fn size(&self) -> u64 {
        self.bytes().length().into()
    }

    fn read(&self, address: u32, into: &mut [u8]) -> Result<(), OutOfBounds> {
        self.range(address, into.len()).map(|range| range.copy_to(into))
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), OutOfBounds> {
        self.range(address, bytes.len()).map(|range| range.copy_from(bytes))
    }

    fn grow(&mut self, pages: u32) -> bool {
        self.0.unchecked_ref::<Growable>().grow(pages).is_ok()
    }
}

#[wasm_bindgen]
extern "C" {
    /// js-sys's own `grow` lets a refusal fly through Rust's frames as an exception.
    type Growable;

    #[wasm_bindgen(method, catch)]
    fn grow(this: &Growable, pages: u32) -> Result<u32, JsValue>;
}
