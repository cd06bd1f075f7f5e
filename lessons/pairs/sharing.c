// False sharing. Each of four tasks has a counter of
// its own, so there is no race. Before, the counters
// share a line. After, they are 128 bytes apart.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdatomic.h>
#include <stdio.h>

#define AFTER 0  // slider 0..1
#define N 100  // slider 10..1000 large 2000000: counts

// Atomic, so that every count reaches the cache.
_Alignas(128)
atomic_long count[4][AFTER ? 16 : 1];

int main(void) {
  wsp_getworkspan();
#pragma cilk grainsize 1
  cilk_for (int task = 0; task < 4; task++)
    for (int i = 0; i < N; i++)
      count[task][0] += 1;
  wsp_getworkspan();

  long total = 0;
  for (int task = 0; task < 4; task++) total += count[task][0];
  printf("%ld\n", total);
  return 0;
}
