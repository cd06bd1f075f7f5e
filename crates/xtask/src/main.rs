//! Sets up, builds, serves, tests and measures Spanlab.

mod archive;
mod bench;
mod browsers;
mod engine;
mod files;
mod lessons;
mod options;
mod page;
mod process;
mod server;
mod site;
mod stamp;
mod test;
mod toolchain;
mod tools;
mod wasm;

use std::process::ExitCode;

use anyhow::Result;

use crate::options::{Options, Task};
use crate::server::Server;
use crate::tools::Tools;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let options = Options::parse(std::env::args().skip(1))?;
    std::env::set_current_dir(files::repository())?;
    match options.task {
        Task::Help => println!("{}", options::USAGE),
        Task::Build => site::build(&Tools::install()?, &options)?,
        Task::Serve => serve(&options)?,
        Task::Test => test::run(&Tools::install()?, &options)?,
        Task::Lessons => lessons::check(&Tools::install()?, &options.rest)?,
        Task::Dist => archive::write(&Tools::install()?, &options)?,
        Task::Bench => bench::run(&Tools::install()?, &options)?,
    }
    Ok(())
}

fn serve(options: &Options) -> Result<()> {
    // Binding first reports a busy port at once, and not after a long build.
    let server = Server::bind(options.port)?;
    if options.build {
        site::build(&Tools::install()?, options)?;
    }
    site::require_built()?;
    println!("Spanlab is at {}", server.address());
    server.run(site::FOLDER.into());
    Ok(())
}
