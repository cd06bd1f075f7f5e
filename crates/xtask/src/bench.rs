//! Builds the benchmark's page beside the site, and has browsers measure both.

use std::fs;

use anyhow::Result;

use crate::options::Options;
use crate::process::Run;
use crate::server::Server;
use crate::tools::Tools;
use crate::{browsers, engine, files, site};

/// A copy of the site, so that the Rayon kernels are never published with it.
const FOLDER: &str = "target/bench-site";
const DRIVER: &str = "target/bench-driver.mjs";

pub fn run(tools: &Tools, options: &Options) -> Result<()> {
    site::prepare(tools, options)?;
    let kernels = engine::build(tools, "rayon-kernels", options)?;
    let page = format!("{FOLDER}/bench");
    files::clear_folder(FOLDER)?;
    files::copy_folder(site::FOLDER, FOLDER)?;
    files::copy_folder(kernels, &page)?;
    files::copy_folder("bench/kernels/c", format!("{page}/kernels"))?;
    fs::copy("bench/tab/index.html", format!("{page}/index.html"))?;
    site::bundle(tools, &["bench/tab/main.ts", "bench/tab/rayon-worker.ts"], &page, options)?;

    tools
        .npm_program("esbuild")
        .args(["bench/driver/main.ts", "--bundle", "--platform=node", "--format=esm"])
        .args(["--packages=external", "--log-level=warning", &format!("--outfile={DRIVER}")])
        .run()?;
    let mut driver = tools.command("node");
    browsers::provide_chromium(tools, &mut driver)?;
    browsers::provide_firefox(&mut driver);
    driver.env("SPANLAB_URL", Server::in_background(FOLDER)?).arg(DRIVER).args(&options.rest).run()
}
