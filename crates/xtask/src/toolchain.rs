//! The pinned Rust toolchain, with wasm32 and the standard library's source.
//!
//! There is no `rust-toolchain.toml`: where rustup cannot fetch what that names, even `cargo xtask`
//! would not start.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::files;
use crate::process::{self, Run};

pub const TARGET: &str = "wasm32-unknown-unknown";
const VERSION: &str = "1.96";

/// Installs the toolchain if need be, and returns the folder of its programs.
pub fn install() -> Result<PathBuf> {
    let prefix = files::cache()?.join(format!("toolchain-{VERSION}"));
    if is_complete(&prefix) {
        return Ok(prefix.join("bin"));
    }
    let installed = from_rustup().or_else(|error| {
        eprintln!("rustup cannot supply Rust {VERSION} ({error:#}); trying conda-forge");
        from_conda_forge(prefix)
    });
    Ok(installed?.join("bin"))
}

fn from_rustup() -> Result<PathBuf> {
    let sysroot = || {
        Command::new("rustup")
            .args(["run", VERSION, "rustc", "--print", "sysroot"])
            .env("RUSTUP_AUTO_INSTALL", "0")
            .read()
            .map(PathBuf::from)
    };
    if let Some(prefix) = sysroot().ok().filter(|prefix| is_complete(prefix)) {
        return Ok(prefix);
    }
    eprintln!("Installing Rust {VERSION} with rustup");
    Command::new("rustup")
        .args(["toolchain", "install", VERSION, "--no-self-update", "--profile", "minimal"])
        .args(["--target", TARGET, "--component", "rust-src,clippy,rustfmt"])
        .run()?;
    sysroot()
}

fn from_conda_forge(prefix: PathBuf) -> Result<PathBuf> {
    let conda = process::find(&["micromamba", "mamba", "conda"]).with_context(|| {
        format!(
            "Spanlab needs Rust {VERSION} with the {TARGET} target. Install rustup \
             (https://rustup.rs) and let it reach the network, or put micromamba, mamba or conda \
             on PATH; then run this again"
        )
    })?;
    let packages =
        ["rust", "rust-src", &format!("rust-std-{TARGET}")].map(|name| format!("{name}={VERSION}"));
    Command::new(conda)
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"])
        .arg("--prefix")
        .arg(&prefix)
        .args(packages)
        .arg("binaryen")
        .run()?;
    Ok(prefix)
}

fn is_complete(prefix: &Path) -> bool {
    let has_program = |name| process::find_in(&[prefix.join("bin")], &[name]).is_some();
    let has_library = |name| prefix.join("lib/rustlib").join(name).is_dir();
    ["cargo", "cargo-clippy", "rustfmt"].into_iter().all(has_program)
        && [TARGET, "src"].into_iter().all(has_library)
}
