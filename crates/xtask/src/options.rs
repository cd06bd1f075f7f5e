//! The command line.

use anyhow::{Context, Result, bail};

pub const USAGE: &str = "\
Usage: cargo xtask TASK [OPTIONS]

Tasks, each of which first installs what it lacks:
  serve    Build the site and serve it on 127.0.0.1
  build    Build the site into target/site
  test     Check format, lints and types, then run the native and browser tests
  lessons  Check the course's chapters; `-- CHAPTER` checks one and prints it
  dist     Write the static site to dist/, and an archive of it
  bench    Print the benchmark's tables and write target/bench.json

Options:
  --port N        The port to serve on; 0 picks a free one (default: 8080, or else a free one)
  --dev           Build quickly, with little optimisation
  --keep-engine   Reuse the engine as last built, even if its source has changed
  --no-build      Use the site as last built
  -- ARGUMENTS    For bench: --browser NAME, --only PART, --samples N";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Help,
    Build,
    Serve,
    Test,
    Lessons,
    Dist,
    Bench,
}

#[derive(Debug, PartialEq)]
pub struct Options {
    pub task: Task,
    pub port: Option<u16>,
    pub dev: bool,
    pub keep_engine: bool,
    pub build: bool,
    /// What followed `--`.
    pub rest: Vec<String>,
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options> {
        let task = match arguments.next().as_deref() {
            None | Some("help" | "--help" | "-h") => Task::Help,
            Some("build") => Task::Build,
            Some("serve") => Task::Serve,
            Some("test") => Task::Test,
            Some("lessons") => Task::Lessons,
            Some("dist") => Task::Dist,
            Some("bench") => Task::Bench,
            Some(other) => bail!("there is no task `{other}`\n\n{USAGE}"),
        };
        let mut options =
            Options { task, port: None, dev: false, keep_engine: false, build: true, rest: vec![] };
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--port" => {
                    let port = arguments.next().and_then(|text| text.parse().ok());
                    options.port = Some(port.context("--port needs a number from 0 to 65535")?);
                }
                "--dev" => options.dev = true,
                "--keep-engine" => options.keep_engine = true,
                "--no-build" => options.build = false,
                "--help" | "-h" => options.task = Task::Help,
                "--" => options.rest.extend(arguments.by_ref()),
                other => bail!("there is no option `{other}`\n\n{USAGE}"),
            }
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Options> {
        Options::parse(line.split_whitespace().map(String::from))
    }

    #[test]
    fn reads_a_task_and_its_options() {
        let options = parse("serve --dev --port 9000 -- --port").unwrap();
        assert_eq!((options.task, options.port, options.dev), (Task::Serve, Some(9000), true));
        assert_eq!(options.rest, ["--port"]);
    }

    #[test]
    fn names_what_it_cannot_read() {
        for (line, cause) in
            [("srve", "`srve`"), ("serve --fast", "`--fast`"), ("serve --port 70000", "--port")]
        {
            assert!(parse(line).unwrap_err().to_string().contains(cause), "{line}");
        }
    }
}
