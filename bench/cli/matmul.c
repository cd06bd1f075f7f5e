// The product of two N by N matrices, as a textbook writes it. The benchmark defines N.
#include "../kernels/c/kernel.h"

static double a[N][N], b[N][N], c[N][N];

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      a[i][j] = mix(i * N + j) % 16;
      b[i][j] = mix(j * N + i) % 8;
    }
  cilk_for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];
  return report_doubles(&c[0][0], N * N);
}
