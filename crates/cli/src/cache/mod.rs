//! `spanlab cache`

mod options;
mod report;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use formats::lackey;
use models::cache::{Catalogue, Hierarchy, Simulator};
use protocol::cache::{CacheReport, CacheSetup, Source};
use protocol::{Ending, Failure, Schedule, SourceFile};

use crate::session::Session;
use crate::watch::stop_as_fault;
use crate::{Findings, annotate};
pub use options::CacheOptions;

pub fn cache(options: &CacheOptions) -> Result<Findings> {
    let hierarchy = options.hierarchy();
    hierarchy.check(options.workers)?;
    let paths = &options.analysis.program.files;
    let path = &paths[0];
    let (report, files) = match open_trace(path)? {
        Some(trace) => {
            let name = path.display();
            ensure!(paths.len() == 1, "{name} is a trace, so give no other file");
            ensure!(options.workers == 1, "{name} is a trace, which has no workers; leave out -P");
            let report = of_trace(trace, hierarchy);
            (report.with_context(|| format!("cannot read the trace {name}"))?, Vec::new())
        }
        None => of_program(options, hierarchy)?,
    };
    let mut has_problems = false;
    if let Ending::Fault { message, place } = &report.ending {
        eprint!("{}", annotate::to_stderr().fault(&files, message, *place));
        has_problems = true;
    }
    let write = if options.analysis.json { report::json } else { report::text };
    Ok(Findings { text: write(&report, &files), has_problems })
}

/// `None` for a program: a file that is named as C, or else has a brace near its start.
fn open_trace(path: &Path) -> Result<Option<impl BufRead>> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "c" || extension == "h" {
        return Ok(None);
    }
    let cannot_read = || format!("cannot read {}", path.display());
    let file = File::open(path).with_context(cannot_read)?;
    let mut text = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(file));
    let mut start = Vec::new();
    text.by_ref().take(1 << 16).read_to_end(&mut start).with_context(cannot_read)?;
    let is_program = extension != "trace" && start.contains(&b'{');
    Ok((!is_program).then(|| Cursor::new(start).chain(text)))
}

/// A trace is read as it is simulated, so it may be of any length.
fn of_trace(mut trace: impl BufRead, hierarchy: Hierarchy) -> Result<CacheReport> {
    let mut simulator = Simulator::new(&hierarchy, 1)?;
    let mut reader = lackey::Reader::new(hierarchy.levels[0].line);
    let mut take = |access| simulator.access(access);
    while let piece @ [_, ..] = trace.fill_buf()? {
        let length = piece.len();
        reader.read(piece, &mut take)?;
        trace.consume(length);
    }
    let catalogue = reader.finish(&mut take)?;
    Ok(CacheReport::new(hierarchy, &simulator, catalogue))
}

fn of_program(
    options: &CacheOptions,
    hierarchy: Hierarchy,
) -> Result<(CacheReport, Vec<SourceFile>)> {
    let CacheOptions { workers, seed, ref analysis, .. } = *options;
    let time_limit = analysis.time_limit;
    let mut session = Session::for_analysis(analysis, None)?;
    let program = session.program.clone();
    let files = program.files.clone();
    let schedule = Schedule { seed, ..Schedule::new(workers) };
    let setup = CacheSetup { source: Source::Program(program), hierarchy, schedule };
    let simulated = session
        .analyse("Simulating", time_limit, |driver, watch| driver.cache_report(&setup, watch));
    let report = match simulated {
        Err(Failure::Stopped) => {
            let unused = Simulator::new(&setup.hierarchy, workers)?;
            let empty = CacheReport::new(setup.hierarchy, &unused, Catalogue::default());
            CacheReport { ending: stop_as_fault(Ending::Stopped, time_limit), ..empty }
        }
        other => other?,
    };
    Ok((report, files))
}
