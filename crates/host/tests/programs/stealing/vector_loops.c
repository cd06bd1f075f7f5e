// Loops that can run in vectors, at every length and at every distance between their arrays.
#include <cilk/cilk.h>
#include <stdio.h>

#define SIZE 64

#define KERNELS(type, name)                                               \
  static void name(type *to, type *from, int count, long last, type by) { \
    for (int i = 0; i < count; i++) to[i] = from[i] * by + to[i];         \
    for (int i = 1; i <= last; i++) {                                     \
      to[i] = by - from[i - 1];                                           \
      from[i + 1] = to[i] + from[i];                                      \
    }                                                                     \
    for (unsigned long i = 2; i < count; i++) from[i] = by;               \
    for (type *p = to; p < to + count; p++) *p += 1;                      \
  }                                                                       \
  static double try_##name(int distance, int count) {                     \
    type cells[SIZE];                                                     \
    for (int i = 0; i < SIZE; i++) cells[i] = i % 7 + 1;                  \
    name(cells + 12 + distance, cells + 12, count, count - 2, 3);         \
    double sum = 0;                                                       \
    for (int i = 0; i < SIZE; i++) sum += (i + 1.0) * cells[i];           \
    return sum;                                                           \
  }

KERNELS(float, floats)
KERNELS(double, doubles)
KERNELS(unsigned, words)
KERNELS(unsigned long, longs)

int main(void) {
  double sums[13][4] = {{0}};
  cilk_for (int row = 0; row < 13; row++) {
    for (int count = 0; count < 38; count++) {
      sums[row][0] += try_floats(row - 6, count);
      sums[row][1] += try_doubles(row - 6, count);
      sums[row][2] += try_words(row - 6, count);
      sums[row][3] += try_longs(row - 6, count);
    }
  }
  for (int i = 0; i < 13 * 4; i++) printf("%.17g\n", sums[i / 4][i % 4]);
}
