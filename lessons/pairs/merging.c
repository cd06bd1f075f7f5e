// Array merging. Each step of a random walk reads a
// node's degree, and then one of its links. Before,
// they lie in two arrays. After, they share a line.
#include <cilk/cilkscale.h>
#include <stdio.h>

#define AFTER 0  // slider 0..1
#define N 1024  // slider 16..2048 large 4000000: nodes
#define STEPS 1000  // slider 16..4096 large 200000

#if AFTER
_Alignas(64) struct { int degree, link[3]; } node[N];
#define OF(i, field) node[i].field
#else
_Alignas(64) int degree[N], link[N][3];
#define OF(i, field) field[i]
#endif

unsigned next(unsigned seed) { return seed * 1664525 + 1013904223; }

int main(void) {
  unsigned seed = 1;
  for (int i = 0; i < N; i++) {
    OF(i, degree) = 2 + i % 2;
    for (int k = 0; k < 3; k++)
      OF(i, link)[k] = ((seed = next(seed)) >> 8) % N;
  }

  wsp_getworkspan();
  int at = 0;
  for (int step = 0; step < STEPS; step++) {
    seed = next(seed);
    int k = (seed >> 16) % OF(at, degree);
    at = OF(at, link)[k];
  }
  wsp_getworkspan();

  printf("%d\n", at);
  return 0;
}
