//! Puts the page, engine, scripts and styles together as a static site.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Result, ensure};

use crate::options::Options;
use crate::process::Run;
use crate::tools::Tools;
use crate::{engine, files, lessons, page, stamp};

pub const FOLDER: &str = "target/site";
const STAGED_ASSETS: &str = "target/assets";
/// How `index.html` names the folder of assets.
const UNVERSIONED_ASSETS: &str = "assets-VERSION";

pub fn build(tools: &Tools, options: &Options) -> Result<()> {
    // Each module ends in a long step on one core, so the page is built beside the rest.
    let (page, lessons, engine, rayon) = thread::scope(|scope| {
        let page = scope.spawn(|| page::build(tools, options));
        let lessons = lessons::build(tools)?;
        let engine = engine::build(tools, "runtime-wasm", options)?;
        let rayon = engine::build(tools, "rayon-kernels", options)?;
        let page = page.join().expect("building the page does not panic")?;
        anyhow::Ok((page, lessons, engine, rayon))
    })?;

    files::clear_folder(STAGED_ASSETS)?;
    files::copy_folder(page, STAGED_ASSETS)?;
    files::copy_folder(engine, STAGED_ASSETS)?;
    files::copy_folder(lessons, STAGED_ASSETS)?;
    files::copy_folder("assets/icons", format!("{STAGED_ASSETS}/icons"))?;
    files::copy_folder(rayon, format!("{STAGED_ASSETS}/rayon"))?;
    for sources in ["c", "src"] {
        files::copy_folder(
            format!("bench/kernels/{sources}"),
            format!("{STAGED_ASSETS}/rayon/{sources}"),
        )?;
    }
    bundle(tools, &entry_points()?, STAGED_ASSETS, options)?;
    if !options.dev {
        let fonts = format!("{STAGED_ASSETS}/fonts");
        tools.command("node").args(["assets/styles/trim-fonts.js", &fonts]).run()?;
    }
    list_files()?;

    // One address for all assets, so that a cache can never mix two releases.
    let assets = format!("assets-{}", stamp::hash(&[STAGED_ASSETS])?);
    files::clear_folder(FOLDER)?;
    fs::rename(STAGED_ASSETS, Path::new(FOLDER).join(&assets))?;
    let index = fs::read_to_string("index.html")?.replace(UNVERSIONED_ASSETS, &assets);
    fs::write(Path::new(FOLDER).join("index.html"), index)?;
    bundle_service_worker(tools)
}

/// The page caches these for use offline.
fn list_files() -> Result<()> {
    let mut names = Vec::new();
    for file in files::list(Path::new(STAGED_ASSETS))? {
        let name = file.strip_prefix(STAGED_ASSETS)?.to_string_lossy().replace('\\', "/");
        names.push(format!("\"{name}\""));
    }
    Ok(fs::write(format!("{STAGED_ASSETS}/files.json"), format!("[{}]", names.join(",")))?)
}

/// It lies beside the page, because it can serve only what is below it.
fn bundle_service_worker(tools: &Tools) -> Result<()> {
    let mut esbuild = tools.npm_program("esbuild");
    esbuild.args(["assets/service-worker/service-worker.ts", "--bundle", "--minify"]);
    esbuild.args(["--target=es2022", "--log-level=warning", &format!("--outdir={FOLDER}")]).run()
}

/// Builds the site, or with `--no-build` checks that it is there.
pub fn prepare(tools: &Tools, options: &Options) -> Result<()> {
    if options.build { build(tools, options) } else { require_built() }
}

pub fn require_built() -> Result<()> {
    let is_built = Path::new(FOLDER).join("index.html").exists();
    ensure!(is_built, "the site has not been built: run `cargo xtask build` first");
    Ok(())
}

/// Bundles each entry into a file of its own name in `output`. Wasm bindings stay imports.
fn bundle(
    tools: &Tools,
    entries: &[impl AsRef<OsStr>],
    output: &str,
    options: &Options,
) -> Result<()> {
    tools
        .npm_program("esbuild")
        .args(entries)
        .args(["--bundle", "--format=esm", "--target=es2022", "--log-level=warning"])
        .args(["--entry-names=[name]", "--asset-names=fonts/[name]", "--loader:.woff2=file"])
        .args(["--loader:.svg=dataurl"])
        .args(["--alias:app=./app.js", "--external:*/app.js"])
        .arg("--alias:runtime-wasm=./runtime_wasm.js")
        .args(["--external:*/runtime_wasm.js", "--external:*/rayon_kernels.js"])
        .arg(if options.dev { "--sourcemap" } else { "--minify" })
        .arg(format!("--outdir={output}"))
        .run()
}

/// The stylesheet, and each script that is not in a sub-folder.
fn entry_points() -> Result<Vec<PathBuf>> {
    let scripts = Path::new("assets/scripts");
    let mut entries = files::list(scripts)?;
    entries.retain(|path| {
        let name = path.to_string_lossy();
        path.parent() == Some(scripts) && name.ends_with(".ts") && !name.ends_with(".d.ts")
    });
    entries.push("assets/styles/main.css".into());
    Ok(entries)
}
