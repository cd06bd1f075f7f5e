// Adds the mean of two signals to the first.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 512  // slider 1..4096
#define GRAIN 64

float x[N], y[N], z[N];

int main(void) {
  for (int i = 0; i < N; i++) {
    x[i] = i % 16;
    y[i] = i % 5;
  }

  wsp_getworkspan();
  cilk_for (int i = 0; i < N; i++) z[i] = x[i] + y[i];
  cilk_for (int i = 0; i < N; i++) z[i] = z[i] * 0.5f;
  cilk_for (int i = 0; i < N; i++) z[i] = z[i] + x[i];
  wsp_getworkspan();

  double total = 0;
  for (int i = 0; i < N; i++) total += z[i] * (1 + i % 3);
  printf("%.2f\n", total);
  return 0;
}
