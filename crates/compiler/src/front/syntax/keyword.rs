//! The reserved words, with their GNU spellings.

use crate::front::check::Storage;
use crate::front::types::Qualifiers;

/// A word that may begin a declaration.
#[derive(Clone, Copy)]
pub enum Specifier {
    Storage(Storage),
    Qualifier(Qualifiers),
    /// `int`, `unsigned` and the others that combine into an arithmetic type or `void`.
    Basic(&'static str),
    Inline,
    NoReturn,
    Attribute,
    AlignAs,
    Record {
        is_union: bool,
    },
    Enumeration,
    TypeOf,
    ArgumentList,
    /// A message, and what to write instead.
    Unsupported(&'static str, &'static str),
}

pub fn specifier(word: &str) -> Option<Specifier> {
    use Specifier::*;
    const NONE: Qualifiers = Qualifiers::NONE;
    Some(match word {
        "void" => Basic("void"),
        "_Bool" => Basic("_Bool"),
        "char" => Basic("char"),
        "short" => Basic("short"),
        "int" => Basic("int"),
        "long" => Basic("long"),
        "float" => Basic("float"),
        "double" => Basic("double"),
        "unsigned" => Basic("unsigned"),
        "signed" | "__signed" | "__signed__" => Basic("signed"),
        "typedef" => Storage(self::Storage::Typedef),
        "extern" => Storage(self::Storage::Extern),
        "static" => Storage(self::Storage::Static),
        "auto" | "register" => Storage(self::Storage::Automatic),
        "const" | "__const" | "__const__" => Qualifier(Qualifiers { is_const: true, ..NONE }),
        "volatile" | "__volatile" | "__volatile__" => {
            Qualifier(Qualifiers { is_volatile: true, ..NONE })
        }
        "restrict" | "__restrict" | "__restrict__" => Qualifier(NONE),
        "_Atomic" => Qualifier(Qualifiers::ATOMIC),
        "inline" | "__inline" | "__inline__" => Inline,
        "_Noreturn" => NoReturn,
        "__attribute__" | "__attribute" => Attribute,
        "_Alignas" => AlignAs,
        "struct" => Record { is_union: false },
        "union" => Record { is_union: true },
        "enum" => Enumeration,
        "typeof" | "__typeof" | "__typeof__" => TypeOf,
        "__builtin_va_list" => ArgumentList,
        "_Complex" | "__complex__" | "_Imaginary" => {
            Unsupported("complex numbers are not supported", "use `struct { double re, im; }`")
        }
        "__int128" | "__int128_t" | "__uint128_t" | "_BitInt" => Unsupported(
            "integers wider than 64 bits are not supported",
            "use `long`, or a struct of two `unsigned long` halves",
        ),
        "_Float16" | "_Float128" | "__float128" | "__fp16" => {
            Unsupported("this floating type is not supported", "use `float` or `double`")
        }
        "_Thread_local" | "__thread" => Unsupported(
            "thread-local variables are not supported, since a function can change worker at any spawn",
            "use a reducer, or an array indexed by `__cilkrts_get_worker_number()`",
        ),
        "__auto_type" => {
            Unsupported("`__auto_type` is not supported", "write `typeof(value) x = value;`")
        }
        _ => return None,
    })
}

pub fn is_keyword(word: &str) -> bool {
    specifier(word).is_some()
        || is_statement_keyword(word)
        || is_assembly(word)
        || matches!(word, "sizeof" | "_Alignof" | "__alignof" | "__alignof__" | "_Generic")
        || matches!(word, "_Static_assert" | "__extension__" | "_Hyperobject")
}

pub fn is_statement_keyword(word: &str) -> bool {
    matches!(word, "if" | "else" | "while" | "do" | "for" | "switch" | "case" | "default")
        || matches!(word, "break" | "continue" | "return" | "goto")
        || matches!(word, "_Cilk_spawn" | "_Cilk_sync" | "_Cilk_scope" | "_Cilk_for")
}

pub fn is_assembly(word: &str) -> bool {
    matches!(word, "asm" | "__asm" | "__asm__")
}

/// A word as the user most likely wrote it, before the predefined macros.
pub fn as_written(word: &str) -> String {
    if word == "_Hyperobject" {
        "cilk_reducer".to_string()
    } else {
        word.replace("_Cilk_", "cilk_")
    }
}
