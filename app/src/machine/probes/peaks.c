// Prints each peak's name, and the billions of operations a second that it reached.
#include "probe.h"

// The page sets this to 0 in a browser that has no relaxed SIMD.
#define FUSED 1  // slider 0..1

typedef float f32x4 __attribute__((vector_size(16)));
typedef double f64x2 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));

enum { ROUNDS = 8192, SAMPLES = 5 };

// No compiler can know these, so none can work the loops out beforehand.
volatile double scale = 0.999, offset = 0.001;
volatile uint32_t addend = 12345, mask = 0x5bd1e995;

#define MULTIPLY_ADD(x) x = x * a + b
#define FUSED_F32(x) x = __builtin_wasm_relaxed_madd_f32x4(x, a, b)
#define FUSED_F64(x) x = __builtin_wasm_relaxed_madd_f64x2(x, a, b)
#define ADD_XOR(x) x = (x + a) ^ b

// An operation takes several cycles, so a core is full only with many independent chains. How many
// it needs, and has registers for, differs between processors, so two counts are tried.
#define CHAINS_6(DO, with) DO(0, with) DO(1, with) DO(2, with) DO(3, with) DO(4, with) DO(5, with)
#define CHAINS_12(DO, with) \
  CHAINS_6(DO, with) DO(6, with) DO(7, with) DO(8, with) DO(9, with) DO(10, with) DO(11, with)
#define CHAINS_24(DO, with)                                                                   \
  CHAINS_12(DO, with) DO(12, with) DO(13, with) DO(14, with) DO(15, with) DO(16, with)        \
  DO(17, with) DO(18, with) DO(19, with) DO(20, with) DO(21, with) DO(22, with) DO(23, with)

#define DECLARE(n, Type) Type x##n = b + n;
#define ADVANCE(n, STEP) STEP(x##n);
#define GATHER(n, total) total += x##n;

// Each chain depends on its own past, which also keeps the vectoriser off the scalar loops.
#define BATCH(name, chains, Type, Lane, STEP, first, second)       \
  Type name##_##chains##_results[MOST_WORKERS];                    \
  static double name##_##chains(int lane) {                        \
    Type zero = {0}, total = zero;                                 \
    Type a = zero + (Lane)first, b = zero + (Lane)second;          \
    CHAINS_##chains(DECLARE, Type)                                 \
    for (int round = 0; round < ROUNDS; round += 2) {              \
      CHAINS_##chains(ADVANCE, STEP)                               \
      CHAINS_##chains(ADVANCE, STEP)                               \
    }                                                              \
    CHAINS_##chains(GATHER, total)                                 \
    name##_##chains##_results[lane] = total;                       \
    return 2.0 * ROUNDS * chains * (sizeof(Type) / sizeof(Lane));  \
  }

#define FLOAT_BATCHES(name, Type, Lane, STEP)      \
  BATCH(name, 12, Type, Lane, STEP, scale, offset) \
  BATCH(name, 24, Type, Lane, STEP, scale, offset)

FLOAT_BATCHES(f32_scalar, float, float, MULTIPLY_ADD)
FLOAT_BATCHES(f64_scalar, double, double, MULTIPLY_ADD)
FLOAT_BATCHES(f32_simd, f32x4, float, MULTIPLY_ADD)
FLOAT_BATCHES(f64_simd, f64x2, double, MULTIPLY_ADD)
#if FUSED
FLOAT_BATCHES(f32_fma, f32x4, float, FUSED_F32)
FLOAT_BATCHES(f64_fma, f64x2, double, FUSED_F64)
#endif
BATCH(integer_scalar, 6, uint32_t, uint32_t, ADD_XOR, addend, mask)
BATCH(integer_scalar, 12, uint32_t, uint32_t, ADD_XOR, addend, mask)
BATCH(integer_simd, 6, u32x4, uint32_t, ADD_XOR, addend, mask)
BATCH(integer_simd, 12, u32x4, uint32_t, ADD_XOR, addend, mask)

static const struct {
  const char *name;
  Batch *few_chains, *many_chains;
} PEAKS[] = {
    {"f32-scalar", f32_scalar_12, f32_scalar_24},
    {"f64-scalar", f64_scalar_12, f64_scalar_24},
    {"f32-simd", f32_simd_12, f32_simd_24},
    {"f64-simd", f64_simd_12, f64_simd_24},
#if FUSED
    {"f32-fma", f32_fma_12, f32_fma_24},
    {"f64-fma", f64_fma_12, f64_fma_24},
#endif
    {"integer-scalar", integer_scalar_6, integer_scalar_12},
    {"integer-simd", integer_simd_6, integer_simd_12},
};
enum { PEAK_COUNT = sizeof PEAKS / sizeof *PEAKS };

int main(void) {
  // Taking turns spreads each peak's samples over time, and the first turn warms them all up.
  double best[PEAK_COUNT][2] = {0};
  for (int turn = 0; turn <= SAMPLES; turn++)
    for (int peak = 0; peak < PEAK_COUNT; peak++) {
      double few = best_rate(PEAKS[peak].few_chains, 1);
      double many = best_rate(PEAKS[peak].many_chains, 1);
      if (few > best[peak][0]) best[peak][0] = few;
      if (many > best[peak][1]) best[peak][1] = many;
    }
  for (int peak = 0; peak < PEAK_COUNT; peak++)
    printf("%s %.4g %.4g\n", PEAKS[peak].name, best[peak][0], best[peak][1]);
  return 0;
}
