// Scalar arithmetic, loads and stores, all within the first cache.
// Each step needs the one before, so no vector can speed it up.
#include <cilk/cilkscale.h>
#include <stdio.h>

unsigned table[1024];

int main(void) {
  unsigned x = 1, total = 0;
  wsp_getworkspan();
  for (int i = 0; i < 4000000; i++) {
    x = x * 1664525 + 1013904223;
    total += table[x >> 22] ^ i;
    table[i & 1023] = x;
  }
  wsp_getworkspan();
  printf("%u\n", total);
}
