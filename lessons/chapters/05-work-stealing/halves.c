// Adds up N squares by halving the range.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 16  // slider 2..256: items

long sum(int from, int to) {
  if (to - from == 1) return (long)from * from;
  int middle = (from + to) / 2;
  long left, right;
  cilk_scope {
    left = cilk_spawn sum(from, middle);
    right = sum(middle, to);
  }
  return left + right;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  long total = sum(0, N);
  wsp_getworkspan();  // and ends here
  printf("total %ld\n", total);
  return 0;
}
