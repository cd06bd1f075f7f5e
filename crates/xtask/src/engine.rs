//! Builds the wasm modules that run in workers, over shared memory.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::options::Options;
use crate::process::Run;
use crate::toolchain::TARGET;
use crate::tools::Tools;
use crate::{files, stamp, wasm};

/// Browsers reserve all of a shared memory's maximum at once, and phones refuse much more.
const MEMORY_LIMIT: u32 = 1 << 30;
/// Large, and quick enough when optimised for size. The rest of the engine is optimised for speed.
const COMPACT_PACKAGES: [&str; 8] =
    ["compiler", "driver", "formats", "lessons", "protocol", "csv", "serde_json", "wasm-encoder"];
/// Link-time optimisation and the third level would both inline more than the download can bear.
/// Rayon's kernels keep them.
const LESS_INLINING: [&str; 2] =
    ["--config=profile.engine.lto=false", "--config=profile.engine.opt-level=2"];
const THREAD_EXPORTS: [&str; 4] = ["__wasm_init_tls", "__tls_size", "__tls_align", "__tls_base"];

/// Builds `package`, and returns the folder that holds its wasm and JavaScript bindings.
pub fn build(tools: &Tools, package: &str, options: &Options) -> Result<String> {
    let profile = if options.dev { "engine-dev" } else { "engine" };
    let output = format!("target/bound/{package}-{profile}");
    if options.keep_engine && Path::new(&output).exists() {
        return Ok(output);
    }
    let mut build = cargo(tools, "build");
    if !options.dev {
        wasm::compact(&mut build);
    }
    if !options.dev && package == "runtime-wasm" {
        let compact = |name| format!("--config=profile.engine.package.{name}.opt-level='s'");
        build.args(COMPACT_PACKAGES.map(compact)).args(LESS_INLINING);
    }
    build.args(["--package", package, "--profile", profile]).run()?;
    let module = package.replace('-', "_");
    let wasm = format!("target/threads/{TARGET}/{profile}/{module}.wasm");
    stamp::when_changed(&output, &[&wasm], || {
        files::clear_folder(&output)?;
        wasm::bind(tools, &wasm, &output)?.run()?;
        if !options.dev {
            wasm::shrink(tools, &Path::new(&output).join(format!("{module}_bg.wasm")), "-O2")?;
        }
        update_rayon_helper(&output)
    })?;
    Ok(output)
}

/// A cargo command for threaded wasm, for which the standard library must be built again.
pub fn cargo(tools: &Tools, subcommand: &str) -> Command {
    let mut flags = vec![
        "-Ctarget-feature=+atomics,+bulk-memory,+simd128".to_owned(),
        "-Clink-arg=--shared-memory".to_owned(),
        "-Clink-arg=--import-memory".to_owned(),
        format!("-Clink-arg=--max-memory={MEMORY_LIMIT}"),
    ];
    flags.extend(THREAD_EXPORTS.map(|name| format!("-Clink-arg=--export={name}")));
    let mut command = tools.command("cargo");
    command.env("RUSTFLAGS", flags.join(" "));
    command.args([subcommand, "--target", TARGET, "--target-dir", "target/threads"]);
    wasm::with_own_standard_library(&mut command);
    command
}

/// wasm-bindgen-rayon 1.3 starts its workers with a call that wasm-bindgen has deprecated, and so
/// each of them would warn in the console.
fn update_rayon_helper(output: &str) -> Result<()> {
    const OLD: &str = "pkg.default(data.module, data.memory)";
    const NEW: &str = "pkg.default({ module_or_path: data.module, memory: data.memory })";
    for script in files::list(&Path::new(output).join("snippets"))? {
        fs::write(&script, fs::read_to_string(&script)?.replace(OLD, NEW))?;
    }
    Ok(())
}
