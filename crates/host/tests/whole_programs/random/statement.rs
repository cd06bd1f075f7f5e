//! Random statements.
//!
//! The parallel ones race freely. Each flavour under test runs serially, so it must still give the
//! serial elision's answer.

use super::program::{Generator, LABELS};

/// What surrounds a statement.
#[derive(Clone, Copy, Default)]
struct Context {
    depth: u32,
    loops: u32,
    may_break: bool,
    /// Nothing may jump into or out of it.
    is_parallel: bool,
}

const DEEPEST: u32 = 4;

impl Generator {
    pub fn body(&mut self) -> String {
        (0..4).map(|_| self.statement(Context::default())).collect()
    }

    fn block(&mut self, context: Context) -> String {
        let inner = Context { depth: context.depth + 1, ..context };
        let statements: String = (0..=self.below(3)).map(|_| self.statement(inner)).collect();
        format!("{{\n{statements}}}\n")
    }

    fn statement(&mut self, context: Context) -> String {
        if self.below(DEEPEST + 2) < context.depth + 2 {
            return self.assignment() + ";\n";
        }
        match self.below(12) {
            0..5 if context.loops < 3 => self.repetition(context),
            5 | 6 => {
                let (test, then) = (self.condition(1), self.block(context));
                format!("if {test} {then}else {}", self.block(context))
            }
            7 => self.switch(context),
            8 if self.callees > 0 => self.call(context),
            9..12 if !context.is_parallel => self.jump(context),
            _ => format!("mix({});\n", self.integer(3)),
        }
    }

    fn assignment(&mut self) -> String {
        let (target, value) = (self.integer_object(1), self.integer(3));
        match self.below(14) {
            0..3 => format!("{target} = {value}"),
            3 => format!("{} = {}", self.local(), self.integer(0)),
            4 => format!("{target} {} {value}", self.pick(&["^=", "|=", "&="])),
            5 | 6 => format!("{target} {} (unsigned long){value}", self.pick(&["+=", "-=", "*="])),
            7 => format!("{target} {} {}", self.pick(&["/=", "%="]), self.divisor(&value)),
            8 => format!("mix({target} >>= {value} & 7)"),
            9 | 10 => {
                let (target, operator) = (self.real_object(), self.pick(&["=", "+=", "-=", "*="]));
                format!("{target} {operator} {}", self.real(2))
            }
            11 => format!("{} = changed({}, {value})", self.record(), self.record()),
            12 => {
                let member = self.pick(&["tiny", "bits", "signed_bits", "row[1]"]);
                format!("mix({}.{member}{})", self.record(), self.pick(&["++", "--"]))
            }
            _ => format!(
                "{} && ({target} = {value}) && (record = $records[1], 1)",
                self.condition(1)
            ),
        }
    }

    fn repetition(&mut self, context: Context) -> String {
        let (i, count) = (format!("i{}", context.loops), 1 + self.below(5));
        let inner = Context { loops: context.loops + 1, may_break: true, ..context };
        match self.below(7) {
            0 | 1 => format!("for ({i} = 0; {i} < {count}; {i}++) {}", self.block(inner)),
            2 => format!("for ({i} = {count}; {i} > 0; {i}--) {}", self.block(inner)),
            3 => {
                let limit = self.local();
                format!("for ({i} = 1; {i} <= ({limit} & 5); {i} += 2) {}", self.block(inner))
            }
            4 => format!("{i} = 0;\ndo {}while (++{i} < {count});\n", self.block(inner)),
            5 => format!("{i} = 0;\nwhile ({i}++ < {count}) {}", self.block(inner)),
            _ => {
                let body = self.block(Context { may_break: false, is_parallel: true, ..inner });
                format!("cilk_for (int {i} = 0; {i} < {count}; {i}++) {body}")
            }
        }
    }

    fn switch(&mut self, context: Context) -> String {
        let (value, stride) = (self.integer(1), self.pick(&["1", "-1", "1000"]));
        let mut text = format!("switch (({value} & 3) * {stride}) {{\n");
        for case in ["case 1 *", "default", "case 2 *", "case 0 *"] {
            let factor = if case == "default" { "" } else { stride };
            let block = self.block(Context { depth: context.depth + 1, ..context });
            text +=
                &format!("{case} {factor}: {block}{}", self.pick(&["break;\n", "break;\n", ""]));
        }
        text + "}\n"
    }

    fn call(&mut self, context: Context) -> String {
        let (target, callee) = (self.local(), self.below(self.callees));
        let call =
            format!("$f{callee}({}, {}, {})", self.integer(1), self.integer(1), self.real(1));
        if self.below(2) == 0 {
            return format!("if (fuel-- > 0) {target} = {call};\n");
        }
        let rest = self.block(Context { may_break: false, is_parallel: true, ..context });
        format!("if (fuel-- > 0) {{\n{target} = cilk_spawn {call};\n{rest}cilk_sync;\n}}\n")
    }

    /// A label may be anywhere, so some jumps enter loops, and make control flow irreducible.
    fn jump(&mut self, context: Context) -> String {
        let test = self.condition(1);
        match self.below(7) {
            0 | 1 if self.labels < LABELS => {
                self.labels += 1;
                format!("l{}:;\n", self.labels - 1)
            }
            2 | 3 if context.may_break => {
                format!("if {test} {};\n", self.pick(&["break", "continue"]))
            }
            4 if context.depth > 1 => format!("if {test} return {};\n", self.integer(1)),
            _ => {
                let label = self.below(LABELS);
                format!("if ({test} && fuel-- > 0) {{ i0 = i1 = i2 = 1; goto l{label}; }}\n")
            }
        }
    }
}
