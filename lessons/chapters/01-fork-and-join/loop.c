// A parallel loop halves its range down to the grain.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 16  // slider 1..128 large 200000: iterations
#define GRAIN 4  // slider 1..128 large 256

unsigned result[N];

void job(int i) {
  unsigned x = i;
  for (int step = 0; step < 400; step++)
    x = x * 1664525 + 1013904223;
  result[i] = x;
}

void run_all(void) {
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N; i++)
    job(i);
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  run_all();
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = 31 * checksum + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
