//! A running program's output: raw bytes, buffered, and in order across both streams.

use std::io::{self, BufWriter, Stdout, Write};
use std::process;
use std::sync::{LazyLock, Mutex, MutexGuard};

use host::Stream;

static STDOUT: LazyLock<Mutex<BufWriter<Stdout>>> =
    LazyLock::new(|| Mutex::new(BufWriter::new(io::stdout())));

/// What a shell reports for a program that wrote to a closed pipe.
const BROKEN_PIPE: i32 = 141;

pub fn write(stream: Stream, bytes: &[u8]) {
    end_if_closed(match stream {
        Stream::Stdout => stdout().write_all(bytes),
        Stream::Stderr => stdout().flush().and_then(|()| io::stderr().write_all(bytes)),
    });
}

pub fn flush() {
    end_if_closed(stdout().flush());
}

/// Ends the process from any thread, after the output so far.
pub fn exit_with(message: &str, status: u8) -> ! {
    let mut stdout = stdout();
    let _ = stdout.flush();
    eprint!("{message}");
    process::exit(status.into())
}

fn stdout() -> MutexGuard<'static, BufWriter<Stdout>> {
    STDOUT.lock().expect("a panic ends the process")
}

fn end_if_closed(result: io::Result<()>) {
    match result {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(BROKEN_PIPE),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
            process::exit(crate::UNUSABLE_INPUT.into())
        }
    }
}
