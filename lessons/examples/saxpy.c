// y = a x + y. Each item takes a multiply and an add,
// two loads and a store: 2 FLOP for 12 bytes.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 1024  // slider 16..8192 large 4000000: items
#define ROUNDS 1  // slider 1..4 large 60: repeats
#define GRAIN 64  // slider 1..1024 large 8192

float x[N], y[N];

int main(void) {
  for (int i = 0; i < N; i++) {
    x[i] = i % 8;
    y[i] = 1;
  }

  wsp_getworkspan();  // the graph starts here
  for (int round = 0; round < ROUNDS; round++) {
#pragma cilk grainsize GRAIN
    cilk_for (int i = 0; i < N; i++)
      y[i] = 0.5f * x[i] + y[i];
  }
  wsp_getworkspan();  // and ends here

  double total = 0;
  for (int i = 0; i < N; i++) total += y[i];
  printf("sum of y: %.1f\n", total);
  return 0;
}
