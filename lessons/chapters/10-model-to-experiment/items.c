// A loop that can be given each of three faults.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdio.h>

#define SERIAL 0  // slider 0..50: per cent in order
#define SKEW 1  // slider 1..30: weight of the first quarter
#define STEPS 20  // slider 1..100: for each item
#define N 1024  // slider 256..4096 large 2000000: items
#define GRAIN 8  // slider 1..4096 large 1024

unsigned result[N];

unsigned item(int i) {
  unsigned x = i;
  int steps = i < N / 4 ? SKEW * STEPS : STEPS;
  while (steps--) x = x * 1664525 + (x >> 9);
  return x;
}

int main(void) {
  int in_order = N / 100 * SERIAL;
  wsp_t start = wsp_getworkspan();  // the graph starts here
  for (int i = 0; i < in_order; i++)
    result[i] = item(i);
#pragma cilk grainsize GRAIN
  cilk_for (int i = in_order; i < N; i++)
    result[i] = item(i);
  wsp_t end = wsp_getworkspan();  // and ends here
  wsp_dump(wsp_sub(end, start), "The loop");

  unsigned checksum = 0;
  for (int i = 0; i < N; i++) checksum += result[i];
  printf("checksum %u\n", checksum);
  return 0;
}
