//! An instance of a program on the calling worker.
//!
//! It imports the engine's raw exports, so its calls go from wasm to wasm with no JavaScript between.

use js_sys::{Array, Function, Object, Reflect, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};

use super::GuestMemory;

pub struct Instance {
    exports: Object,
}

impl Instance {
    /// `functions` pairs each import, other than `math`, with the engine's export that answers it.
    pub fn new(
        module: &WebAssembly::Module,
        memory: &GuestMemory,
        functions: &[(&str, &str)],
    ) -> Result<Instance, JsValue> {
        let (engine, env, imports) = (wasm_bindgen::exports(), Object::new(), Object::new());
        Reflect::set(&env, &"memory".into(), memory.as_import())?;
        for &(import, export) in functions.iter().chain(&[("math", "guest_math")]) {
            Reflect::set(&env, &import.into(), &Reflect::get(&engine, &export.into())?)?;
        }
        Reflect::set(&imports, &"env".into(), &env)?;
        Ok(Instance { exports: WebAssembly::Instance::new(module, &imports)?.exports() })
    }

    /// The answer is 0 for an export that has none. A trap comes back as the error.
    pub fn call(&self, export: &str, arguments: &[u32]) -> Result<i32, JsValue> {
        let function: Function = Reflect::get(&self.exports, &export.into())?.unchecked_into();
        let arguments: Array = arguments.iter().copied().map(JsValue::from).collect();
        Ok(function.apply(&JsValue::UNDEFINED, &arguments)?.as_f64().unwrap_or_default() as i32)
    }
}

#[unsafe(no_mangle)]
extern "C" fn guest_math(function: i32, x: f64, y: f64) -> f64 {
    host::math(function, x, y)
}
