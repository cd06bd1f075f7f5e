// Lets gcc build the Machine page's probes, with an OpenMP thread for each worker.
#pragma once

#define cilk_for _Pragma("omp parallel for schedule(static, 1)") for

#if defined(__FMA__)
#include <immintrin.h>
#define __builtin_wasm_relaxed_madd_f32x4 _mm_fmadd_ps
#define __builtin_wasm_relaxed_madd_f64x2 _mm_fmadd_pd
#elif defined(__aarch64__)
#include <arm_neon.h>
#define __builtin_wasm_relaxed_madd_f32x4(a, b, c) vfmaq_f32(c, a, b)
#define __builtin_wasm_relaxed_madd_f64x2(a, b, c) vfmaq_f64(c, a, b)
#else
#define __builtin_wasm_relaxed_madd_f32x4(a, b, c) ((a) * (b) + (c))
#define __builtin_wasm_relaxed_madd_f64x2(a, b, c) ((a) * (b) + (c))
#endif
