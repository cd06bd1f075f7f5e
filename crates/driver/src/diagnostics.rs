//! Puts the compiler's messages into an editor's terms.

use compiler::source::{self, SourceFile};
use protocol::{Diagnostic, Severity};

/// More than anyone reads, and each costs a pass over its file.
const MOST_SHOWN: usize = 100;

pub fn for_editor(diagnostics: &[source::Diagnostic], files: &[SourceFile]) -> Vec<Diagnostic> {
    let mut shown: Vec<_> = diagnostics.iter().collect();
    shown.sort_by_key(|diagnostic| diagnostic.severity != source::Severity::Error);
    shown.into_iter().take(MOST_SHOWN).map(|diagnostic| convert(diagnostic, files)).collect()
}

fn convert(diagnostic: &source::Diagnostic, files: &[SourceFile]) -> Diagnostic {
    let span = diagnostic.span;
    // A message about a built-in header goes at the start of the first file.
    let (file, text) = match files.get(usize::from(span.file.0)) {
        Some(file) => (span.file.0.into(), file.text.as_str()),
        None => (0, ""),
    };
    let before = &text[..text.floor_char_boundary(span.start as usize)];
    let through = &text[..text.floor_char_boundary(span.end.max(span.start) as usize)];
    let line_so_far = before.rsplit('\n').next().unwrap_or("");
    Diagnostic {
        severity: match diagnostic.severity {
            source::Severity::Error => Severity::Error,
            source::Severity::Warning => Severity::Warning,
        },
        message: diagnostic.message.clone(),
        help: diagnostic.help.clone(),
        file,
        line: before.matches('\n').count() as u32 + 1,
        column: line_so_far.chars().count() as u32 + 1,
        from: before.encode_utf16().count() as u32,
        to: through.encode_utf16().count() as u32,
    }
}
