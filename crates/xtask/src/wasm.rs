//! What every wasm module goes through: making it small, and binding it to JavaScript.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::tools::Tools;

/// All that rustc may emit, and no more, so that wasm-opt brings in nothing newer.
const FEATURES: [&str; 8] = [
    "bulk-memory",
    "multivalue",
    "mutable-globals",
    "nontrapping-float-to-int",
    "reference-types",
    "sign-ext",
    "simd",
    "threads",
];

/// Makes `cargo` build the standard library too, which a stable toolchain does only when told so.
pub fn with_own_standard_library(cargo: &mut Command) -> &mut Command {
    cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_abort")
}

/// For a build that has its own standard library. A panic then traps without a message, and all
/// the code that would word one goes. The library's sorts give up some speed for much less code.
pub fn compact(cargo: &mut Command) -> &mut Command {
    cargo.args(["-Zpanic-immediate-abort", "--config=profile.release.panic='immediate-abort'"]);
    cargo.arg("-Zbuild-std-features=optimize_for_size")
}

/// The command that writes the module and its JavaScript bindings into `output`.
pub fn bind(tools: &Tools, wasm: &str, output: &str) -> Result<Command> {
    let mut bindgen = tools.bindgen()?;
    bindgen.args([wasm, "--target", "web", "--no-typescript", "--out-dir", output]);
    Ok(bindgen)
}

/// `level` is wasm-opt's, such as `-Os`.
pub fn shrink(tools: &Tools, wasm: &Path, level: &str) -> Result<()> {
    let mut optimiser = tools.command("wasm-opt");
    optimiser.args(FEATURES.map(|feature| format!("--enable-{feature}")));
    // Copies of a generic function compress well only when they lie side by side.
    optimiser.args([level, "--reorder-functions-by-name"]);
    optimiser.args([
        "--one-caller-inline-max-function-size=20",
        "--strip-debug",
        "--strip-producers",
    ]);
    optimiser.arg(wasm).arg("-o").arg(wasm).run()
}
