//! A [`Machine`] that has wasmtime compile a program to machine code.

use std::sync::LazyLock;
use std::{panic, thread};

use compiler::abi::Image;
use host::{Host, Machine, Memory, Observer, OutOfBounds, Outcome, PAGE_SIZE, Trap};
use wasmtime::{
    AsContextMut, Caller, Config, Engine, Instance, Linker, MemoryType, Module, Store, Val,
};

/// It must be used within [`with_room_for_calls`].
pub struct Native;

/// Compiled code makes its calls on the stack of the thread that runs it.
pub fn with_room_for_calls<Answer: Send>(work: impl FnOnce() -> Answer + Send) -> Answer {
    thread::scope(|scope| {
        let roomy = thread::Builder::new().stack_size(CALL_STACK_BYTES + OWN_STACK_BYTES);
        let worker = roomy.spawn_scoped(scope, work).expect("there is room for one thread");
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

impl Machine for Native {
    fn run(&mut self, image: &Image, host: &Host, observer: &mut dyn Observer) -> Outcome {
        let mut embedder = Embedder { host, observer };
        let mut store = Store::new(&ENGINE, EmbedderAddress((&raw mut embedder).cast()));
        let pages = MemoryType::new(host.layout().heap_start / PAGE_SIZE, None);
        let memory = match wasmtime::Memory::new(&mut store, pages) {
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

const CALL_STACK_BYTES: usize = 32 << 20;
/// For the compiler, and for the services that the deepest call asks for.
const OWN_STACK_BYTES: usize = 8 << 20;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut config = Config::new();
    // Wasmtime wants the second to be no smaller, though nothing here is asynchronous.
    config.max_wasm_stack(CALL_STACK_BYTES).async_stack_size(CALL_STACK_BYTES);
    // A fault finds its line through the host, so nothing reads these.
    config.wasm_backtrace_max_frames(None).generate_address_map(false);
    // A multiply-add is then fused on every processor, as it is in the interpreter.
    config.relaxed_simd_deterministic(true);
    Engine::new(&config).expect("Cranelift supports this processor, or it would not have built")
});

struct Embedder<'run> {
    host: &'run Host,
    observer: &'run mut dyn Observer,
}

/// A store cannot hold a borrow, so it holds the address of the run's [`Embedder`].
struct EmbedderAddress(*mut ());

struct StoreMemory<Context> {
    memory: wasmtime::Memory,
    store: Context,
}

fn instantiate(
    store: &mut Store<EmbedderAddress>,
    image: &Image,
    memory: wasmtime::Memory,
) -> wasmtime::Result<Instance> {
    let module = Module::from_binary(&ENGINE, &image.wasm)?;
    let serve =
        move |caller: Caller<EmbedderAddress>, service: i32, a: i64, b: i64, c: i64, d: i64| {
            // SAFETY: `run` leaves the embedder alive and untouched for as long as the store lives, and
            // no service calls back into the program.
            let Embedder { host, observer } = unsafe { &mut *caller.data().0.cast::<Embedder>() };
            host.call(&mut StoreMemory { memory, store: caller }, *observer, service, [a, b, c, d])
        };
    let mut linker = Linker::new(&ENGINE);
    linker.define(&*store, "env", "memory", memory)?;
    linker.func_wrap("env", "call", serve)?;
    linker.func_wrap("env", "math", host::math)?;
    linker.instantiate(store, &module)
}

fn call(
    store: &mut Store<EmbedderAddress>,
    instance: Instance,
    name: &str,
    arguments: &[u32],
) -> wasmtime::Result<i32> {
    let function = instance.get_func(&mut *store, name).expect("the compiler exports it");
    let arguments: Vec<Val> = arguments.iter().map(|&it| Val::I32(it as i32)).collect();
    let mut results = vec![Val::I32(0); function.ty(&*store).results().len()];
    function.call(store, &arguments, &mut results)?;
    Ok(results.first().and_then(Val::i32).unwrap_or(0))
}

fn trap_of(error: &wasmtime::Error) -> Trap {
    use wasmtime::Trap as Code;
    match error.downcast_ref::<Code>() {
        Some(Code::StackOverflow) => Trap::CallStackExhausted,
        Some(Code::MemoryOutOfBounds) => Trap::OutOfBounds,
        Some(Code::IntegerDivisionByZero) => Trap::DivisionByZero,
        Some(Code::IntegerOverflow) => Trap::DivisionOverflow,
        Some(Code::UnreachableCodeReached) => Trap::Unreachable,
        Some(Code::TableOutOfBounds | Code::IndirectCallToNull | Code::BadSignature) => {
            Trap::BadFunctionPointer
        }
        _ => Trap::Other(format!("{error:#}")),
    }
}

impl<Context: AsContextMut> Memory for StoreMemory<Context> {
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
