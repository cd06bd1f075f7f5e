// Loops that can run in vectors, at every length and at every distance between their arrays.
#include <cilk/cilk.h>
#include <stdio.h>

#define SIZE 80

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
    name(cells + 20 + distance, cells + 20, count, count - 2, 3);         \
    double sum = 0;                                                       \
    for (int i = 0; i < SIZE; i++) sum += (i + 1.0) * cells[i];           \
    return sum;                                                           \
  }

KERNELS(float, floats)
KERNELS(double, doubles)
KERNELS(unsigned, words)
KERNELS(unsigned long, longs)

int main(void) {
  double sums[37][4] = {{0}};
  cilk_for (int row = 0; row < 37; row++) {
    for (int count = 0; count < 38; count += 1 + count / 12) {
      sums[row][0] += try_floats(row - 18, count);
      sums[row][1] += try_doubles(row - 18, count);
      sums[row][2] += try_words(row - 18, count);
      sums[row][3] += try_longs(row - 18, count);
    }
  }
  for (int i = 0; i < 37 * 4; i++) printf("%.17g\n", sums[i / 4][i % 4]);
}
