//! Each limit on a program, just below and just above.

use protocol::{Ending, Report};

use crate::lab::{Lab, Vary, source};

const MEBIBYTE: usize = 1 << 20;

fn report(before: &str, statements: &str) -> Report {
    let text = format!("{before}\nint main(void) {{ {statements} }}");
    Lab::new().picture(&source(&text)).report
}

#[track_caller]
fn assert_runs(report: Report) {
    assert_eq!(
        report.execution.map(|it| it.ending),
        Some(Ending::Exited(0)),
        "{:?}",
        report.diagnostics
    );
}

#[track_caller]
fn assert_names(report: Report, limit: &str) {
    let message = match report.execution.map(|it| it.ending) {
        Some(Ending::Fault { message, .. }) => message,
        _ => report.diagnostics.into_iter().map(|it| it.message).collect(),
    };
    assert!(message.contains(limit), "{message}");
}

#[test]
fn expanded_source() {
    let kibibyte = format!("#define K \"{}\"", "x".repeat(1022));
    let of = |count| report(&kibibyte, &format!("return !sizeof({});", "K ".repeat(count)));
    assert_runs(of(4095));
    assert_names(of(4096), "limit of 4 MiB");
}

#[test]
fn nesting() {
    let of = |depth| {
        let call = format!("return {}0{};", "SAME(".repeat(depth), ")".repeat(depth));
        report("#define SAME(x) x", &call)
    };
    assert_runs(of(256));
    assert_names(of(257), "limit of 256");
}

#[test]
fn strands() {
    // Two for each spawn, and one at either end.
    let of = |spawns: u32| {
        let spawning = format!("for (int i = 0; i < {spawns}; i++) cilk_spawn f(); cilk_sync;");
        let text = format!("void f(void) {{}}\nint main(void) {{ {spawning} }}");
        Lab::new().picture(&source(&text).workers(1))
    };
    assert!(of(499_999).drawing.is_some());
    assert!(of(500_000).notices[0].contains("1,000,002 strands, and at most 1,000,000"));
}

#[test]
fn simulated_workers() {
    let setup = source("int main(void) { cilk_for (int i = 0; i < 9; i++); }");
    assert!(Lab::new().picture(&setup.workers(256)).drawing.is_some());
}

#[test]
fn memory() {
    let of = |pragma: &str, mebibytes: u32| {
        let before = format!("#include <assert.h>\n#include <stdlib.h>\n{pragma}");
        report(&before, &format!("assert(malloc({mebibytes} << 20));"))
    };
    // The stack has 8 MiB of it.
    assert_runs(of("#pragma spanlab memory 16", 7));
    assert_names(of("#pragma spanlab memory 16", 8), "limited to 16 MiB");
    assert_names(of("", 248), "limited to 256 MiB");
    assert_runs(of("#pragma spanlab memory 2048", 1));
    assert_names(of("#pragma spanlab memory 2049", 1), "2048");
}

#[test]
fn output() {
    for dropped in [0, 1] {
        let printing = format!("printf(\"%{}d\", 7);", MEBIBYTE + dropped);
        let execution = report("#include <stdio.h>", &printing).execution.unwrap();
        assert_eq!((execution.output.len(), execution.dropped_output), (MEBIBYTE, dropped as u64));
        assert!(execution.output.ends_with('7'));
    }
}
