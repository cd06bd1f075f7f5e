#include <limits.h>
#include <stdio.h>

static const long edges[] = {0, 1, -1, 2, 127, -128, 255, 46341, INT_MAX, INT_MIN, UINT_MAX,
                             3037000500, LONG_MAX, LONG_MIN};
enum { EDGES = sizeof edges / sizeof *edges };

#define TRY(builtin, A, B, R)                                                 \
  do {                                                                        \
    unsigned long sum = 0;                                                    \
    for (int i = 0; i < EDGES * EDGES; i++) {                                 \
      R result;                                                               \
      int overflows = builtin((A)edges[i / EDGES], (B)edges[i % EDGES], &result); \
      sum = (sum * 31 + result) * 3 + overflows;                              \
    }                                                                         \
    printf(#builtin "(" #A ", " #B ", " #R ") %lx\n", sum);                   \
  } while (0)

#define TRY_TYPES(builtin)                           \
  TRY(builtin, int, int, int);                       \
  TRY(builtin, long, long, long);                    \
  TRY(builtin, unsigned long, long, long);           \
  TRY(builtin, int, unsigned long, unsigned long);   \
  TRY(builtin, unsigned, short, signed char);        \
  TRY(builtin, long, unsigned char, unsigned)

int main(void) {
  TRY_TYPES(__builtin_add_overflow);
  TRY_TYPES(__builtin_sub_overflow);
  TRY_TYPES(__builtin_mul_overflow);
  TRY(__builtin_sadd_overflow, long, long, int);
  TRY(__builtin_ssubl_overflow, unsigned long, int, long);
  TRY(__builtin_usub_overflow, int, int, unsigned);
  TRY(__builtin_umulll_overflow, int, long, unsigned long long);
}
