// Finds the highest of N scores, half by half.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 32  // slider 1..128: candidates
#define SEED 1  // slider 1..99

unsigned score(int candidate) {
  unsigned x = candidate * SEED;
  for (int step = 0; step < 200; step++)
    x = x * 1664525 + 1013904223;
  return x;
}

unsigned highest(int from, int to) {
  if (to - from == 1) return score(from);
  int middle = (from + to) / 2;
  unsigned left, right;
  cilk_scope {
    left = cilk_spawn highest(from, middle);
    right = highest(middle, to);
  }
  return left > right ? left : right;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  unsigned best = highest(0, N);
  wsp_getworkspan();  // and ends here
  printf("highest score %u\n", best);
  return 0;
}
