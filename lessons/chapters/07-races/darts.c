// Estimates pi from darts thrown at a square.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define N 1000  // slider 1..2000 large 8000000: darts

// A number from 0 to 1 that only looks random.
double scatter(unsigned long bits) {
  for (int round = 0; round < 3; round++)
    bits = (bits ^ bits >> 29) * 0x5851f42d4c957f2d;
  return (bits >> 11) / 0x1p53;
}

long hits = 0;

int main(void) {
  wsp_getworkspan();  // the graph starts here
  cilk_for (long i = 0; i < N; i++) {
    double x = scatter(2 * i);
    double y = scatter(2 * i + 1);
    if (x * x + y * y < 1)
      hits++;
  }
  wsp_getworkspan();  // and ends here
  printf("%ld hits: pi is about %.3f\n", hits, 4.0 * hits / N);
  return 0;
}
