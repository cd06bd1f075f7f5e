//! What a shared link holds, and its text. `docs/formats.md` describes the format.
//!
//! A link holds the whole program and not an example's name, so it outlives changes to the
//! example. The types here may change freely. Those in `version1` are the format, and may not.

mod packing;
pub mod topic;
mod version1;

use std::fmt;

use models::layout::FoldId;
use protocol::Setup;

/// The most that a link may unpack to.
pub const MOST_BYTES: usize = 4 << 20;

/// Chromium opens no address of more than 2 MiB. This leaves room for the site's part of it.
pub const MOST_CHARACTERS: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// One, or two to compare.
    pub sides: Vec<Side>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub setup: Setup,
    /// The example that the program began as. It gives only a title.
    pub example: Option<String>,
    pub timed_arguments: String,
    pub slow_motion: bool,
    /// Indexes the program's files.
    pub open_file: usize,
    /// The name of the open tab. A reader ignores one that it does not know.
    pub chart: Option<String>,
    /// Likewise the tool that covers the run, if one does.
    pub tool: Option<String>,
    pub opened_folds: Vec<FoldId>,
    /// Where the player waits. With `None` it plays.
    pub step: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    CutOff,
    Damaged,
    /// It has this version of the format.
    Newer(u32),
    TooLarge,
    TooLong,
    /// It arrived whole, but what it says cannot be so.
    Invalid(String),
}

impl Link {
    /// Letters, digits, `.`, `-` and `_`, which need no escaping in an address or in HTML.
    pub fn encode(&self) -> Result<String, LinkError> {
        packing::pack(&version1::write(self))
    }

    pub fn decode(text: &str) -> Result<Link, LinkError> {
        version1::read(&packing::unpack(text)?).map_err(LinkError::Invalid)
    }
}

impl Side {
    pub fn new(setup: Setup) -> Side {
        Side {
            setup,
            example: None,
            timed_arguments: String::new(),
            slow_motion: true,
            open_file: 0,
            chart: None,
            tool: None,
            opened_folds: Vec::new(),
            step: None,
        }
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            LinkError::CutOff => out.write_str(
                "The end of the link is missing. Mail and chat programs sometimes cut long links: \
                 copy the whole of it, or ask for it again.",
            ),
            LinkError::Damaged => out.write_str(
                "The link is damaged: some of its characters have changed. Copy it again, or ask \
                 for a new one.",
            ),
            LinkError::Newer(version) => write!(
                out,
                "The link is from a newer Spanlab: its format is version {version}, and this site \
                 reads version {}. Reload the page, or open the link on the site that made it.",
                packing::VERSION
            ),
            LinkError::TooLarge => write!(
                out,
                "A link holds at most {} MiB of program and input, and this is more.",
                MOST_BYTES >> 20
            ),
            LinkError::TooLong => out.write_str(
                "The link would have more than two million characters, and browsers would not \
                 open it.",
            ),
            LinkError::Invalid(reason) => write!(out, "The link cannot be used: {reason}."),
        }
    }
}

impl std::error::Error for LinkError {}
