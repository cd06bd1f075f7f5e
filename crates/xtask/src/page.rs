//! Builds the page's wasm: the `app` crate, in parts that are fetched as they are needed.

use std::path::Path;

use anyhow::Result;

use crate::options::Options;
use crate::process::Run;
use crate::toolchain::TARGET;
use crate::tools::Tools;
use crate::{files, stamp, wasm};

/// Returns the folder that holds `app.js` and what it loads.
pub fn build(tools: &Tools, options: &Options) -> Result<String> {
    let profile = if options.dev { "debug" } else { "page" };
    let mut cargo = tools.command("cargo");
    cargo.args(["rustc", "-p", "app", "--target", TARGET]);
    if !options.dev {
        wasm::compact(wasm::with_own_standard_library(&mut cargo));
        // The splitter finds what each part needs by following relocations.
        cargo.args(["--profile=page", "--", "-Clink-arg=--emit-relocs"]);
    }
    cargo.run()?;

    let output = format!("target/bound/app-{profile}");
    let whole = format!("target/{TARGET}/{profile}/app.wasm");
    stamp::when_changed(&output, &[&whole], || {
        files::clear_folder(&output)?;
        match options.dev {
            true => wasm::bind(tools, &whole, &output)?.arg("--no-demangle").run(),
            false => split(tools, &whole, &output),
        }
    })?;
    Ok(output)
}

fn split(tools: &Tools, whole: &str, output: &str) -> Result<()> {
    tools.splitter()?.args([whole, output, "--out-name", "app"]).env("RUST_LOG", "warn").run()?;
    let main = format!("{output}/app.wasm");
    wasm::bind(tools, &main, output)?.args(["--keep-lld-exports", "--no-demangle"]).run()?;
    std::fs::remove_file(main)?;
    let parts = files::list(Path::new(output))?;
    let mut parts = parts.iter().filter(|path| path.extension().is_some_and(|it| it == "wasm"));
    parts.try_for_each(|part| wasm::shrink(tools, part, "-Os"))
}
