//! Compiles C programs and runs them in the interpreter.

mod against_gcc;
mod faults;
mod large_functions;
mod linking;
mod random;
mod runs;
mod vectors;
mod workers;

use compiler::abi::{Flavour, Image};
use compiler::back;
use compiler::source::{Diagnostic, SourceFile};
use host::{Host, Interpreter, Machine, Observer, Outcome, Settings};

fn file(name: &str, text: &str) -> SourceFile {
    SourceFile { name: name.to_owned(), text: text.to_owned() }
}

fn describe(files: &[SourceFile], diagnostics: &[Diagnostic]) -> String {
    let describe_one = |Diagnostic { span, message, .. }: &Diagnostic| {
        format!("{}:{}: {message}", files[usize::from(span.file.0)].name, span.line)
    };
    diagnostics.iter().map(describe_one).collect::<Vec<_>>().join("\n")
}

fn build(files: &[SourceFile], flavour: Flavour) -> Image {
    let program = compiler::compile(files, &[]);
    let program = program.unwrap_or_else(|errors| panic!("{}", describe(files, &errors)));
    back::emit(&program.module, back::Options::new(flavour))
}

/// How the run ended, and the host that holds its output.
fn run(image: &Image, settings: Settings, observer: &mut dyn Observer) -> (Outcome, Host) {
    let host = Host::new(image, settings).unwrap();
    (Interpreter.run(image, &host, observer), host)
}

/// Runs one file, instrumented.
fn run_text(text: &str, settings: Settings, observer: &mut dyn Observer) -> (Outcome, Host) {
    run(&build(&[file("main.c", text)], Flavour::Instrumented), settings, observer)
}

/// The output of a program that must succeed.
fn output_of(text: &str, settings: Settings) -> String {
    let (outcome, host) = run_text(text, settings, &mut ());
    assert_eq!(outcome, Outcome::Exited(0), "{}", host.output().text());
    host.output().text()
}
