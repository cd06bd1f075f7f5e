// Finds the warmest of N days. If several tie,
// it reports the first of them.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <limits.h>
#include <stdio.h>

#define N 64  // slider 1..256: days
#define COLD 0  // slider 0..60: how far north

typedef struct { int degrees, day; } Record;

void no_day(void *view) {
  *(Record *)view = (Record){INT_MIN, -1};
}

// The left view has the earlier days, so it wins a tie.
void warmer(void *left, void *right) {
  Record *l = left, *r = right;
  if (r->degrees > l->degrees) *l = *r;
}

Record cilk_reducer(no_day, warmer) best = {INT_MIN, -1};

int temperature(unsigned day) {
  for (int i = 0; i < 8; i++) day = day * 69069 + 1;
  return (int)(day >> 8) % 13 + 15 - COLD;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  cilk_for (int day = 0; day < N; day++) {
    int degrees = temperature(day);
    if (degrees > best.degrees)
      best = (Record){degrees, day};
  }
  wsp_getworkspan();  // and ends here
  printf("%d degrees on day %d\n", best.degrees, best.day);
  return 0;
}
