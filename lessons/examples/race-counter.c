// Counts the multiples of 3 in parallel. It has a
// race: every iteration updates the same counter.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 9  // slider 2..256 large 60000000: numbers
#define GRAIN 1  // slider 1..16 large 20000

void zero(void *view) { *(long *)view = 0; }
void add(void *left, void *right) {
  *(long *)left += *(long *)right;
}

long count = 0;

int main(void) {
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (long i = 0; i < N; i++) {
    if (i % 3 == 0)
      count = count + 1;
  }
  wsp_getworkspan();  // and ends here
  printf("%ld multiples of 3\n", count);
  return 0;
}
