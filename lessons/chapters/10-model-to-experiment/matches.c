// Counts the numbers below N whose squares end in 6.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 2048  // slider 1..8192: numbers

int matches(int from, int to) {
  if (to - from == 1) return from * from % 10 == 6;
  int middle = (from + to) / 2;
  int left, right;
  cilk_scope {
    left = cilk_spawn matches(from, middle);
    right = matches(middle, to);
  }
  return left + right;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  int count = matches(0, N);
  wsp_getworkspan();  // and ends here
  printf("%d matches\n", count);
  return 0;
}
