// A loop in which one item in every PERIOD is heavy.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 240  // slider 8..960: items
#define PERIOD 4  // slider 1..12: from one heavy item to the next
#define GRAIN 1  // slider 1..64

unsigned churn(unsigned x, int steps) {
  while (steps--) x = x * 69069 + 1;
  return x;
}

unsigned result[N];

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N; i++)
    result[i] = churn(i, i % PERIOD ? 16 : 512);
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = checksum * 31 + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
