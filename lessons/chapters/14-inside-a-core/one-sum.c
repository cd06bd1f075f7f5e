#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define ROWS 4  // slider 1..16 large 40000: sums
#define N 1024  // small enough to stay in the cache

float x[N], sums[ROWS];

// Each addition waits for the one before.
float sum(float start) {
  float s = start;
  for (int i = 0; i < N; i += 4) {
    s += x[i];
    s += x[i + 1];
    s += x[i + 2];
    s += x[i + 3];
  }
  return s;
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
