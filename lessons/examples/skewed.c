// A loop with uneven items: each one in the first
// quarter takes 512 steps, and the others take 16.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 512  // slider 4..4096 large 300000: items
#define GRAIN 16  // slider 1..512 large 256

unsigned churn(unsigned x, int steps) {
  while (steps--) {
    x = x * 1664525 + 1013904223;
    x ^= (x >> 13) ^ (x << 7);
  }
  return x;
}

unsigned result[N];

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N; i++)
    result[i] = churn(i, i < N / 4 ? 512 : 16);
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++) checksum += result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
