//! Skips a step whose inputs are as they were when it last succeeded.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;

use crate::files;

/// Runs `step`, which must create the folder `output`, unless that was made from the same inputs.
pub fn when_changed(
    output: &str,
    inputs: &[&str],
    step: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let stamp = Path::new("target/stamps").join(output.replace('/', "-"));
    let current = hash(inputs)?;
    if Path::new(output).exists() && fs::read_to_string(&stamp).is_ok_and(|last| last == current) {
        return Ok(());
    }
    // An interrupted step must not pass for the finished one before it.
    fs::create_dir_all("target/stamps")?;
    fs::write(&stamp, "")?;
    step()?;
    Ok(fs::write(stamp, current)?)
}

/// A short digest of the names and contents of all files at or under `paths`.
pub fn hash(paths: &[&str]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        for file in files::list(Path::new(path))? {
            file.hash(&mut hasher);
            hasher.write(&fs::read(file)?);
        }
    }
    Ok(format!("{:016x}", hasher.finish()))
}
