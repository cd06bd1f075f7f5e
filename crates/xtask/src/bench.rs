//! Has browsers measure the site.

use anyhow::Result;

use crate::options::Options;
use crate::process::Run;
use crate::server::Server;
use crate::tools::Tools;
use crate::{browsers, site};

const DRIVER: &str = "target/bench-driver.mjs";

pub fn run(tools: &Tools, options: &Options) -> Result<()> {
    site::prepare(tools, options)?;
    tools
        .npm_program("esbuild")
        .args(["bench/driver/main.ts", "--bundle", "--platform=node", "--format=esm"])
        .args(["--packages=external", "--log-level=warning", &format!("--outfile={DRIVER}")])
        .run()?;
    let mut driver = tools.command("node");
    browsers::provide_chromium(tools, &mut driver)?;
    browsers::provide_firefox(&mut driver);
    driver
        .env("SPANLAB_URL", Server::in_background(site::FOLDER)?)
        .arg(DRIVER)
        .args(&options.rest)
        .run()
}
