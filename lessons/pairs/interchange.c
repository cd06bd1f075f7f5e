// Loop interchange. C keeps a matrix row by row.
// Before, the inner loop walks down a column.
// After, it walks along a row.
#include <cilk/cilkscale.h>
#include <stdio.h>

#define AFTER 0  // slider 0..1
#define N 44  // slider 4..96 large 3000: rows

_Alignas(64) double a[N][N];

int main(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) a[i][j] = (i + j) % 5;

  wsp_getworkspan();
  double total = 0;
#if AFTER
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      total += a[i][j];
#else
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++)
      total += a[i][j];
#endif
  wsp_getworkspan();

  printf("%.0f\n", total);
  return 0;
}
