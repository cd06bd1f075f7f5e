//! The built-in headers, and libc. Each file of libc is compiled when a program first needs it, and
//! kept for the life of the thread.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::Module;
use crate::preprocess::preprocess_library;
use crate::program::translate;
use crate::services;
use crate::source::{Diagnostic, FileId, Severity, Span};

macro_rules! embed {
    ($folder:literal: $($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../libc/", $folder, "/", $name))),)*]
    };
}

const HEADERS: &[(&str, &str)] = embed! { "include":
    "alloca.h", "assert.h", "cilk/cilk.h", "cilk/cilk_api.h", "cilk/cilk_stub.h",
    "cilk/cilkscale.h", "ctimer.h",
    "ctype.h", "errno.h", "float.h", "getopt.h", "inttypes.h", "iso646.h", "limits.h",
    "malloc.h", "math.h", "memory.h", "pthread.h", "spanlab/getopt_short.h",
    "spanlab/internal.h", "spanlab/predefined.h", "spanlab/signed_types.h", "spanlab/types.h",
    "stdalign.h", "stdarg.h", "stdatomic.h", "stdbool.h", "stddef.h", "stdint.h", "stdio.h",
    "stdlib.h", "stdnoreturn.h", "string.h", "strings.h", "sys/param.h", "sys/time.h",
    "sys/types.h", "time.h", "unistd.h",
};

const UNITS: &[(&str, &str)] = embed! { "src":
    "calendar.c",
    "cilk.c", "ctype.c", "errno.c", "float.c", "formatted.c", "getopt.c", "heap_ranges.c",
    "malloc.c", "math.c", "mutex.c", "numbers.c", "overflow.c", "pedigree.c", "process.c",
    "random.c", "sort.c", "spin_lock.c", "stdio.c", "string.c", "support.c", "team.c",
    "time.c",
};

/// Programs often include these out of habit. One that really uses them is told which name is
/// missing, which says more than a missing header would.
const EMPTY_HEADERS: &[&str] = &[
    "fcntl.h",
    "features.h",
    "locale.h",
    "sched.h",
    "signal.h",
    "sys/mman.h",
    "sys/resource.h",
    "sys/stat.h",
    "sys/wait.h",
];

pub fn header(name: &str) -> Option<Cow<'static, str>> {
    if name == "spanlab/services.h" {
        return Some(services::header().into());
    }
    if EMPTY_HEADERS.contains(&name) {
        return Some("".into());
    }
    HEADERS.iter().find(|(known, _)| *known == name).map(|&(_, text)| text.into())
}

/// Compiles each only when the iterator reaches it.
pub fn units_that_may_define(name: &str) -> impl Iterator<Item = Result<Rc<Module>, Diagnostic>> {
    let candidates = MENTIONS.with(|mentions| mentions.get(name).cloned().unwrap_or_default());
    candidates.into_iter().map(|index| {
        COMPILED.with(|compiled| compiled[index].get_or_init(|| compile_unit(index)).clone())
    })
}

thread_local! {
    static MENTIONS: FxHashMap<&'static str, Vec<usize>> = top_level_words();
    static COMPILED: [OnceCell<Result<Rc<Module>, Diagnostic>>; UNITS.len()] =
        const { [const { OnceCell::new() }; UNITS.len()] };
}

/// An index that needs no compiling: a definition's name stands on a line that is not indented,
/// before any brace.
fn top_level_words() -> FxHashMap<&'static str, Vec<usize>> {
    let mut mentions: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, (_, text)) in UNITS.iter().enumerate() {
        let may_define = |line: &&str| {
            ![" ", "/", "#", "static", "extern"].iter().any(|start| line.starts_with(start))
        };
        let heads = text.lines().filter(may_define).filter_map(|line| line.split('{').next());
        let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
        for word in heads.flat_map(|head| head.split(is_separator)) {
            let units = mentions.entry(word).or_default();
            if units.last() != Some(&index) {
                units.push(index);
            }
        }
    }
    mentions
}

fn compile_unit(index: usize) -> Result<Rc<Module>, Diagnostic> {
    let (name, text) = UNITS[index];
    let (module, diagnostics) = translate(preprocess_library(name, text));
    module.map(Rc::new).ok_or_else(|| {
        let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error);
        let errors: Vec<_> = errors.map(|it| format!("{}: {}", it.span.line, it.message)).collect();
        let message = format!("internal error in libc's {name}:{}", errors.join("; "));
        Diagnostic::error(Span { file: FileId::LIBRARY, ..Span::default() }, message)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Linkage;
    use crate::source::SourceFile;

    #[test]
    fn every_unit_compiles_cleanly_and_is_indexed() {
        let mentions = top_level_words();
        for (index, (unit, text)) in UNITS.iter().enumerate() {
            let (module, diagnostics) = translate(preprocess_library(unit, text));
            assert_eq!(diagnostics, [], "{unit}");
            let module = module.unwrap();
            let functions = module.functions.iter().map(|it| (&it.name, it.linkage));
            let globals = module.globals.iter().map(|it| (&it.name, it.linkage));
            for (name, linkage) in functions.chain(globals) {
                let is_indexed = mentions.get(&**name).is_some_and(|units| units.contains(&index));
                assert!(is_indexed || linkage != Linkage::Exported, "{name} in {unit}");
            }
        }
    }

    #[test]
    fn every_function_that_a_header_declares_links() {
        let mut text: String =
            HEADERS.iter().map(|(name, _)| format!("#include <{name}>\n")).collect();
        text += "void *functions[] = {";
        let lines = HEADERS.iter().flat_map(|(_, header)| header.lines());
        for line in lines.filter(|line| line.ends_with(");") && !line.starts_with([' ', '#', '/']))
        {
            let name = line.split('(').next().unwrap().rsplit([' ', '*']).next().unwrap();
            if !matches!(name, "pthread_create" | "pthread_join") {
                text += &format!("(void *){name},");
            }
        }
        text += "}; int main(void) { return !functions[0]; }";
        let program = crate::compile(&[SourceFile { name: "all.c".into(), text }], &[]).unwrap();
        // One is for `cilk_stub.h`, and one for `__cilkrts_set_param`.
        assert_eq!(program.warnings.len(), 2, "{:?}", program.warnings);
        assert!(program.module.functions.len() > 250);
    }
}
