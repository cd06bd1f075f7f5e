// Updates an array in parallel, again and again.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 512
#define ROUNDS 8
#define GRAIN 16

_Alignas(64) double a[N];

int main(void) {
  wsp_getworkspan();
  for (int round = 0; round < ROUNDS; round++) {
#pragma cilk grainsize GRAIN
    cilk_for (int i = 0; i < N; i++)
      a[i] += i;
  }
  wsp_getworkspan();
  printf("%.0f\n", a[N - 1]);
  return 0;
}
