// Estimates pi from darts thrown at a square.
#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 1000  // slider 1..2000 large 4000000: darts
#define SEED 1  // slider 1..99: which darts
#define GRAIN 16  // slider 1..256 large 2048

void zero(void *view) { *(long *)view = 0; }
void add(void *left, void *right) {
  *(long *)left += *(long *)right;
}

long cilk_reducer(zero, add) hits = 0;

double uniform(void) {
  return (__cilkrts_get_dprand() >> 11) / 0x1p53;
}

int main(void) {
  __cilkrts_dprand_set_seed(SEED);
  wsp_getworkspan();  // the graph starts here
#pragma cilk grainsize GRAIN
  cilk_for (long i = 0; i < N; i++) {
    double x = uniform(), y = uniform();
    if (x * x + y * y < 1)
      hits++;
  }
  wsp_getworkspan();  // and ends here
  printf("%ld hits: pi is about %.3f\n", hits, 4.0 * hits / N);
  return 0;
}
