//! Runs the `spanlab` binary as a grader's script would.

mod cache;
mod check;
mod engines;
mod fit;
mod run;
mod samples;
mod schedule;
mod sources;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::Value;

const FIB: &str = "#include <cilk/cilkscale.h>
#include <stdio.h>
#define N 4
int fib(int n) {
  if (n < 2) return n;
  int x = cilk_spawn fib(n - 1);
  int y = fib(n - 2);
  cilk_sync;
  return x + y;
}
int main(void) {
  wsp_t start = wsp_getworkspan();
  int result = fib(N);
  wsp_dump(wsp_sub(wsp_getworkspan(), start), \"=1+1\");
  printf(\"%d\\n\", result);
}
";
const ENDLESS: &str = "#include <stdio.h>\nint main(void) { puts(\"begun\"); for (;;); }";

/// An empty folder of the running test's own, in which commands run.
struct Folder(PathBuf);

#[derive(Debug)]
struct Finished {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Folder {
    fn with(name: &str, contents: impl AsRef<[u8]>) -> Folder {
        let test = thread::current().name().unwrap().replace("::", "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        let _ = fs::remove_dir_all(&path);
        Folder(path).and(name, contents)
    }

    fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spanlab"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard input stays open, so a command that read it needlessly would never end.
    fn spanlab(&self, line: &str) -> Finished {
        let mut child = self.command(line).spawn().unwrap();
        let _open = child.stdin.take();
        child.wait_with_output().unwrap().into()
    }

    fn spanlab_with_input(&self, line: &str, input: &str) -> Finished {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl Finished {
    fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    fn assert_prints(&self, status: i32, stdout: &str) {
        assert_eq!((self.status, self.text()), (status, stdout), "{}", self.stderr);
    }

    #[track_caller]
    fn assert_says(&self, status: i32, part: &str) {
        assert!(self.status == status && self.stderr.contains(part), "{self:?}");
    }
}

impl From<std::process::Output> for Finished {
    fn from(output: std::process::Output) -> Finished {
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Finished { status: output.status.code().expect(&stderr), stdout: output.stdout, stderr }
    }
}
