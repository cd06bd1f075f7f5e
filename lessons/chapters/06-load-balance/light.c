// A loop of many equal items, each of them cheap.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 4096  // slider 256..8192: items
#define GRAIN 64  // slider 1..8192

unsigned result[N];

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N; i++)
    result[i] = i * i + 1;
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++)
    checksum = checksum * 31 + result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
