//! The multiply-add of vectors, which gcc does not have.

use compiler::abi::Flavour;
use host::Settings;
use wasmparser::{Validator, WasmFeatures};

use crate::{build, file, output_of, run};

const MULTIPLY_ADD: &str = r#"
    #include <stdio.h>
    typedef float floats __attribute__((vector_size(16)));
    typedef double doubles __attribute__((vector_size(16)));
    int main(int argc, char **argv) {
      floats x = {1, 2, 3, argc};
      doubles y = {argc, 5};
      x = __builtin_wasm_relaxed_madd_f32x4(x, x + 1, x * 10);
      y = __builtin_wasm_relaxed_madd_f64x2(y, y, -y);
      printf("%g %g %g", x[2], x[3], y[1]);
    }"#;

#[test]
fn a_multiply_add_gives_the_same_exact_result_fused_or_not() {
    assert_eq!(output_of(MULTIPLY_ADD, Settings::default()), "42 12 20");
    let fused = build(&[file("main.c", MULTIPLY_ADD)], Flavour::Serial);
    assert_eq!(run(&fused, Settings::default(), &mut ()).1.output().text(), "42 12 20");
}

#[test]
fn only_timed_code_with_a_multiply_add_needs_relaxed_simd() {
    let runs_anywhere = |text: &str, flavour| {
        let features = WasmFeatures::default() - WasmFeatures::RELAXED_SIMD;
        let image = build(&[file("main.c", text)], flavour);
        Validator::new_with_features(features).validate_all(&image.wasm).is_ok()
    };
    assert!(!runs_anywhere(MULTIPLY_ADD, Flavour::Parallel));
    assert!(runs_anywhere(MULTIPLY_ADD, Flavour::Instrumented));
    assert!(runs_anywhere(include_str!("../programs/language_vectors.c"), Flavour::Parallel));
}
