#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define ROWS 4  // slider 1..16 large 40000: sums
#define N 1024  // small enough to stay in the cache

float x[N], sums[ROWS];

// Four chains, which can overlap.
float sum(float start) {
  float s0 = start, s1 = 0, s2 = 0, s3 = 0;
  for (int i = 0; i < N; i += 4) {
    s0 += x[i];
    s1 += x[i + 1];
    s2 += x[i + 2];
    s3 += x[i + 3];
  }
  return (s0 + s1) + (s2 + s3);
}

int main(void) {
  // Small whole numbers add up exactly, in any order.
  for (int i = 0; i < N; i++) x[i] = i % 8;

  wsp_getworkspan();
  cilk_for (int row = 0; row < ROWS; row++) sums[row] = sum(row);
  wsp_getworkspan();

  printf("%.0f\n", sums[ROWS - 1]);
  return 0;
}
