//! Errors for input that is not Cilk C, with what to write instead.

use super::lexer::OPEN_COMMENT;
use crate::source::{Diagnostic, Span};

/// For text that is no token.
pub fn stray(text: &str, span: Span) -> Diagnostic {
    let plain = match text {
        OPEN_COMMENT => return Diagnostic::error(span, "this comment has no closing `*/`"),
        _ if text.trim_start_matches(['L', 'u', 'U', '8']).starts_with('"') => {
            return Diagnostic::error(span, "this string has no closing `\"` on its line");
        }
        _ if text.contains('\'') => {
            return Diagnostic::error(span, "this character constant has no closing `'`");
        }
        "“" | "”" | "„" | "″" => "\"",
        "‘" | "’" | "′" | "`" | "´" => "'",
        "–" | "—" | "−" | "‐" | "‑" => "-",
        "×" | "∗" => "*",
        "≤" => "<=",
        "≥" => ">=",
        "≠" => "!=",
        "→" => "->",
        "…" => "...",
        "；" => ";",
        "，" => ",",
        "（" => "(",
        "）" => ")",
        _ => {
            let shown =
                if text == "\\" { text.to_owned() } else { text.escape_debug().to_string() };
            return Diagnostic::error(span, format!("stray `{shown}` in the program"));
        }
    };
    Diagnostic::error(span, format!("{text} is a typographic character, which C does not accept"))
        .with_help(format!("slides and word processors put these in; type `{plain}` instead"))
}

pub fn openmp(span: Span) -> Diagnostic {
    Diagnostic::error(span, "OpenMP and OpenACC are not supported: Spanlab runs Cilk").with_help(
        "write `cilk_for` for `parallel for`, `cilk_spawn` for `task`, `cilk_sync` for `taskwait`, \
         and a `cilk_reducer` for `reduction`",
    )
}

pub fn old_reducer(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{name}` belongs to the old reducers, which OpenCilk dropped"))
        .with_help(
            "declare a reducer as `int cilk_reducer(zero, plus) sum = 0;`, and use it as it is",
        )
}

pub fn ignored_parameter(span: Span) -> Diagnostic {
    Diagnostic::warning(span, "`__cilkrts_set_param` is from Cilk Plus, and changes nothing here")
        .with_help("set the number of workers outside the program, with Workers (P) or `-P`")
}

pub fn no_header(path: &str, span: Span) -> Diagnostic {
    let unsupported = |what: &str, help: &str| {
        Diagnostic::error(span, format!("`{path}` is {what}, which is not supported"))
            .with_help(help)
    };
    match path {
        "omp.h" => openmp(span),
        "mpi.h" => unsupported("MPI", "use `cilk_spawn` and `cilk_for`, which share one memory"),
        _ if path.starts_with("cilk/reducer") => old_reducer(path, span),
        _ if path.ends_with("intrin.h") || path == "arm_neon.h" => {
            unsupported("for one processor's own instructions", "write the loop in plain C")
        }
        _ if !path.contains('.')
            || path.ends_with(".hpp")
            || path.starts_with("bits/stdc")
            || path.starts_with("cilk/") && path.ends_with("_reducer.h") =>
        {
            unsupported("a header for C++", &instead_of_cpp_header(path))
        }
        _ => Diagnostic::error(span, format!("cannot find the header `{path}`"))
            .with_help("it is not built in; if it is yours, add it as another file"),
    }
}

fn instead_of_cpp_header(path: &str) -> String {
    let instead = match path {
        "iostream" | "iomanip" | "fstream" | "sstream" => "`printf` and `scanf` from <stdio.h>",
        "vector" | "array" | "memory" => "arrays, or `malloc` from <stdlib.h>",
        "algorithm" => "`qsort` from <stdlib.h>",
        "random" => "`rand` from <stdlib.h>",
        "string" => "arrays of `char`, with <string.h>",
        "chrono" => "`clock_gettime` from <time.h>",
        "atomic" => "<stdatomic.h>",
        "mutex" => "the mutexes of <pthread.h>",
        _ if path.starts_with("cilk/") => "`cilk_reducer(identity, reduce)`",
        _ => match path.strip_prefix('c').map(|name| format!("{name}.h")) {
            Some(name) if crate::library::header(&name).is_some() => {
                return format!("Spanlab compiles C: include <{name}>");
            }
            _ => "C's own headers, such as <stdio.h> and <stdlib.h>",
        },
    };
    format!("Spanlab compiles C: use {instead}")
}
