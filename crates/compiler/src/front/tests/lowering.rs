use super::translate;
use crate::ir::{Function, Linkage, Module, Op, Operand, Terminator};

fn module(text: &str) -> Module {
    let (module, diagnostics) = translate(text);
    module.unwrap_or_else(|| panic!("{diagnostics:?}"))
}

/// A word for each call and each terminator other than a jump, in order.
fn outline(module: &Module, function: &Function) -> String {
    let mut words = Vec::new();
    for block in &function.blocks {
        for instruction in &block.instructions {
            if let Op::Call { callee: Operand::Function(callee), .. } = instruction.op {
                words.push(module.functions[callee.index()].name.replace("__spanlab_", ""));
            }
        }
        words.push(match block.terminator {
            Terminator::Jump(_) => continue,
            Terminator::Detach { scope, .. } => format!("detach{}", scope.0),
            Terminator::Sync { scope, .. } => format!("sync{}", scope.0),
            Terminator::Reattach(_) => "reattach".to_string(),
            Terminator::ParallelFor { .. } => "for".to_string(),
            Terminator::Return(_) => "return".to_string(),
            _ => "branch".to_string(),
        });
    }
    words.join(" ")
}

#[track_caller]
fn check(body: &str, expected: &str) {
    let declarations = "int g(int), h(void); void zero(void *), add(void *, void *);";
    let module = module(&format!("{declarations} int f(int x) {{ {body} }}"));
    assert_eq!(outline(&module, &module.functions[0]), expected);
}

#[test]
fn a_call_has_its_arguments_before_the_spawn_and_a_statement_does_not() {
    check("x = cilk_spawn g(h());", "h detach0 g reattach sync0 return");
    check("cilk_spawn x += g(h());", "detach0 h g reattach sync0 return");
}

#[test]
fn a_returned_value_comes_before_the_implicit_sync() {
    check("cilk_spawn g(1); return h();", "detach0 g reattach h sync0 return");
    check("cilk_sync; return h();", "h return");
}

#[test]
fn every_way_out_of_a_scope_syncs_it_and_no_other() {
    check(
        "cilk_spawn h(); cilk_scope { cilk_spawn g(1); if (x) return 1; } h();",
        "detach0 h reattach detach1 g reattach branch sync1 sync0 return sync1 h sync0 return",
    );
    check(
        "cilk_spawn h(); cilk_for (int i = 0; i < 9; i++) { cilk_spawn g(i); if (x) continue; }",
        "detach0 h reattach for detach1 g reattach branch sync1 sync1 reattach sync0 return",
    );
}

#[test]
fn a_local_reducer_ends_after_the_sync() {
    check(
        "int cilk_reducer(zero, add) sum = h(); cilk_spawn g(sum); return sizeof sum;",
        "h reducer_begin view detach0 g reattach sync0 reducer_end return",
    );
}

#[test]
fn no_needless_operation_is_emitted() {
    let count = |body: &str| {
        let text = format!("struct s {{ int a, b[4]; }} *p; int x; void f(void) {{ {body} }}");
        module(&text).functions[0]
            .blocks
            .iter()
            .map(|block| block.instructions.len())
            .sum::<usize>()
    };
    assert_eq!(count("p[2].b[1] = 3 * 4 + sizeof *p;"), 2, "load p, store");
    assert_eq!(count("x++;"), 3, "load, add, store");
    assert_eq!(count("if (!x || (p && x != 0)) return;"), 3, "three loads");
}

#[test]
fn only_what_is_used_is_imported() {
    let module = module(
        "#include <stdio.h>\nstatic void idle(void) { getchar(); } int main() { puts(\"\"); }",
    );
    let names: Vec<_> = module.functions.iter().map(|it| (it.name.as_str(), it.linkage)).collect();
    assert_eq!(names, [("main", Linkage::Exported), ("puts", Linkage::Imported)]);
}
