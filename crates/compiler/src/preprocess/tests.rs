use super::*;
use crate::source::SourceFile;

fn run(files: &[(&str, &str)], defines: &[(&str, &str)]) -> Preprocessed {
    let file = |&(name, text): &(&str, &str)| SourceFile { name: name.into(), text: text.into() };
    let files: Vec<_> = files.iter().map(file).collect();
    let defines: Vec<_> =
        defines.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    preprocess(&Sources::new(&files, &defines, &crate::sliders(&files)).unwrap(), 0)
}

fn spelling(preprocessed: Preprocessed) -> String {
    assert_eq!(preprocessed.diagnostics, []);
    let texts: Vec<&str> = preprocessed.tokens.iter().map(|token| &*token.text).collect();
    texts.join(" ").trim_end().to_owned()
}

/// `expected` is compared token by token.
#[track_caller]
fn check(input: &str, expected: &str) {
    let expected = lexer::lex(expected, FileId(0));
    let expected: Vec<&str> = expected.iter().map(|lexeme| &*lexeme.text).collect();
    assert_eq!(spelling(run(&[("a.c", input)], &[])), expected.join(" "));
}

/// The first diagnostic, as `line: message; help`, must contain `expected`.
#[track_caller]
fn check_error(input: &str, expected: &str) {
    let diagnostics = run(&[("a.c", input)], &[]).diagnostics;
    let Diagnostic { span, message, help, .. } = diagnostics.first().expect("no diagnostic");
    let actual = format!("{}: {message}; {}", span.line, help.as_deref().unwrap_or_default());
    assert!(actual.contains(expected), "{actual}");
}

#[test]
fn splits_text_into_the_longest_tokens() {
    let text = "a+++b>>=.5e-3f ...0x1p+2 L'\\''u8\"/*\\\"\"<:é:>// c\n/**/%>";
    let expected = "a ++ + b >>= .5e-3f ... 0x1p+2 L'\\'' u8\"/*\\\"\" [ é ] }";
    assert_eq!(spelling(run(&[("a.c", text)], &[])), expected);
}

#[test]
fn spans_survive_splices_crlf_and_a_byte_order_mark() {
    let text = "\u{feff}#define F(x) x \\\r\n + 1\r\nna\\\r\nme F(\r\n2)";
    let tokens = run(&[("a.c", text)], &[]).tokens;
    let place =
        |Token { span, .. }: &Token| (span.line, &text[span.start as usize..span.end as usize]);
    let places: Vec<_> = tokens[..3].iter().map(place).collect();
    assert_eq!(places, [(3, "na\\\r\nme"), (5, "2"), (4, "F(\r\n2)")]);
}

#[test]
fn a_macro_never_expands_inside_itself() {
    check("#define a a b\n#define b a\na b", "a a a b");
    check("#define f(x) x f\nf(1)(2) f(f(3))", "1 f(2) 3 f f");
    check("#define id(x) x\n#define loop id(loop)\nid(loop)", "loop");
    check("#define f(x) x*g\n#define g(x) f(x)\nf(2)(9)", "2*9*g");
}

#[test]
fn arguments() {
    check("#define f(a, b) [b|a]\nf((1, 2), ) f\n(\n,3) f + f", "[|(1, 2)] [3|] f + f");
    check("#define f() 1\n#define g (f)\n#define call(m) m()\nf() g call(f)", "1 (f) 1");
    check("#define f(x) x\nf(\n#ifdef f\n1\n#else\n2\n#endif\n)", "1");
}

#[test]
fn stringifying_and_pasting() {
    let macros = "#define s(x) #x\n#define xs(x) s(x)\n#define N 4\n#define j(a, b, c) a##b##c\n";
    check(
        &format!(r#"{macros}s( a  +"\n" '"') s(N) xs(-N) s()"#),
        r#""a +\"\\n\" '\"'" "N" "-4" """#,
    );
    check(
        &format!("{macros}j(1,2,3) j(,N,) j(N,,1) x j(,,) j(a b,c d,e) j(<,<,=)"),
        "123 4 N1 x a bc de <<=",
    );
    check_error(&format!("{macros}j(+,-,)"), "5: `##` cannot join `+` and `-`");
}

#[test]
fn variable_arguments() {
    check("#define f(a, ...) g(a, ##__VA_ARGS__)\nf(1) f(1, 2, 3)", "g(1) g(1, 2, 3)");
    check("#define f(rest...) #rest rest\nf(1, 2) f()", r#""1, 2" 1, 2 """#);
    check("#define f(a, ...) a __VA_OPT__((a) + __VA_ARGS__)\nf(1) f(2, 3)", "1 2 (2) + 3");
}

#[test]
fn conditions() {
    let truths = [
        "1 + 2 * 3 == 7 && 7 / 2 == 3 && -7 % 2 == -1 && 10 - 3 - 2 == 5",
        "-1 > 0u && -1 < 0 && (1 ? -1 : 0u) > 0 && -8 >> 1u == -4",
        "0x10 == 020 && 0b11 == 3L && 'a' == 97 && '\\n' == 10 && '\\377' < 0",
        "(1 || 1 / 0) && !(0 && 1 % 0) && (0 ? 1 / 0 : 1 ? 2 : 3) == 2",
        "defined __cilk && defined(cilk_for) && !defined unknown && !unknown",
        "__has_include(<stdio.h>) && !__has_include(\"omp.h\") && (~0 ^ 5 | 1) == -5",
    ];
    for truth in truths {
        check(&format!("#if {truth}\nyes\n#endif\n#if !({truth})\nno\n#endif"), "yes");
    }
    check("#if 0\n#if 1\nit's\n#else\n#bad\n#endif\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif", "a");
}

#[test]
fn computed_macros() {
    check("#define L __LINE__\nL\nL __FILE__ __COUNTER__ __COUNTER__", "2 3 \"a.c\" 0 1");
    check("#line 50 \"b.c\"\n__LINE__ __FILE__", "50 \"b.c\"");
}

#[test]
fn includes() {
    let main = "#define H \"lib/b.h\"\n#include H\n#include <b.h>\n#include \"stdbool.h\"\ntrue";
    assert_eq!(
        spelling(run(&[("a.c", main), ("b.h", "#pragma once\n__FILE__")], &[])),
        "\"b.h\" 1"
    );
}

#[test]
fn a_define_overrides_the_files_own() {
    let text = "N\n#define N 1 // slider 1..9\n#define M 2\nN M K";
    assert_eq!(
        spelling(run(&[("a.c", text)], &[("N", "7"), ("M", "8"), ("K", "-9")])),
        "N 7 8 - 9"
    );
}

#[test]
fn grain_pragmas_reach_the_parser() {
    for pragma in ["#pragma cilk grainsize = G\n", "_Pragma(\"cilk grainsize G\")"] {
        let text = format!("#define G 8\n#pragma GCC unroll 4\n{pragma} cilk_for");
        let tokens = run(&[("a.c", &text)], &[]).tokens;
        let kinds: Vec<_> = tokens.iter().map(|token| token.kind).collect();
        use TokenKind::*;
        assert_eq!(kinds, [GrainPragma, Number, PragmaEnd, Word, End]);
        assert_eq!([&*tokens[1].text, &*tokens[3].text], ["8", "_Cilk_for"]);
    }
}

#[test]
fn mistakes_are_named_and_placed() {
    check_error("\n#error too  big", "2: #error too big");
    check_error("\n#ifdef A\n", "2: this `#if` has no `#endif`");
    check_error("#if 1\n#else\n#else\n#endif", "3: this `#else` has no matching `#if`");
    check_error("#if 1.5\n#endif", "1: unexpected `1.5`");
    check_error("#define f(a) a\nf(1, 2)", "2: the macro `f` takes 1 argument, but is given 2");
    check_error("#define f(a) a\nf(1\n", "2: this use of the macro `f` has no closing `)`");
    check_error("#define A 1\n#define A 2", "2: the macro `A` is redefined");
    check_error("a\n/* b", "2: this comment has no closing");
    check_error("\"abc\n\"", "1: this string has no closing");
    check_error("#inclde <stdio.h>", "1: unknown directive `#inclde`");
}

#[test]
fn other_languages_get_advice() {
    check_error("puts(“hi”);", "type `\"` instead");
    check_error("#pragma omp parallel for", "write `cilk_for`");
    check_error("#include <omp.h>", "OpenMP");
    check_error("#include <iostream>", "`printf`");
    check_error("#include <cstdlib>", "include <stdlib.h>");
    check_error("#include <cilk/reducer_opadd.h>", "cilk_reducer(");
    check_error("CILK_C_REDUCER_OPADD(sum, int, 0);", "cilk_reducer(");
}

#[test]
fn explosions_and_deep_nesting_are_refused() {
    let doubling: String = (0..60).map(|n| format!("#define m{} m{n} m{n}\n", n + 1)).collect();
    check_error(&format!("#define m0\n{doubling}m60"), "limit of 4 MiB");
    let nested = |open: &str, depth| format!("{}x{}", open.repeat(depth), ")".repeat(depth));
    let pasting = "#define p(x) x##x\n#define f(x) p(x)\n";
    check_error(&format!("{pasting}{}", nested("f(", 60)), "limit of 4 MiB");
    check_error(&format!("#define f(x) x\n{}", nested("f(", 300)), "limit of 256");
    check_error(&format!("#if {}\n#endif", nested("(", 300)), "limit of 256");
    check_error("#include \"a.c\"", "limit of 256");
}

#[test]
fn random_soup_never_panics() {
    let pieces: Vec<&str> =
        "\n#define f(x,...) |\n#define g |\n#if |\n#else|\n#endif|\n#include |\n\
        #pragma cilk grainsize |\n#line |\n#undef |\n|#|##|f|f(|g|x|(|)|,|__VA_ARGS__|__VA_OPT__(|\
        defined|__has_include(|_Pragma(|__FILE__|\"|\"a\"|'|'\\é'|\\|/*|*/|<|>|0|1|-|/|?|:|é|“| |%:"
            .split('|')
            .collect();
    let mut state = 1_u64;
    let mut next_piece = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        pieces[(state >> 33) as usize % pieces.len()]
    };
    for length in (1..30).cycle().take(3000) {
        let text: String = (0..length).map(|_| next_piece()).collect();
        let Preprocessed { tokens, diagnostics, .. } = run(&[("a.c", &text)], &[]);
        let spans = tokens.iter().map(|it| it.span).chain(diagnostics.iter().map(|it| it.span));
        for span in spans {
            assert!(text.get(span.start as usize..span.end as usize).is_some(), "{text:?}");
        }
    }
}
