// Little arithmetic, on memory that is read in order.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 1024

float x[N], y[N];

int main(void) {
  for (int i = 0; i < N; i++) x[i] = i % 7 / 8.0f;

  wsp_getworkspan();
  cilk_for (int i = 0; i < N; i++)
    y[i] = 0.5f * x[i] + y[i];
  wsp_getworkspan();

  double total = 0;
  for (int i = 0; i < N; i++) total += y[i];
  printf("%.3f\n", total);
  return 0;
}
