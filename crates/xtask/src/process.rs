//! Finds and runs other programs.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub trait Run {
    /// Runs to the end, and fails unless the program succeeds.
    fn run(&mut self) -> Result<()>;
    /// Likewise, and returns what it printed.
    fn read(&mut self) -> Result<String>;
    /// Shows what the program prints, and returns that too, with whether it succeeded.
    fn watch(&mut self) -> Result<(String, bool)>;
}

/// The first of `names` that is a program in one of `folders`.
pub fn find_in(folders: &[PathBuf], names: &[&str]) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    let file_names = names.iter().flat_map(|name| endings.iter().map(move |end| [*name, end]));
    file_names
        .flat_map(|parts| folders.iter().map(move |folder| folder.join(parts.concat())))
        .find(|path| path.is_file())
}

/// The first of `names` that is on the user's own PATH.
pub fn find(names: &[&str]) -> Option<PathBuf> {
    find_in(&user_path(), names)
}

pub fn user_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        ensure!(status.success(), "`{}` failed ({status})", describe(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| cannot_start(self))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{}` failed: {}", describe(self), complaint.trim());
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn watch(&mut self) -> Result<(String, bool)> {
        let mut child = self.stdout(Stdio::piped()).spawn().with_context(|| cannot_start(self))?;
        let mut printed = String::new();
        for line in BufReader::new(child.stdout.take().context("no output")?).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            println!("{line}");
            printed.extend([&line, "\n"]);
        }
        Ok((printed, child.wait()?.success()))
    }
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start `{}`", describe(command))
}

fn describe(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
