// C = A B. No row of C depends on another, so the
// rows are computed in parallel.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 16  // slider 2..96 large 560: rows
#define GRAIN 1  // slider 1..64 large 2

float a[N][N], b[N][N], c[N][N];

float dot(int row, int column) {
  float total = 0;
  for (int k = 0; k < N; k++)
    total += a[row][k] * b[k][column];
  return total;
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      a[i][j] = (i + j) % 5;
      b[i][j] = (i * j) % 7;
    }

  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      c[i][j] = dot(i, j);
  wsp_getworkspan();  // and ends here

  double total = 0;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) total += c[i][j];
  printf("sum of C: %.0f\n", total);
  return 0;
}
