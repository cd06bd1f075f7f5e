//! A program that has been read and compiled, with a driver to study it.

use anyhow::{Result, bail};
use driver::{Driver, Headless};
use host::Interpreter;
use protocol::{Program, Severity};

use crate::options::ProgramOptions;
use crate::outside::System;
use crate::{annotate, sources};

pub struct Session {
    pub driver: Driver<Interpreter>,
    pub program: Program,
}

/// For each `cilk_for` that has no pragma.
#[derive(Clone, Copy, Default)]
pub struct Grains {
    /// It also sets the macro `GRAIN`.
    pub asked: Option<u64>,
    /// Without either, the grain is the one that the page would use.
    pub otherwise: Option<u64>,
}

impl Session {
    /// Prints the compiler's messages, and fails if any is an error.
    pub fn open(options: &ProgramOptions, grains: Grains, system: System) -> Result<Session> {
        let program = Program {
            files: sources::read(&options.files, &options.include_folders)?,
            arguments: options.arguments.clone(),
            grain: grains.asked,
            ..Program::default()
        };
        let headless = Headless {
            defines: options.defines.clone(),
            loop_grain: grains.asked.or(grains.otherwise),
            settings: Box::new(move || system.settings()),
        };
        let mut driver = Driver::headless(Interpreter, headless);

        let diagnostics = driver.diagnostics(&program);
        for diagnostic in &diagnostics {
            if diagnostic.severity == Severity::Error || !options.hides_warnings {
                eprintln!("{}", annotate::to_stderr().diagnostic(&program.files, diagnostic));
            }
        }
        if let Some(first) = diagnostics.iter().find(|it| it.severity == Severity::Error) {
            let file = &program.files[first.file as usize].name;
            bail!("the program does not compile: {file}:{}: {}", first.line, first.message);
        }
        Ok(Session { driver, program })
    }
}
