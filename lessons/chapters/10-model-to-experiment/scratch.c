// Every item asks for scratch space, and uses a little
// of it. No item depends on another.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>
#include <stdlib.h>

#define KIB 32  // slider 1..32: size of a block
#define N 256  // slider 16..1024 large 1500000: items
#define GRAIN 8  // slider 1..64 large 512

unsigned result[N];

unsigned item(unsigned x) {
  unsigned *space = malloc(KIB * 1024);
  for (int k = 0; k < 32; k++)
    space[k] = x = x * 1664525 + 1013904223;
  x = space[x >> 27];
  free(space);
  return x;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (int i = 0; i < N; i++) result[i] = item(i);
  wsp_getworkspan();  // and ends here

  unsigned checksum = 0;
  for (int i = 0; i < N; i++) checksum += result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
