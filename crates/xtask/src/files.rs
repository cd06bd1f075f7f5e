//! Places on disk, and operations on whole folders.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

pub fn repository() -> PathBuf {
    // Cargo sets this at run time too, which stays right when a built checkout is moved.
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).join("../..")
}

/// Where installed tools live. All checkouts share it.
pub fn cache() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("SPANLAB_CACHE") {
        return Ok(std::path::absolute(chosen)?);
    }
    let home =
        env::home_dir().context("no home folder: set SPANLAB_CACHE to a folder for tools")?;
    Ok(home.join(".cache/spanlab"))
}

/// The files at or under `path`, in a fixed order.
pub fn list(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(path.exists().then(|| path.to_owned()).into_iter().collect());
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        found.extend(list(&entry?.path())?);
    }
    found.sort();
    Ok(found)
}

/// Copies the contents of `from` into `to`, beside what is there.
pub fn copy_folder(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    for file in list(from.as_ref())? {
        let copy = to.as_ref().join(file.strip_prefix(&from)?);
        fs::create_dir_all(copy.parent().unwrap_or(to.as_ref()))?;
        fs::copy(&file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
    }
    Ok(())
}

/// Leaves an empty folder at `path`.
pub fn clear_folder(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    if path.exists() {
        fs::remove_dir_all(path).with_context(|| format!("cannot clear {}", path.display()))?;
    }
    Ok(fs::create_dir_all(path)?)
}
