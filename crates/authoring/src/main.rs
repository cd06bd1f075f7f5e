//! Checks chapters for their authors, and writes them out for the site.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use authoring::{Driver, Library, Mistake, Rendered, new_driver, publish, transcript};

const USAGE: &str = "\
Usage: cargo xtask lessons -- [CHAPTER] [OPTIONS]

Checks every chapter, or checks one and prints it as text.

  --only ID     Just this figure or exercise
  --show N      Print N variants of each exercise (default: 2); with 0, print only mistakes
  --seeds N     Try each exercise on N seeds (default: 24)
  --out FOLDER  Write the files that the page fetches";

struct Options {
    chapter: Option<String>,
    only: Option<String>,
    show: u64,
    seeds: u64,
    out: Option<PathBuf>,
}

fn main() -> ExitCode {
    let outcome = parse(std::env::args().skip(1)).and_then(|options| run(&options));
    outcome
        .inspect_err(|message| eprintln!("{message}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(options: &Options) -> Result<(), String> {
    let library = Library::open(Path::new("lessons")).map_err(|mistakes| report(&mistakes))?;
    let mut ids: Vec<_> = library.chapter_ids().collect();
    if let Some(wanted) = &options.chapter {
        let wanted = wanted.trim_start_matches(|it: char| it.is_ascii_digit() || it == '-');
        if !ids.contains(&wanted) {
            return Err(format!("error: there is no chapter `{wanted}`, only {}", ids.join(", ")));
        }
        ids = vec![wanted];
    }
    let (mut driver, mut chapters, mut mistakes) = (new_driver(), Vec::new(), Vec::new());
    for id in ids {
        match check(&library, id, options, &mut driver) {
            Ok(rendered) => chapters.push(rendered),
            Err(found) => mistakes.extend(found),
        }
    }
    match &options.out {
        _ if !mistakes.is_empty() => Err(report(&mistakes)),
        Some(out) => publish(&library, &chapters, out).map_err(|error| format!("error: {error}")),
        None => Ok(()),
    }
}

fn check(
    library: &Library,
    id: &str,
    options: &Options,
    driver: &mut Driver,
) -> Result<Rendered, Vec<Mistake>> {
    let (rendered, only) = (library.render(id, driver)?, options.only.as_deref());
    if options.chapter.is_some() && options.show > 0 {
        println!("{}\n", transcript::of_chapter(&rendered.chapter, options.show, only, driver));
    }
    rendered.verify(options.seeds, only, driver)?;
    // An author can look at a draft on the site.
    if options.out.is_none() && only.is_none() {
        rendered.verify_complete()?;
        let chapter = &rendered.chapter;
        let (figures, exercises) = (chapter.figures().count(), chapter.exercises().count());
        println!("{id}: {figures} figures and {exercises} exercises, with no mistakes");
    }
    Ok(rendered)
}

fn report(mistakes: &[Mistake]) -> String {
    mistakes.iter().map(|mistake| format!("error: {mistake}")).collect::<Vec<_>>().join("\n")
}

fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options, String> {
    let mut options = Options { chapter: None, only: None, show: 2, seeds: 24, out: None };
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(USAGE);
        match argument.as_str() {
            "--only" => options.only = Some(value()?),
            "--show" => options.show = value()?.parse().map_err(|_| USAGE)?,
            "--seeds" => options.seeds = value()?.parse().map_err(|_| USAGE)?,
            "--out" => options.out = Some(value()?.into()),
            _ if argument.starts_with('-') => return Err(USAGE.to_owned()),
            _ => options.chapter = Some(argument),
        }
    }
    Ok(options)
}
