//! A [`Machine`] on the wasmi interpreter, which is quick to build and quick to start.

use compiler::abi::Image;
use wasmi::{Caller, Config, Engine, Linker, MemoryType, Module, Store, TrapCode, Val};

use crate::memory::{Memory, OutOfBounds};
use crate::{Host, Machine, Observer, Outcome, PAGE_SIZE, Trap};

#[derive(Clone, Copy, Debug, Default)]
pub struct Interpreter;

impl Machine for Interpreter {
    fn run(&mut self, image: &Image, host: &Host, observer: &mut dyn Observer) -> Outcome {
        self.run_within(None, image, host, observer)
    }
}

impl Interpreter {
    /// A run that takes more than so many steps ends in a fault.
    pub fn run_within(
        self,
        steps: Option<u64>,
        image: &Image,
        host: &Host,
        observer: &mut dyn Observer,
    ) -> Outcome {
        let mut config = Config::default();
        config.consume_fuel(steps.is_some());
        config.set_max_recursion_depth(DEEPEST_CALLS).set_max_stack_height(VALUE_STACK_BYTES);
        let mut store = Store::new(&Engine::new(&config), Some(Embedder { host, observer }));
        if let Some(steps) = steps {
            store.set_fuel(steps).expect("the engine counts fuel");
        }
        let pages = MemoryType::new(host.layout().heap_start / PAGE_SIZE, None);
        let memory = match wasmi::Memory::new(&mut store, pages) {
            Ok(memory) => memory,
            Err(error) => return Outcome::Fault(trap_of(&error).into()),
        };
        let start = match host.prepare(&mut StoreMemory { memory, store: &mut store }) {
            Ok(start) => start,
            Err(fault) => return Outcome::Fault(fault),
        };
        let result = instantiate(&mut store, image, memory).and_then(|instance| {
            start.run(image.flavour, |name, arguments| call(&mut store, instance, name, arguments))
        });
        host.finish(result.map_err(|error| trap_of(&error)))
    }
}

/// About what a native 8 MiB stack holds of small frames.
const DEEPEST_CALLS: usize = 200_000;
const VALUE_STACK_BYTES: usize = 128 * 1024 * 1024;

struct Embedder<'run> {
    host: &'run Host,
    observer: &'run mut dyn Observer,
}

/// Empty only while a service borrows the embedder beside the store.
type State<'run> = Option<Embedder<'run>>;

struct StoreMemory<Context> {
    memory: wasmi::Memory,
    store: Context,
}

fn instantiate(
    store: &mut Store<State>,
    image: &Image,
    memory: wasmi::Memory,
) -> Result<wasmi::Instance, wasmi::Error> {
    let module = Module::new(store.engine(), &image.wasm)?;
    let call = move |mut caller: Caller<State>, service: i32, a: i64, b: i64, c: i64, d: i64| {
        let embedder = caller.data_mut().take().expect("services do not nest");
        let mut memory = StoreMemory { memory, store: &mut caller };
        let answer = embedder.host.call(&mut memory, embedder.observer, service, [a, b, c, d]);
        *caller.data_mut() = Some(embedder);
        answer
    };
    let mut linker = Linker::new(store.engine());
    linker.define("env", "memory", memory)?;
    linker.func_wrap("env", "call", call)?;
    linker.func_wrap("env", "math", crate::math)?;
    linker.instantiate_and_start(store, &module)
}

fn call(
    store: &mut Store<State>,
    instance: wasmi::Instance,
    name: &str,
    arguments: &[u32],
) -> Result<i32, wasmi::Error> {
    let function = instance.get_func(&*store, name).expect("the compiler exports it");
    let arguments: Vec<Val> = arguments.iter().map(|&it| Val::I32(it as i32)).collect();
    let mut results = vec![Val::I32(0); function.ty(&*store).results().len()];
    function.call(store, &arguments, &mut results)?;
    Ok(results.first().and_then(Val::i32).unwrap_or(0))
}

fn trap_of(error: &wasmi::Error) -> Trap {
    match error.as_trap_code() {
        Some(TrapCode::StackOverflow) => Trap::CallStackExhausted,
        Some(TrapCode::MemoryOutOfBounds) => Trap::OutOfBounds,
        Some(TrapCode::IntegerDivisionByZero) => Trap::DivisionByZero,
        Some(TrapCode::IntegerOverflow) => Trap::DivisionOverflow,
        Some(TrapCode::UnreachableCodeReached) => Trap::Unreachable,
        Some(
            TrapCode::TableOutOfBounds | TrapCode::IndirectCallToNull | TrapCode::BadSignature,
        ) => Trap::BadFunctionPointer,
        _ => Trap::Other(error.to_string()),
    }
}

impl<Context: wasmi::AsContextMut> Memory for StoreMemory<Context> {
    fn size(&self) -> u64 {
        self.memory.data_size(&self.store) as u64
    }

    fn read(&self, address: u32, into: &mut [u8]) -> Result<(), OutOfBounds> {
        self.memory.read(&self.store, address as usize, into).map_err(|_| OutOfBounds)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), OutOfBounds> {
        self.memory.write(&mut self.store, address as usize, bytes).map_err(|_| OutOfBounds)
    }

    fn grow(&mut self, pages: u32) -> bool {
        self.memory.grow(&mut self.store, pages.into()).is_ok()
    }
}
