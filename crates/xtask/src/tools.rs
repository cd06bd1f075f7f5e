//! Installs the programs that the tasks need, and starts them.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process::{self, Run};
use crate::{files, stamp, toolchain};

const SPLITTER_VERSION: &str = "0.2.4";
const OLDEST_NODE: u32 = 20;

pub struct Tools {
    /// The PATH of every child. conda-forge's rustc finds its own linker through it.
    path: Vec<PathBuf>,
    /// The page and the engine are built at once, and both want wasm-bindgen.
    installing: Mutex<()>,
}

impl Tools {
    pub fn install() -> Result<Tools> {
        check_node()?;
        let toolchain = toolchain::install()?;
        let path = [vec![toolchain], process::user_path()].concat();
        let mut tools = Tools { path, installing: Mutex::default() };
        stamp::when_changed("node_modules", &["package-lock.json"], || {
            tools.command("npm").args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"]).run()
        })?;
        // Last, so that npm's slower wasm-opt is used only where there is no native one.
        tools.path.push(std::path::absolute("node_modules/.bin")?);
        Ok(tools)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.find(program).unwrap_or(program.into()));
        command.env("PATH", env::join_paths(&self.path).unwrap_or_default());
        // The toolchain that built xtask leaves these behind, and the build expects `target/`.
        for name in ["CARGO", "RUSTC", "RUSTDOC", "RUSTUP_TOOLCHAIN", "CARGO_TARGET_DIR"] {
            command.env_remove(name);
        }
        command
    }

    /// A program from one of the npm packages.
    pub fn npm_program(&self, program: &str) -> Command {
        let mut command = self.command("npm");
        command.args(["exec", "--no", "--", program]);
        command
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        process::find_in(&self.path, &[program])
    }

    pub fn bindgen(&self) -> Result<Command> {
        let version = locked_version(&fs::read_to_string("Cargo.lock")?, "wasm-bindgen")?;
        self.crate_program("wasm-bindgen-cli", &version, "wasm-bindgen", "")
    }

    pub fn splitter(&self) -> Result<Command> {
        let (package, program) = ("wasm_split_cli_support", "wasm-split-cli");
        self.crate_program(package, SPLITTER_VERSION, program, "build-binary")
    }

    /// Installs it at its first use, so that other work can go on meanwhile.
    fn crate_program(
        &self,
        package: &str,
        version: &str,
        program: &str,
        features: &str,
    ) -> Result<Command> {
        let _turn = self.installing.lock();
        let root = files::cache()?.join(format!("{program}-{version}"));
        if process::find_in(&[root.join("bin")], &[program]).is_none() {
            eprintln!("Installing {program} {version} into {}", root.display());
            self.command("cargo")
                .args(["install", package, "--version", version, "--bin", program])
                // An optimised build would take minutes longer than it could ever save.
                .args(["--features", features, "--locked", "--debug"])
                .args(["--config=profile.dev.debug=false", "--root"])
                .arg(&root)
                .run()?;
        }
        Ok(Command::new(root.join("bin").join(program)))
    }
}

fn check_node() -> Result<()> {
    let advice = format!("Spanlab needs Node {OLDEST_NODE} or later (https://nodejs.org)");
    let version = Command::new("node").arg("--version").read().context(advice.clone())?;
    let major = version.trim_start_matches('v').split('.').next().and_then(|n| n.parse().ok());
    ensure!(major >= Some(OLDEST_NODE), "{advice}, and this is {version}");
    Ok(())
}

fn locked_version(lock_file: &str, package: &str) -> Result<String> {
    let name = format!("name = \"{package}\"");
    let line = lock_file.lines().skip_while(|line| *line != name).nth(1);
    let version = line.and_then(|line| line.split('"').nth(1));
    Ok(version.with_context(|| format!("Cargo.lock does not name {package}"))?.to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_locked_version_of_exactly_that_package() {
        let lock_file =
            "name = \"a-b\"\nversion = \"1.0.0\"\n\nname = \"a\"\nversion = \"0.2.7\"\n";
        assert_eq!(super::locked_version(lock_file, "a").unwrap(), "0.2.7");
        assert!(super::locked_version(lock_file, "b").is_err());
    }
}
