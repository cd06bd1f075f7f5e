use super::translate;

/// The messages for a text, on a stack of the given size. A module comes exactly when there is none.
fn messages(text: String, stack_size: usize) -> Vec<String> {
    let run = move || {
        let (module, diagnostics) = translate(&text);
        assert_eq!(module.is_some(), diagnostics.is_empty(), "{diagnostics:?}");
        diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
    };
    std::thread::Builder::new().stack_size(stack_size).spawn(run).unwrap().join().unwrap()
}

fn in_function(body: &str) -> String {
    format!("struct s {{ struct s *n; }} *p; int a[9]; int f(int x) {{ {body}; return x; }}")
}

fn numbered(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn long_flat_input_needs_little_stack() {
    const LENGTH: usize = 10_000;
    let bodies = [
        format!("x = x{}", " + x * 2L".repeat(LENGTH)),
        format!("x = x{}", " && x || !x".repeat(LENGTH)),
        format!("if (x{}) x++", " == 0".repeat(LENGTH)),
        format!("x = *(a{})", " + 1 + x".repeat(LENGTH)),
        format!("x{}", ", x++".repeat(LENGTH)),
        format!("x = {} 0", "x ? 1 : ".repeat(LENGTH)),
        format!("{} x++", "if (x) x--; else ".repeat(LENGTH)),
        format!("switch (x) {} x++", numbered(LENGTH, |n| format!("case {n}: "))),
        format!("int local[] = {{{}}}", "x, ".repeat(LENGTH)),
        format!("static int *fixed[] = {{{}}}", "a + 1, ".repeat(LENGTH)),
        numbered(LENGTH, |n| format!("struct t{n} {{ struct t{} *next; }};", n.max(1) - 1)),
    ];
    for body in bodies {
        assert_eq!(messages(in_function(&body), 128 << 10), [""; 0], "{}", &body[..40]);
    }
}

#[test]
fn nesting_is_accepted_up_to_the_limit_and_refused_past_it() {
    // Unoptimised frames are several times the size of those that the engine has.
    const STACK: usize = 4 << 20;
    let shapes = [
        ("x = ", "(", "x", ")"),
        ("x = ", "x + (", "x", ")"),
        ("x = ", "f(", "x", ")"),
        ("x = ", "a[", "x", "]"),
        ("x = ", "- ", "x", ""),
        ("x = ", "(long)", "x", ""),
        ("x = ", "sizeof ", "x", ""),
        ("x = ", "x ? ", "x", " : 0"),
        ("", "x = ", "x", ""),
        ("", "{", "x++;", "}"),
        ("", "if (x) {", "x++;", "}"),
        ("", "while (x) ", "x++", ""),
        ("", "cilk_for (int i = 0; i < x; i++) ", "x++", ""),
        ("", "({", "x", ";})"),
        ("int ", "(", "y", ")"),
        ("int y = ", "{", "x", "}"),
        ("", "struct { ", "int y;", "} y;"),
        ("p", "", "", "->n"),
    ];
    for (start, open, middle, close) in shapes {
        let nest = |depth| {
            in_function(&[start, &open.repeat(depth), middle, &close.repeat(depth)].concat())
        };
        assert_eq!(messages(nest(256), STACK), [""; 0], "{open}{close}");
        let refusal = "this is nested more than 256 deep, which is the limit";
        assert_eq!(messages(nest(5000), STACK), [refusal], "{open}{close}");
    }
}

#[test]
fn types_and_data_that_explode_are_refused() {
    let doubling = numbered(60, |n| format!("typedef void (*f{})(f{n}, f{n});", n + 1));
    let cases = [
        (format!("typedef int f0; {doubling}"), "nested"),
        ("int a[1 << 20][1 << 20];".to_string(), "2 GiB"),
        ("char a[] = {[2000000000] = 1};".to_string(), "64 MiB"),
        ("char a[] = {[0 ... 2000000000] = 1};".to_string(), "at most"),
        (in_function("switch (x) { case 0 ... 2000000000: ; }"), "at most"),
        (in_function("char b[1 << 30], c[1 << 30]"), "1 GiB"),
    ];
    for (text, limit) in cases {
        let messages = messages(text, 1 << 20);
        assert!(messages[0].contains(limit), "{messages:?}");
    }
}
