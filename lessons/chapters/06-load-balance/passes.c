// Makes ROUNDS passes over N cells, each in parallel.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 128  // slider 16..8192: cells
#define ROUNDS 8  // slider 1..64: passes
#define GRAIN 16  // slider 1..8192

unsigned result[N];

int main(void) {
  wsp_getworkspan();  // the graph starts here
  for (int round = 0; round < ROUNDS; round++) {
#pragma cilk grainsize GRAIN
    cilk_for (int i = 0; i < N; i++)
      result[i] = result[i] * 69069 + i + round;
  }
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = checksum * 31 + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
