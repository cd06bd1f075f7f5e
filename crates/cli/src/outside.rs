//! What a program can reach of the real machine: standard input, and some files.

use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::path::{Component, Path};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use host::{Outside, Settings};

use crate::options::ProgramOptions;
use crate::{UNUSABLE_INPUT, annotate, console};

/// Every run of the program gets a clone, and sees the same standard input.
#[derive(Clone)]
pub struct System {
    program_name: String,
    arguments: Vec<String>,
    memory_limit: Option<u32>,
    /// How long to wait for a line of input.
    patience: Duration,
    stdin: Arc<Mutex<Stdin>>,
}

#[derive(Default)]
struct Stdin {
    read: Vec<u8>,
    has_ended: bool,
}

/// For standard input, and for each file. Both are kept in memory.
const INPUT_LIMIT: u64 = 256 * 1024 * 1024;

impl System {
    pub fn new(options: &ProgramOptions, patience: Duration) -> System {
        let stem = options.files[0].file_stem().unwrap_or_default();
        System {
            program_name: format!("./{}", stem.display()),
            arguments: options.arguments.clone(),
            memory_limit: options.memory.map(|mebibytes| mebibytes << 20),
            patience,
            stdin: Arc::default(),
        }
    }

    pub fn settings(&self) -> Settings {
        Settings {
            program_name: self.program_name.clone(),
            arguments: self.arguments.clone(),
            memory_limit: self.memory_limit,
            outside: Some(Box::new(self.clone())),
            ..Settings::default()
        }
    }

    /// A student's program must not wander over a grader's disk.
    pub fn may_open(&self, name: &str) -> bool {
        let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        Path::new(name).components().all(goes_down) || self.arguments.iter().any(|it| it == name)
    }
}

impl Outside for System {
    fn read_stdin(&mut self, position: usize) -> Vec<u8> {
        let mut stdin = self.stdin.lock().expect("a panic ends the process");
        if position == stdin.read.len() && !stdin.has_ended {
            // A prompt must show before its answer is awaited.
            console::flush();
            let lines = next_lines(self.patience);
            stdin.has_ended = lines.is_empty();
            stdin.read.extend(lines);
            check_size(stdin.read.len(), "standard input");
        }
        stdin.read[position..].to_vec()
    }

    fn read_file(&mut self, name: &str) -> Option<Vec<u8>> {
        // Opening a pipe or a device could wait for ever.
        if !self.may_open(name) || !fs::metadata(name).ok()?.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(name).ok()?.take(INPUT_LIMIT + 1).read_to_end(&mut bytes).ok()?;
        check_size(bytes.len(), name);
        Some(bytes)
    }
}

/// Whatever has arrived, up to the end of a line. A read cannot time out, so a thread does it.
fn next_lines(patience: Duration) -> Vec<u8> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        let mut lines = stdin.fill_buf().map(<[u8]>::to_vec).unwrap_or_default();
        stdin.consume(lines.len());
        if lines.last().is_some_and(|&last| last != b'\n') {
            let _ = stdin.take(INPUT_LIMIT).read_until(b'\n', &mut lines);
        }
        sender.send(lines)
    });
    receiver.recv_timeout(patience).unwrap_or_default()
}

/// Input that was cut short would give a wrong answer that looks right.
fn check_size(size: usize, name: &str) {
    if size as u64 > INPUT_LIMIT {
        let message = format!("{name} exceeds the limit of {} MiB", INPUT_LIMIT >> 20);
        console::exit_with(&annotate::error(&message), UNUSABLE_INPUT);
    }
}
