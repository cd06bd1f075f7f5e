// Amdahl's law. All the items cost the same, but the
// first few each need the result of the one before.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define SERIAL 10  // slider 0..100: per cent in order
#define N 160  // slider 10..2000 large 400000: items
#define GRAIN 9  // slider 1..256 large 256

unsigned churn(unsigned x) {
  for (int step = 0; step < 300; step++)
    x = x * 1664525 + 1013904223;
  return x;
}

unsigned result[N];

int main(void) {
  int in_order = N * SERIAL / 100;
  unsigned carry = 1;

  wsp_getworkspan();  // the graph starts here
  for (int i = 0; i < in_order; i++)
    result[i] = carry = churn(carry);
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N - in_order; i++)
    result[in_order + i] = churn(carry + i);
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++) checksum += result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
