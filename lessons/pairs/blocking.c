// Blocking, for x = y z. Before, each row of x sweeps
// all of z. After, one B by B tile of z serves every
// row before the next tile comes in.
#include <cilk/cilkscale.h>
#include <stdio.h>

#define AFTER 0  // slider 0..1
#define N 36  // slider 4..64 large 512: rows
#define B 8  // slider 1..32 large 8: tile side

_Alignas(64) double x[N][N], y[N][N], z[N][N];

// The tiles at the edges may be smaller.
int end(int start) { return start + B < N ? start + B : N; }

void add(int j0, int j1, int k0, int k1) {
  for (int i = 0; i < N; i++)
    for (int j = j0; j < j1; j++) {
      double sum = 0;
      for (int k = k0; k < k1; k++)
        sum += y[i][k] * z[k][j];
      x[i][j] += sum;
    }
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      y[i][j] = (i + j) % 5;
      z[i][j] = (i * j) % 7;
    }

  wsp_getworkspan();
#if AFTER
  for (int j = 0; j < N; j += B)
    for (int k = 0; k < N; k += B)
      add(j, end(j), k, end(k));
#else
  add(0, N, 0, N);
#endif
  wsp_getworkspan();

  double total = 0;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) total += x[i][j];
  printf("%.0f\n", total);
  return 0;
}
