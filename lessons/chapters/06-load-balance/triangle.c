// A loop whose item i takes i steps.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 480  // slider 8..960: items
#define GRAIN 1  // slider 1..512

unsigned churn(unsigned x, int steps) {
  while (steps--) x = x * 69069 + 1;
  return x;
}

unsigned result[N];

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N; i++)
    result[i] = churn(i, i);
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = checksum * 31 + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
