// Prints each peak's name, and the billions of operations a second of each way to reach it.
#include "probe.h"

// The page sets this to 0 in a browser that has no relaxed SIMD.
#define FUSED 1  // slider 0..1

typedef float f32x4 __attribute__((vector_size(16)));
typedef double f64x2 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));

enum { ROUNDS = 65536, SAMPLES = 5, WAYS = 3 };

// No compiler can know these, so none can work the loops out beforehand.
volatile double fraction = 0.5;
volatile uint32_t bits = 0x5bd1e995;

// Each step is two operations. It takes one constant, which leaves more registers for the chains.
#define MULTIPLY_ADD(x) x = x * a + a
#define FUSED_F32(x) x = __builtin_wasm_relaxed_madd_f32x4(x, a, a)
#define FUSED_F64(x) x = __builtin_wasm_relaxed_madd_f64x2(x, a, a)
#define ADD_XOR(x) x = (x + a) ^ a

// An operation takes several cycles, so a core is full only with many independent chains. How many
// it needs, and has registers for, differs between processors, so three counts are tried.
#define CHAINS_8(DO, with) \
  DO(0, with) DO(1, with) DO(2, with) DO(3, with) DO(4, with) DO(5, with) DO(6, with) DO(7, with)
#define CHAINS_13(DO, with) \
  CHAINS_8(DO, with) DO(8, with) DO(9, with) DO(10, with) DO(11, with) DO(12, with)
#define CHAINS_24(DO, with)                                                            \
  CHAINS_13(DO, with) DO(13, with) DO(14, with) DO(15, with) DO(16, with) DO(17, with) \
  DO(18, with) DO(19, with) DO(20, with) DO(21, with) DO(22, with) DO(23, with)

#define DECLARE(n, Type) Type x##n = a + n;
#define ADVANCE(n, STEP) STEP(x##n);
#define GATHER(n, total) total += x##n;

// Each chain depends on its own past, which also keeps the vectoriser off the scalar loops.
#define BATCH(name, chains, Type, Lane, STEP, constant)           \
  Type name##_##chains##_results[MOST_WORKERS];                   \
  static double name##_##chains(int lane) {                       \
    Type total = {0}, a = total + (Lane)constant;                 \
    CHAINS_##chains(DECLARE, Type)                                \
    for (int round = 0; round < ROUNDS; round += 2) {             \
      CHAINS_##chains(ADVANCE, STEP)                              \
      CHAINS_##chains(ADVANCE, STEP)                              \
    }                                                             \
    CHAINS_##chains(GATHER, total)                                \
    name##_##chains##_results[lane] = total;                      \
    return 2.0 * ROUNDS * chains * (sizeof(Type) / sizeof(Lane)); \
  }

#define BATCHES(name, Type, Lane, STEP, constant) \
  BATCH(name, 8, Type, Lane, STEP, constant)      \
  BATCH(name, 13, Type, Lane, STEP, constant)     \
  BATCH(name, 24, Type, Lane, STEP, constant)
#define WAYS_OF(name) {name##_8, name##_13, name##_24}

BATCHES(f32_scalar, float, float, MULTIPLY_ADD, fraction)
BATCHES(f64_scalar, double, double, MULTIPLY_ADD, fraction)
BATCHES(f32_simd, f32x4, float, MULTIPLY_ADD, fraction)
BATCHES(f64_simd, f64x2, double, MULTIPLY_ADD, fraction)
#if FUSED
BATCHES(f32_fma, f32x4, float, FUSED_F32, fraction)
BATCHES(f64_fma, f64x2, double, FUSED_F64, fraction)
#endif
BATCHES(integer_scalar, uint32_t, uint32_t, ADD_XOR, bits)
BATCHES(integer_simd, u32x4, uint32_t, ADD_XOR, bits)

static const struct {
  const char *name;
  Batch *ways[WAYS];
} PEAKS[] = {
    {"f32-scalar", WAYS_OF(f32_scalar)},
    {"f64-scalar", WAYS_OF(f64_scalar)},
    {"f32-simd", WAYS_OF(f32_simd)},
    {"f64-simd", WAYS_OF(f64_simd)},
#if FUSED
    {"f32-fma", WAYS_OF(f32_fma)},
    {"f64-fma", WAYS_OF(f64_fma)},
#endif
    {"integer-scalar", WAYS_OF(integer_scalar)},
    {"integer-simd", WAYS_OF(integer_simd)},
};
enum { PEAK_COUNT = sizeof PEAKS / sizeof *PEAKS };

int main(void) {
  // Taking turns spreads each peak's samples over time, and the first turn warms them all up.
  double best[PEAK_COUNT][WAYS] = {0};
  for (int turn = 0; turn <= SAMPLES; turn++)
    for (int peak = 0; peak < PEAK_COUNT; peak++)
      for (int way = 0; way < WAYS; way++) {
        double rate = best_rate(PEAKS[peak].ways[way], 1);
        if (rate > best[peak][way]) best[peak][way] = rate;
      }
  for (int peak = 0; peak < PEAK_COUNT; peak++)
    printf("%s %.4g %.4g %.4g\n", PEAKS[peak].name, best[peak][0], best[peak][1], best[peak][2]);
  return 0;
}
