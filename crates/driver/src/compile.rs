//! From a request's files and sliders to WebAssembly.

use std::rc::Rc;

use compiler::abi::{Flavour, Image};
use compiler::back::{Options, emit};
use compiler::source::SourceFile;
use protocol::{Diagnostic, Failure, Program};

use crate::cache::{Key, key_of};
use crate::sliders::Values;
use crate::{Driver, diagnostics};

pub struct Compilation {
    /// `None` if there is an error, which is then the first diagnostic.
    program: Option<compiler::Program>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A compilation, with the values that it was made for.
pub struct Compiled {
    key: Key,
    pub values: Values,
    pub compilation: Rc<Compilation>,
}

impl<M> Driver<M> {
    pub(crate) fn compile(&mut self, program: &Program) -> Compiled {
        let convert = |file: &protocol::SourceFile| SourceFile {
            name: file.name.clone(),
            text: file.text.clone(),
        };
        let files: Vec<_> = program.files.iter().map(convert).collect();
        let mut values = Values::new(program, &files);
        let mut defines = values.defines();
        if let Some(headless) = &self.headless {
            defines.extend(headless.defines.iter().cloned());
            values.grain = headless.loop_grain.or(values.grain);
        }
        let key = key_of(&(&program.files, &defines));
        let compilation = self.compilations.get(key).unwrap_or_else(|| {
            self.compilations.insert(key, 0, Rc::new(Compilation::new(&files, &defines)))
        });
        Compiled { key, values, compilation }
    }
}

impl Compilation {
    fn new(files: &[SourceFile], defines: &[(String, String)]) -> Compilation {
        let result = compiler::compile(files, defines);
        let messages = match &result {
            Ok(program) => &program.warnings,
            Err(errors) => errors,
        };
        Compilation { diagnostics: diagnostics::for_editor(messages, files), program: result.ok() }
    }
}

impl Compiled {
    pub fn program(&self) -> Result<&compiler::Program, Failure> {
        self.compilation.program.as_ref().ok_or_else(|| {
            let first = self.compilation.diagnostics.first();
            let cause = first.map(|error| format!(": line {}, {}", error.line, error.message));
            Failure::Refused(format!("The program does not compile{}.", cause.unwrap_or_default()))
        })
    }

    pub fn uses_grain(&self) -> bool {
        self.compilation.program.as_ref().is_some_and(|program| program.uses_grain)
    }

    /// OpenCilk's default grain is the one thing by which a graph depends on P. Any other program
    /// is told that it has one worker, so that one run serves every P.
    pub fn workers_to_tell(&self, workers: u32) -> u32 {
        if self.uses_grain() && self.values.grain.is_none() { workers } else { 1 }
    }

    /// Names what [`Compiled::emit`] makes, in any one flavour.
    pub fn image_key(&self) -> Key {
        key_of(&(self.key, self.values.grain.filter(|_| self.uses_grain())))
    }

    pub fn emit(&self, flavour: Flavour) -> Result<Image, Failure> {
        Ok(emit(&self.program()?.module, self.options(flavour)))
    }

    pub fn options(&self, flavour: Flavour) -> Options {
        Options { grain: self.values.grain, ..Options::new(flavour) }
    }
}
