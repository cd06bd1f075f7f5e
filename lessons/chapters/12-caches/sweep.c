// Reads an array from end to end, again and again.
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 512  // slider 16..2048: items
#define ROUNDS 4  // slider 1..8: sweeps

_Alignas(64) double a[N];

int main(void) {
  double total = 0;
  wsp_getworkspan();
  for (int round = 0; round < ROUNDS; round++)
    for (int i = 0; i < N; i++)
      total += a[i];
  wsp_getworkspan();
  printf("%.0f\n", total);
  return 0;
}
