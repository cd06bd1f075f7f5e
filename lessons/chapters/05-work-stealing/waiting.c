// One side ends in a long wait, and the other
// later has work to spare.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define LONG 240  // slider 40..480: the slow strand

unsigned churn(unsigned x, int steps) {
  while (steps--) x = x * 69069 + 1;
  return x;
}

unsigned quick, slow, result[8];

void lopsided(void) {
  cilk_scope {
    quick = cilk_spawn churn(1, 20);
    slow = churn(2, LONG);
  }
}

void wide(void) {
  unsigned start = churn(3, 30);
#pragma cilk grainsize 1
  cilk_for (int i = 0; i < 8; i++)
    result[i] = churn(start + i, 50);
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  cilk_scope {
    cilk_spawn lopsided();
    wide();
  }
  wsp_getworkspan();  // and ends here
  printf("%u %u %u\n", quick, slow, result[7]);
  return 0;
}
