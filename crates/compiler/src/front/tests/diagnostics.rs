use expect_test::{Expect, expect};

use super::translate;

/// Each diagnostic as its line, the text that it marks, its message and its help.
fn render(text: &str) -> String {
    let mut rendered = String::new();
    for diagnostic in translate(text).1 {
        let (span, message) = (diagnostic.span, diagnostic.message);
        let marked = &text[span.start as usize..span.end as usize];
        rendered += &format!("{:?} {} «{marked}» {message}\n", diagnostic.severity, span.line);
        rendered.extend(diagnostic.help.map(|help| format!("  {help}\n")));
    }
    rendered
}

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&render(text));
}

#[test]
fn vectors_get_advice() {
    let text = "
        typedef float wide __attribute__((vector_size(32)));
        typedef float floats __attribute__((vector_size(16)));
        typedef int ints __attribute__((vector_size(16)));
        void f(floats x, ints n) {
            x = 1;
            x = n;
            x = x & x;
            x[4] = 0;
            x = __builtin_shufflevector(x, x, 0, 1);
        }";
    check(
        text,
        expect![[r#"
        Error 2 «vector_size(32)» a vector has 16 bytes in a browser, but this one has 32
          write `vector_size(16)`, which holds 4 `float`s or 2 `double`s; for more lanes, use an array of such vectors
        Error 6 «1» the left side needs `__vector(4) float`, but this is `int`
          give each lane its value in braces, as in `{x, x, x, x}`
        Error 7 «n» the left side needs `__vector(4) float`, but this is `__vector(4) int`
          a cast keeps the bits, and `__builtin_convertvector` the values
        Error 8 «&» this operator does not work on `__vector(4) float` and `__vector(4) float`
          both sides need the same kind of lanes, and bits are worked on in integer lanes; a cast between vectors keeps their bits
        Error 9 «x[4]» `__vector(4) float` has lanes 0 to 3, and no 4
        Error 10 «__builtin_shufflevector(x, x, 0, 1)» this shuffle needs 4 lane numbers, from 0 to 7
    "#]],
    );
}

/// For errors that end the parse, so that each needs a file of its own.
fn check_each(texts: &[&str], expected: Expect) {
    expected.assert_eq(&texts.iter().map(|text| render(text)).collect::<String>());
}

#[test]
fn a_missing_mark_is_shown_where_it_belongs() {
    check(
        "struct point { int x, y; }
        int f(int n) {
            int total = n + 1
            total = f(total;
            if (n > 0 { n--; }
            for (int i = 0, i < n; i++) total++;
            int list[] = {1, 2 3};
            return total
        }",
        expect![[r#"
            Error 1 «}» a `;` is missing here
            Error 3 «1» a `;` is missing here
            Error 4 «l» a `)` is missing here, before `;`
            Error 5 «0» a `)` is missing here, before `{`
            Error 6 «,» the parts of a `for` are separated by `;`, not `,`
            Error 7 «3» expected `,`, but found `3`
            Error 8 «l» a `;` is missing here
        "#]],
    );
}

#[test]
fn unknown_names_get_a_suggestion_once() {
    check(
        "struct node { int value; struct node *next; };
        int f(int counter, struct node *list) {
            countre++;
            countre--;
            printf(\"%d\", counter);
            node *other = list;
            other->value = list->value;
            list->vlaue = 1;
            uint64_t wide = 0;
            wide++;
            helper();
            cilk_synch;
            retrun counter;
        }",
        expect![[r#"
            Error 3 «countre» there is no variable named `countre` here
              did you mean `counter`?
            Error 5 «printf» there is no function named `printf` here
              add `#include <stdio.h>` at the top of the file
            Error 6 «node» there is no type named `node` here
              write `struct node`, or declare a typedef for it
            Error 8 «vlaue» `struct node` has no member named `vlaue`
              did you mean `value`?
            Error 9 «uint64_t» there is no type named `uint64_t` here
              add `#include <stdint.h>` at the top of the file
            Error 11 «helper» there is no function named `helper` here
              define it above this line, or put its prototype there
            Error 12 «cilk_synch» there is no variable named `cilk_synch` here
              did you mean `cilk_sync`?
            Error 13 «retrun» there is no type named `retrun` here
              did you mean `return`?
        "#]],
    );
}

#[test]
fn type_errors_say_what_to_write() {
    check(
        "typedef struct { int x; } Point;
        void g(int *p, double d);
        int f(Point p, Point *q, const int c, double d, int n) {
            int a[3], v[n] = {0};
            p->x = q.x;
            q.x = 1;
            c = 2;
            a = 0;
            d = d % 2;
            g(a);
            g(d, d);
            n = g(a, d);
            n + 1 = 2;
            int a;
            return p;
        }
        void g(int *p, float d) {}
        int size = 3, table[size], copy = size;
        void h(int m[][]);",
        expect![[r#"
            Error 4 «v» an array whose length is a variable cannot have an initialiser
              fill it afterwards, as in `memset(v, 0, sizeof v);`
            Error 5 «->» `Point` is not a pointer
              write `.` instead of `->`
            Error 6 «.» `Point *` is a pointer
              write `->` instead of `.`
            Error 7 «c» `c` is `const`, and cannot be changed
            Error 8 «a» `a` is an array, and cannot be assigned as a whole
              copy the elements with a loop, `memcpy` or `strcpy`
            Error 9 «%» this operator does not work on `double` and `int`
              use `fmod` from <math.h>
            Error 10 «g(a)» `g` takes 2 arguments, but is given 1
            Error 11 «d» argument 1 of `g` needs `int *`, but this is `double`
            Error 12 «g(a, d)» the left side needs `int`, but this is `void`
              a function that returns `void` gives no value
            Error 13 «n + 1» this cannot be assigned to
              only a variable, an element, a member or `*pointer` can be changed; to compare, write `==`
            Error 14 «a» `a` is already declared on line 4
              give one of them another name
            Error 15 «p» the result of `f` needs `int`, but this is `Point`
            Error 17 «g» `g` is `void (int *, float)` here, but was declared as `void (int *, double)` on line 2
              make the two agree, or rename one
            Error 18 «table» the length of a global or static array must be a constant
              use `#define` for the length, or a pointer and `malloc`
            Error 19 «[]» only the first length of an array can be left out
              write, say, `int a[][10]` or `int a[n][n]`
        "#]],
    );
}

#[test]
fn jumps_are_checked() {
    check(
        "void f(int n) {
            break;
            switch (n) { case 1: case 2: case 1: ; }
            case 3: ;
            if (n) n++; n--; else n = 0;
            goto inside;
            goto finsh;
            { int a[n]; inside: ; }
            finish: ;
        }",
        expect![[r#"
            Error 2 «break» this `break` is not inside a loop
            Error 3 «case 1» this `switch` already has a case for 1
            Error 4 «case 3» this `case` is not inside a `switch`
            Error 5 «else» this `else` has no `if`
              look for a `;` straight after the `if (...)`, or missing braces around its body
            Error 6 «inside» `goto` cannot jump past the declaration of a variable-length array
            Error 7 «finsh» this function has no label `finsh`
              did you mean `finish`?
        "#]],
    );
}

#[test]
fn misuse_of_cilk_is_explained() {
    check(
        "int g(int); void zero(void *v);
        int f(int n) {
            int x = 1 + cilk_spawn g(n);
            x = cilk_spawn n;
            cilk_for (int i = 0; i < n; i++) { if (i) break; }
            cilk_for (int i = 0; i < n; i++) return i;
            cilk_for (int i = 0; i < n; i++) goto out;
            cilk_for (int i = 1; i < n; i *= 2) g(i);
            cilk_for (int i = 0; i * i < n; i++) g(i);
            cilk_for (int i = 0; i < n; i--) g(i);
            cilk_for (int i = 0; i < n; i++) i += 2;
            cilk_spawn { return 1; }
            int cilk_reducer(zero, g) sum = 0;
            cilk_sync();
            out: return cilk_spawn g(n);
        }",
        expect![[r#"
            Error 3 «cilk_spawn g(n)» `cilk_spawn` cannot be part of a larger expression, since its result is not ready until the sync
              write `x = cilk_spawn f(a);`, and use `x` after `cilk_sync;`
            Error 4 «cilk_spawn n» `cilk_spawn` needs a function call here
              write `x = cilk_spawn f(a);`, or `cilk_spawn { ... }` for other code
            Error 5 «break» `break` cannot leave a `cilk_for`, whose iterations run in parallel
              use `continue` to end this iteration, and a flag or a reducer for the result
            Error 6 «return» `return` cannot leave a `cilk_for`, whose iterations run in parallel
              use `continue` to end this iteration, and a flag or a reducer for the result
            Error 8 «i *= 2» a `cilk_for` must add to or subtract from one local variable
              write `i++`, `i--`, `i += step` or `i -= step`, and compute other values from `i` in the body
            Error 9 «i * i < n» a `cilk_for` must compare `i` itself with a limit, so that its iterations can be counted first
              write `i < limit`, or use `<=`, `>`, `>=` or `!=`
            Error 10 «i < n» this `cilk_for` steps away from its limit
            Warning 11 «i» changing the variable of a `cilk_for` does not change which iterations run
            Error 12 «return» `return` cannot leave a spawned block
              move the block into a function, and spawn a call of that
            Error 13 «g» this must name a function of the form `void reduce(void *left, void *right)`
              a reducer is written `T cilk_reducer(identity, reduce) x`
            Error 14 «cilk_sync» `cilk_sync` is not a function
              write `cilk_sync;`
            Error 15 «cilk_spawn g(n)» `cilk_spawn` cannot be part of a larger expression, since its result is not ready until the sync
              write `x = cilk_spawn f(a);`, and use `x` after `cilk_sync;`
            Error 7 «out» `goto` cannot leave a `cilk_for`, whose iterations run in parallel
              use `continue` to end this iteration, and a flag or a reducer for the result
        "#]],
    );
}

#[test]
fn what_is_not_supported_is_named() {
    check_each(
        &[
            "using namespace std;",
            "void f(void) { std::cout << 1; }",
            "void swap(int &a, int &b);",
            "void f(void) { int *p = new int[3]; }",
            "void f(int *a) { a[0:4] = 1; }",
            "void f(void) { asm volatile(\"rdtsc\"); }",
            "double _Complex z;",
            "unsigned __int128 wide;",
            "_Thread_local int mine;",
            "void f(void) { jmp_buf there; }",
            "int f(a, b) { return a; }",
            "void f(void) { if (1) {\n}\nint main(void) { }",
            "void f(void) { { }",
            "void f(void) { } f(); }",
        ],
        expect![[r#"
            Error 1 «using» `using` is C++, and only C is supported
              use `struct` for classes, `malloc` and `free` for `new` and `delete`, `NULL` for `nullptr`, and `printf` for `cout`
            Error 1 «std» `std` is C++, and only C is supported
              use `struct` for classes, `malloc` and `free` for `new` and `delete`, `NULL` for `nullptr`, and `printf` for `cout`
            Error 1 «&» a reference is C++, and only C is supported
              use a pointer: declare it with `*`, and pass `&x`
            Error 1 «new» `new` is C++, and only C is supported
              use `struct` for classes, `malloc` and `free` for `new` and `delete`, `NULL` for `nullptr`, and `printf` for `cout`
            Error 1 «:» Cilk Plus array notation is not supported
              write a `for` or a `cilk_for` loop
            Error 1 «asm» inline assembly is not supported, since the program runs as WebAssembly
              write it in C; for timing use `clock_gettime`, and for fences `__sync_synchronize()`
            Error 1 «_Complex» complex numbers are not supported
              use `struct { double re, im; }`
            Error 1 «__int128» integers wider than 64 bits are not supported
              use `long`, or a struct of two `unsigned long` halves
            Error 1 «_Thread_local» thread-local variables are not supported, since a function can change worker at any spawn
              use a reducer, or an array indexed by `__cilkrts_get_worker_number()`
            Error 1 «jmp_buf» `setjmp` and `longjmp` are not supported
              return an error code, or use `goto` within one function
            Error 1 «a» this parameter has no type
              give each parameter its own type, as in `(int a, int b)`
            Error 3 «main» a function cannot be defined inside `f`
              look for a missing `}` above, or move it out
            Error 1 «{» this `{` is never closed
              a `}` is missing, here or in a block inside
            Error 1 «f» this is outside any function, where only a declaration with a type can be
              give it a type, move it into a function, or look for a `}` too many above
        "#]],
    );
}

#[test]
fn likely_mistakes_are_warned_of() {
    let text = "#include <stdio.h>
        int f(int n, long big, double d, char *s) {
            printf(\"%d %d %5.*f %s%%\", big, d, n, d);
            scanf(\"%d %f %9s\", n, &d, s);
            if (n = 0);
            if (s == \"yes\") n == 1;
            int *p = &d, few[1] = {1, 2};
            if (n) return 1;
        }";
    assert!(translate(text).0.is_some());
    check(
        text,
        expect![[r#"
        Warning 3 «big» `%d` needs `int`, but this is `long`
          write `%ld`
        Warning 3 «d» `%d` needs `int`, but this is `double`
          write `%f`
        Warning 3 «"%d %d %5.*f %s%%"» `%s` has no argument
        Warning 4 «n» `%d` needs `int *`, but this is `int`
          put `&` before it to take its address
        Warning 4 «&d» `%f` needs `float *`, but this is `double *`
          write `%lf`
        Warning 5 «n = 0» this condition assigns
          to compare, write `==`; to assign, put another pair of brackets around it
        Warning 5 «;» this `;` is the whole body of the `if`
          remove it
        Warning 6 «==» this compares the addresses of strings, not their text
          use `strcmp(a, b) == 0` from <string.h>
        Warning 6 «n == 1» this statement does nothing
          to assign, write `=`
        Warning 7 «&d» `p` needs `int *`, but this is `double *`
        Warning 7 «2» `int[1]` has no room for this value, so it is left out
        Warning 9 «}» `f` can reach its end without returning a value
    "#]],
    );
}

#[test]
fn sound_code_gets_no_warning() {
    let text = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>
        int a(int n) { if (n) return 1; else return 2; }
        int b(int n) { while (1) if (n++) return 1; }
        int c(int n) { switch (n) { case 1: return 1; default: exit(1); } }
        int d(char *s) { if ((*s = 1)) return printf(\"%zu %c %p\", sizeof s, *s, s); assert(0); }";
    assert_eq!(render(text), "");
}
