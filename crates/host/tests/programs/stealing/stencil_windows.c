// Loops that read neighbouring elements, at every length and with their stores at every distance.
#include <cilk/cilk.h>
#include <stdio.h>

#define SIZE 80
#define SHAPES 6

#define STENCILS(type, name)                                                       \
  static void name(int shape, type *to, type *a, int n) {                          \
    if (shape == 0)                                                                \
      for (int i = 0; i < n; i++) to[i] = a[i - 1] + a[i] * 2 - a[i + 1];          \
    if (shape == 1)                                                                \
      for (int i = 0; i < n; i++) to[i] = a[i + 2] - a[i - 2];                     \
    if (shape == 2)                                                                \
      for (long i = 0; i < n; i++)                                                 \
        to[i] = a[i - 3] - a[i + 3] + a[i - 2] - a[i] + a[i + 2] - a[i + 1];       \
    if (shape == 3)                                                                \
      for (int i = 0; i < n; i++) a[i] = a[i + 1] - a[i] + to[i] - to[i - 1];      \
    if (shape == 4)                                                                \
      for (int i = 0; i < n; i++) {                                                \
        to[i] = a[i] - a[i + 1];                                                   \
        a[i - 1] = a[i] + a[i + 1] - to[i];                                        \
      }                                                                            \
    if (shape == 5)                                                                \
      for (int i = 0; i < n; i++) to[i] = a[i + 1] - a[i - 1];                     \
  }                                                                                \
  static double try_##name(int shape, int distance, int count) {                   \
    type cells[SIZE];                                                              \
    for (int i = 0; i < SIZE; i++) cells[i] = i * i % 11 + 1;                      \
    name(shape, cells + 20 + distance, cells + 20, count);                         \
    double sum = 0;                                                                \
    for (int i = 0; i < SIZE; i++) sum += (i + 1.0) * cells[i];                    \
    return sum;                                                                    \
  }

STENCILS(float, floats)
STENCILS(double, doubles)
STENCILS(unsigned, words)

int main(void) {
  static double sums[21][SHAPES][3];
  cilk_for (int row = 0; row < 21; row++) {
    for (int shape = 0; shape < SHAPES; shape++) {
      for (int count = 0; count < 30; count += 1 + count / 4) {
        sums[row][shape][0] += try_floats(shape, row - 10, count);
        sums[row][shape][1] += try_doubles(shape, row - 10, count);
        sums[row][shape][2] += try_words(shape, row - 10, count);
      }
    }
  }
  for (int i = 0; i < 21 * SHAPES; i++) {
    double *sum = sums[i / SHAPES][i % SHAPES];
    printf("%.17g %.17g %.17g\n", sum[0], sum[1], sum[2]);
  }
}
