//! Finds the browsers that tests and benchmarks drive, and installs those that are missing.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{self, Run};
use crate::tools::Tools;

const CHROMIUM: Browser = Browser {
    variable: "SPANLAB_CHROMIUM",
    programs: &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    application: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    debian_package: "chromium",
};

const FIREFOX: Browser = Browser {
    variable: "SPANLAB_FIREFOX",
    programs: &["firefox", "firefox-esr"],
    application: "/Applications/Firefox.app/Contents/MacOS/firefox",
    debian_package: "firefox-esr",
};

/// Tells the scripts that `command` starts where Chromium is.
pub fn provide_chromium(tools: &Tools, command: &mut Command) -> Result<()> {
    let program = CHROMIUM.find_or_install().or_else(|_| playwright_chromium(tools));
    let advice = format!("install Chromium, or set {} to its program", CHROMIUM.variable);
    command.env(CHROMIUM.variable, program.context(advice)?);
    Ok(())
}

/// Likewise for Firefox, which is only measured, so its absence is no failure.
pub fn provide_firefox(command: &mut Command) {
    match FIREFOX.find_or_install() {
        Ok(program) => _ = command.env(FIREFOX.variable, program),
        Err(error) => eprintln!("Leaving Firefox out: {error:#}"),
    }
}

struct Browser {
    /// Overrides the search.
    variable: &'static str,
    programs: &'static [&'static str],
    /// Its usual place on macOS.
    application: &'static str,
    debian_package: &'static str,
}

impl Browser {
    fn find(&self) -> Option<PathBuf> {
        (env::var_os(self.variable).map(PathBuf::from))
            .or_else(|| process::find(self.programs))
            .or_else(|| Some(PathBuf::from(self.application)).filter(|path| path.exists()))
    }

    fn find_or_install(&self) -> Result<PathBuf> {
        if let Some(program) = self.find() {
            return Ok(program);
        }
        // This succeeds only as root, as in a CI container. xtask never asks for more rights.
        eprintln!("Installing the system's {} package", self.debian_package);
        Command::new("apt-get").args(["update", "--quiet"]).read()?;
        Command::new("apt-get")
            .args(["install", "--yes", "--quiet", "--no-install-recommends", self.debian_package])
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
        self.find().with_context(|| format!("{} is not on PATH", self.debian_package))
    }
}

fn playwright_chromium(tools: &Tools) -> Result<PathBuf> {
    tools.npm_program("playwright").args(["install", "--no-shell", "chromium"]).run()?;
    let script = "require('@playwright/test').chromium.executablePath()";
    Ok(tools.command("node").args(["--print", script]).read()?.into())
}
