//! The static site, ready to publish.

use anyhow::Result;

use crate::options::Options;
use crate::process::Run;
use crate::tools::Tools;
use crate::{files, site};

const FOLDER: &str = "dist";
const ARCHIVE: &str = concat!("target/spanlab-", env!("CARGO_PKG_VERSION"), ".tar.gz");

/// Each licence that must travel with the site, and its name there.
const LICENCES: [(&str, &str); 7] = [
    ("LICENSE-MIT", "spanlab-mit.txt"),
    ("LICENSE-APACHE", "spanlab-apache.txt"),
    ("node_modules/@codemirror/view/LICENSE", "codemirror.txt"),
    ("node_modules/@fontsource-variable/inter/LICENSE", "inter.txt"),
    ("node_modules/@fontsource-variable/jetbrains-mono/LICENSE", "jetbrains-mono.txt"),
    ("node_modules/@fontsource-variable/source-serif-4/LICENSE", "source-serif.txt"),
    ("node_modules/@fontsource/stix-two-math/LICENSE", "stix-two-math.txt"),
];

/// Netlify and Cloudflare Pages read this file, and so isolate the site.
const HOST_HEADERS: &str = "\
/*
  Cross-Origin-Opener-Policy: same-origin
  Cross-Origin-Embedder-Policy: require-corp
";

pub fn write(tools: &Tools, options: &Options) -> Result<()> {
    site::prepare(tools, options)?;
    files::clear_folder(FOLDER)?;
    files::copy_folder(site::FOLDER, FOLDER)?;
    std::fs::write(format!("{FOLDER}/_headers"), HOST_HEADERS)?;
    files::clear_folder(format!("{FOLDER}/licences"))?;
    for (source, name) in LICENCES {
        std::fs::copy(source, format!("{FOLDER}/licences/{name}"))?;
    }
    tools.command("tar").args(["-czf", ARCHIVE, "-C", FOLDER, "."]).run()?;
    println!("Wrote the site to {FOLDER}/ and {ARCHIVE}");
    Ok(())
}
