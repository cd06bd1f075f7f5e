// Adds up a column of a table that has 8 values in a row.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 1024

float x[8 * N], y[N];

int main(void) {
  for (int i = 0; i < 8 * N; i++) x[i] = i % 7 / 8.0f;

  wsp_getworkspan();
  cilk_for (int i = 0; i < N; i++)
    y[i] = x[8 * i] + y[i];
  wsp_getworkspan();

  double total = 0;
  for (int i = 0; i < N; i++) total += y[i];
  printf("%.3f\n", total);
  return 0;
}
