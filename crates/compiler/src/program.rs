//! From source files to one linked module.

use rustc_hash::FxHashSet;

use crate::front;
use crate::ir::{Module, Terminator};
use crate::link::link;
use crate::preprocess::{Preprocessed, Sources, preprocess};
use crate::sliders;
use crate::source::{Diagnostic, FileId, Severity, SourceFile, Span};

/// The macro that follows the Grain slider.
pub const GRAIN_MACRO: &str = "GRAIN";

/// A program that compiled, ready for [`crate::back::emit`].
#[derive(Clone, Debug)]
pub struct Program {
    pub module: Module,
    pub warnings: Vec<Diagnostic>,
    /// It has a `cilk_for` without a pragma, or it uses [`GRAIN_MACRO`].
    pub uses_grain: bool,
}

/// Compiles and links every file that is neither a header nor included by another.
///
/// Each of `defines` is a macro's name and value, and overrides the files' own `#define` of it.
/// The span of every diagnostic lies in one of `files`.
pub fn compile(
    files: &[SourceFile],
    defines: &[(String, String)],
) -> Result<Program, Vec<Diagnostic>> {
    let (sliders, mut diagnostics) = sliders::scan(files);
    let sources = Sources::new(files, defines, &sliders).map_err(|error| vec![error])?;
    let included = sources.included_files();
    let mut units = Vec::new();
    let mut uses_grain_macro = false;
    let mut memory_limit = None;
    for (index, file) in files.iter().enumerate() {
        let id = FileId(index as u16);
        match file.name.rsplit_once('.').map(|(_, extension)| extension) {
            _ if included.contains(&id) => {}
            Some("h" | "inc" | "def") => {}
            Some("cpp" | "cc" | "cxx" | "hpp") => diagnostics.push(cpp_file(file, id)),
            _ => {
                let preprocessed = preprocess(&sources, index);
                uses_grain_macro |= preprocessed.uses_grain_macro;
                memory_limit = memory_limit.max(preprocessed.memory_limit);
                let includes = preprocessed.library_includes.clone();
                let (module, found) = translate(preprocessed);
                units.extend(module);
                diagnostics.extend(found.into_iter().map(|it| placed(it, &includes, id)));
            }
        }
    }
    // A header's problems are found once for each file that includes it.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|it| seen.insert((it.span.file, it.span.start, it.message.clone())));
    if has_errors(&diagnostics) {
        return Err(diagnostics);
    }
    match link(units) {
        Ok(module) => {
            let module = Module { memory_limit, ..module };
            let uses_grain = uses_grain_macro || has_loop_without_pragma(&module);
            Ok(Program { module, warnings: diagnostics, uses_grain })
        }
        Err(errors) => Err(errors
            .into_iter()
            .map(|it| placed(it, &[], FileId(0)))
            .chain(diagnostics)
            .collect()),
    }
}

/// The module is `None` exactly when some diagnostic is an error.
pub(crate) fn translate(preprocessed: Preprocessed) -> (Option<Module>, Vec<Diagnostic>) {
    let mut diagnostics = preprocessed.diagnostics;
    if has_errors(&diagnostics) {
        return (None, diagnostics);
    }
    let (module, found) = front::translate(&preprocessed.tokens);
    diagnostics.extend(found);
    (module, diagnostics)
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

/// Makes sure that the diagnostic points into the user's files. One that arose in a built-in header
/// moves to the `#include`.
fn placed(mut diagnostic: Diagnostic, includes: &[Span], file: FileId) -> Diagnostic {
    let span = diagnostic.span;
    if span.file == FileId::LIBRARY {
        let include = includes.iter().find(|it| (it.line, it.start) == (span.line, span.start));
        if include.is_some() {
            diagnostic.message.insert_str(0, "in this header: ");
        }
        diagnostic.span = include.copied().unwrap_or(Span::start_of(file));
    }
    diagnostic.span.end = diagnostic.span.end.max(diagnostic.span.start);
    diagnostic
}

fn cpp_file(file: &SourceFile, id: FileId) -> Diagnostic {
    Diagnostic::error(Span::start_of(id), format!("`{}` is C++, which is not supported", file.name))
        .with_help("Spanlab compiles C: write it in C, in a file whose name ends in `.c`")
}

fn has_loop_without_pragma(module: &Module) -> bool {
    let mut blocks = module.functions.iter().flat_map(|function| &function.blocks);
    blocks.any(|block| matches!(block.terminator, Terminator::ParallelFor { grain: None, .. }))
}
