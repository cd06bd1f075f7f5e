// Prepares N samples, filters them, and scores them.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 128  // slider 1..256: samples
#define SEED 1  // slider 1..99

unsigned churn(unsigned x, int steps) {
  for (int step = 0; step < steps; step++)
    x = x * 1664525 + 1013904223;
  return x;
}

unsigned sample[N];

unsigned score(int from, int to) {
  if (to - from == 1) return churn(sample[from], 10);
  int middle = (from + to) / 2;
  unsigned left, right;
  cilk_scope {
    left = cilk_spawn score(from, middle);
    right = score(middle, to);
  }
  return 3 * left + right;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  cilk_for (int i = 0; i < N; i++)
    sample[i] = churn(SEED + i, 20);
  cilk_for (int i = 0; i < N; i++)
    sample[i] = churn(sample[i], 300);
  unsigned total = score(0, N);
  wsp_getworkspan();  // and ends here

  printf("score %u\n", total);
  return 0;
}
