//! A machine profile as a file, to keep, to hand out or to edit by hand.

use models::machine::{Profile, VERSION};
use serde::{Deserialize, Serialize};

/// A measured profile takes about a hundredth of this.
pub const LARGEST_FILE_BYTES: usize = 1 << 20;
pub const TOO_LARGE: &str = "it is over 1 MiB, too large for a machine profile";

const FORMAT: &str = "spanlab-machine";
const NOT_A_PROFILE: &str = "it is not a Spanlab machine profile";

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    profile: Profile,
}

/// Read first, because a newer version may have changed everything else.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

pub fn write(profile: &Profile) -> String {
    let file = File { format: FORMAT.into(), version: VERSION.into(), profile: profile.clone() };
    serde_json::to_string_pretty(&file).expect("a profile is plain data") + "\n"
}

/// The error is a clause that can follow "because".
pub fn read(text: &str) -> Result<Profile, String> {
    if text.len() > LARGEST_FILE_BYTES {
        return Err(TOO_LARGE.into());
    }
    let text = text.trim_start_matches('\u{feff}');
    if !text.contains(&format!("\"{FORMAT}\"")) {
        return Err(NOT_A_PROFILE.into());
    }
    let damaged = |error: serde_json::Error| format!("it is damaged: {error}");
    let Heading { format, version } = serde_json::from_str(text).map_err(damaged)?;
    if format != FORMAT || version == 0 {
        return Err(NOT_A_PROFILE.into());
    }
    if version > VERSION.into() {
        return Err(format!(
            "it comes from a newer Spanlab (format {version}; this one reads format {VERSION})"
        ));
    }
    let File { profile, .. } = serde_json::from_str(text).map_err(damaged)?;
    profile.check().map(|()| profile)
}
