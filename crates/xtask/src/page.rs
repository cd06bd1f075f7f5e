//! Builds the page: `index.html` and the `app` crate.

use anyhow::Result;

use crate::options::Options;
use crate::process::Run;
use crate::stamp;
use crate::toolchain::TARGET;
use crate::tools::Tools;

/// Returns the folder that holds the result.
pub fn build(tools: &Tools, options: &Options) -> Result<String> {
    let (folder, release) =
        if options.dev { ("debug", None) } else { ("release", Some("--release")) };
    // Trunk would do this too, but then binds and optimises again even when nothing has changed.
    tools.command("cargo").args(["build", "-p", "app", "--target", TARGET]).args(release).run()?;

    let output = format!("target/bound/page-{folder}");
    let wasm = format!("target/{TARGET}/{folder}/app.wasm");
    stamp::when_changed(&output, &[&wasm, "index.html", "Trunk.toml"], || {
        std::fs::create_dir_all(&output)?;
        tools.command("cargo").arg("fetch").run()?;
        let mut trunk = tools.command("trunk");
        trunk.args(["build", "--offline", "--skip-version-check", "--dist", &output]).args(release);
        // Trunk cannot read the usual NO_COLOR=1.
        trunk.env_remove("NO_COLOR").run()
    })?;
    Ok(output)
}
