//! What happens to a wasm module after cargo.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::options::Options;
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

/// The command that writes the module and its JavaScript bindings into `output`.
pub fn bind(tools: &Tools, wasm: &str, output: &str, options: &Options) -> Command {
    let mut bindgen = tools.command("wasm-bindgen");
    bindgen.args([wasm, "--target", "web", "--no-typescript", "--out-dir", output]);
    if !options.dev {
        bindgen.args(["--remove-name-section", "--remove-producers-section"]);
    }
    bindgen
}

pub fn shrink(tools: &Tools, wasm: &Path) -> Result<()> {
    let mut optimiser = tools.command("wasm-opt");
    optimiser.args(FEATURES.map(|feature| format!("--enable-{feature}")));
    optimiser.args(["-Os", "--strip-debug"]).arg(wasm).arg("-o").arg(wasm).run()
}
