//! A program that has been read and compiled, with a driver to study it.

use std::time::Duration;

use anyhow::{Result, bail};
use compiler::abi::{Flavour, Image};
use driver::{Driver, Headless};
use protocol::{Program, Severity};

use crate::machine::Tiered;
use crate::options::{AnalysisOptions, ProgramOptions};
use crate::outside::System;
use crate::watch::Watch;
use crate::{annotate, sources};

pub struct Session {
    pub program: Program,
    driver: Driver<Tiered>,
    machine: Tiered,
}

/// For each `cilk_for` that has no pragma.
#[derive(Clone, Copy, Default)]
struct Grains {
    /// It also sets the macro `GRAIN`.
    asked: Option<u64>,
    /// Without either, the grain is the one that the page would use.
    otherwise: Option<u64>,
}

impl Session {
    pub fn for_run(options: &ProgramOptions, system: System) -> Result<Session> {
        Session::open(options, Grains::default(), system)
    }

    pub fn for_analysis(options: &AnalysisOptions, default_grain: Option<u64>) -> Result<Session> {
        let grains = Grains { asked: options.grain, otherwise: default_grain };
        Session::open(&options.program, grains, System::new(&options.program, options.time_limit))
    }

    pub fn image(&mut self, flavour: Flavour) -> Result<Image> {
        Ok(self.driver.image(&self.program, flavour)?)
    }

    /// Has the driver run the program, under a time limit. An analysed run changes nothing outside
    /// it, and is given the same input each time, so one that the interpreter gave up can restart.
    pub fn analyse<Answer>(
        &mut self,
        activity: &'static str,
        limit: Duration,
        ask: impl Fn(&mut Driver<Tiered>, &mut Watch) -> Answer,
    ) -> Answer {
        let mut watch = Watch::start(activity, limit, self.machine.clone());
        let answer = ask(&mut self.driver, &mut watch);
        if self.machine.wants_another_try() {
            drop(answer);
            return ask(&mut self.driver, &mut watch);
        }
        answer
    }

    /// Prints the compiler's messages, and fails if any is an error.
    fn open(options: &ProgramOptions, grains: Grains, system: System) -> Result<Session> {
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
        let machine = Tiered::default();
        let mut driver = Driver::headless(machine.clone(), headless);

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
        Ok(Session { program, driver, machine })
    }
}
