//! Each program in `tests/programs` must print what gcc's serial elision prints, and end with the
//! same status, in the instrumented, serial and guarded flavours.
//!
//! A program is a `.c` file, or a folder with a `main.c`. A line `// arguments: ...` gives its
//! arguments, and each line `// stdin: ...` a line of its input. `PROGRAM=part_of_a_path` runs
//! only some.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use compiler::abi::{Event, Flavour};
use compiler::source::SourceFile;
use host::{Observer, Outcome, Settings, Stream};

use crate::{build, file, run};

#[test]
fn every_program_agrees_with_gcc() {
    let filter = env::var("PROGRAM").unwrap_or_default();
    let mut paths = programs_in(&tests_folder().join("programs"));
    paths.retain(|path| {
        path.strip_prefix(tests_folder()).unwrap().to_string_lossy().contains(&filter)
    });
    assert!(!paths.is_empty());

    let queue = Mutex::new(paths.iter());
    let failed = Mutex::new(Vec::new());
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(path) = next() {
                    if std::panic::catch_unwind(|| Program::read(path).check()).is_err() {
                        failed.lock().unwrap().push(name_of(path));
                    }
                }
            });
        }
    });
    assert_eq!(failed.into_inner().unwrap(), [""; 0], "these programs failed");
}

pub struct Program {
    name: String,
    paths: Vec<PathBuf>,
    files: Vec<SourceFile>,
}

/// Halts a program that a compiler bug has made endless.
struct Budget {
    flushes_left: u32,
}

impl Observer for Budget {
    fn events(&mut self, _: &[Event]) {
        self.flushes_left = self.flushes_left.saturating_sub(1);
    }

    fn should_halt(&mut self) -> bool {
        self.flushes_left == 0
    }
}

impl Program {
    pub fn read(path: &Path) -> Program {
        let paths = if path.is_dir() { entries(path) } else { vec![path.to_owned()] };
        let read = |path: &PathBuf| file(name_of(path), &fs::read_to_string(path).unwrap());
        Program { name: name_of(path).to_owned(), files: paths.iter().map(read).collect(), paths }
    }

    pub fn check(&self) {
        let (expected, status) = self.run_with_gcc();
        for flavour in [Flavour::Instrumented, Flavour::Serial, Flavour::Guarded] {
            let (arguments, stdin) = (self.arguments(), self.stdin().into_bytes());
            let settings = Settings { arguments, stdin, ..Settings::default() };
            let image = build(&self.files, flavour);
            let (outcome, host) = run(&image, settings, &mut Budget { flushes_left: 100_000 });
            let actual = host.output().text_of(Stream::Stdout);
            let context = format!("{} ({flavour:?}, {outcome:?}); gcc is on the right", self.name);
            for (line, (actual, expected)) in (1..).zip(actual.lines().zip(expected.lines())) {
                assert_eq!(actual, expected, "output line {line} of {context}");
            }
            let is_same_status = matches!(outcome, Outcome::Exited(code) if code & 255 == status);
            assert!(is_same_status, "{context}: status {status}");
            assert_eq!(actual, expected, "{context}");
        }
    }

    fn run_with_gcc(&self) -> (String, i32) {
        let mut hasher = DefaultHasher::new();
        self.files.hash(&mut hasher);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{:x}", hasher.finish()));
        let executable = folder.join("program");
        if !executable.exists() {
            fs::create_dir_all(&folder).unwrap();
            let gcc = Command::new("gcc")
                .args(["-std=gnu11", "-w", "-fwrapv", "-fcommon", "-ffp-contract=off"])
                .args(["-include", "cilk/cilk.h", "-I"])
                .arg(tests_folder().join("elision"))
                .args(self.paths.iter().filter(|path| name_of(path).ends_with(".c")))
                .args(["-lm", "-lpthread", "-latomic", "-o"])
                .arg(&executable)
                .output()
                .expect("these tests need gcc");
            assert!(gcc.status.success(), "{}", String::from_utf8_lossy(&gcc.stderr));
        }
        fs::write(folder.join("stdin"), self.stdin()).unwrap();
        let stdin = fs::File::open(folder.join("stdin")).unwrap();
        let mut command = Command::new(executable);
        command.env("TZ", "UTC");
        let output =
            command.args(self.arguments()).current_dir(folder).stdin(stdin).output().unwrap();
        let status =
            output.status.code().unwrap_or_else(|| panic!("{} crashes under gcc", self.name));
        (String::from_utf8_lossy(&output.stdout).into_owned(), status)
    }

    fn arguments(&self) -> Vec<String> {
        self.comments("// arguments:").flat_map(str::split_whitespace).map(str::to_owned).collect()
    }

    fn stdin(&self) -> String {
        self.comments("// stdin: ").flat_map(|line| [line, "\n"]).collect()
    }

    fn comments(&self, prefix: &str) -> impl Iterator<Item = &str> {
        let lines = self.files.iter().flat_map(|file| file.text.lines());
        lines.filter_map(move |line| line.strip_prefix(prefix))
    }
}

fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

fn programs_in(path: &Path) -> Vec<PathBuf> {
    if path.is_file() || path.join("main.c").exists() {
        return vec![path.to_owned()];
    }
    entries(path).iter().flat_map(|entry| programs_in(entry)).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn name_of(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
