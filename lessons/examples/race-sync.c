// Sums each half of a range in parallel. It has a
// race: one half is used before it is known.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 16  // slider 2..256 large 120000000: terms
#define GRAIN 2  // slider 1..64 large 400000

long sum(long from, long to) {
  if (to - from <= GRAIN) {
    long total = 0;
    for (long i = from; i < to; i++)
      total += i % 10;
    return total;
  }
  long middle = (from + to) / 2;
  long left = 0;
  left = cilk_spawn sum(from, middle);
  long right = sum(middle, to);
  long total = left + right;
  cilk_sync;
  return total;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  long total = sum(0, N);
  wsp_getworkspan();  // and ends here
  printf("last digits of %d numbers: %ld\n", N, total);
  return 0;
}
