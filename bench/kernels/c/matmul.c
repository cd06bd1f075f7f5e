// Blocked matrix multiply, parallel over bands of rows.
#include "kernel.h"

#define N 512
#define BLOCK 32

static double *random_matrix(uint64_t seed) {
  double *matrix = malloc(N * N * sizeof *matrix);
  for (int i = 0; i < N * N; i++) matrix[i] = mix(seed + i) % 16;
  return matrix;
}

static void multiply_band(const double *a, const double *b, double *c) {
  for (int k0 = 0; k0 < N; k0 += BLOCK)
    for (int j0 = 0; j0 < N; j0 += BLOCK)
      for (int i = 0; i < BLOCK; i++)
        for (int k = k0; k < k0 + BLOCK; k++) {
          double scale = a[i * N + k];
          for (int j = j0; j < j0 + BLOCK; j++) c[i * N + j] += scale * b[k * N + j];
        }
}

int main(void) {
  double *a = random_matrix(0), *b = random_matrix(N * N), *c = random_matrix(2 * N * N);
  wsp_getworkspan();
#pragma cilk grainsize 1
  cilk_for (int band = 0; band < N / BLOCK; band++)
    multiply_band(a + band * BLOCK * N, b, c + band * BLOCK * N);
  wsp_getworkspan();
  return report_doubles(c, N * N);
}
