// One sum, two shapes. A tree cuts the range in half.
// A chain cuts one small piece off its end.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define TREE 1  // slider 0..1: chain or tree
#define N 32  // slider 2..512 large 120000000: terms
#define GRAIN 2  // slider 1..64 large 400000

long sum(long from, long to) {
  if (to - from <= GRAIN) {
    long total = 0;
    for (long i = from; i < to; i++)
      total += i * i % 10;
    return total;
  }
  long cut = TREE ? (from + to) / 2 : to - GRAIN;
  long left, right;
  cilk_scope {
    left = cilk_spawn sum(from, cut);
    right = sum(cut, to);
  }
  return left + right;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  long total = sum(0, N);
  wsp_getworkspan();  // and ends here
  printf("last digits of %d squares: %ld\n", N, total);
  return 0;
}
