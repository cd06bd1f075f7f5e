// A parallel loop that adds to a reducer in every iteration, at the default grain.
#include "kernel.h"

#define N (1 << 23)

static void zero(void *view) { *(uint64_t *)view = 0; }
static void add(void *left, void *right) { *(uint64_t *)left += *(uint64_t *)right; }

int main(void) {
  uint64_t cilk_reducer(zero, add) sum = 0;
  wsp_getworkspan();
  cilk_for (int i = 0; i < N; i++) sum += mix(i);
  wsp_getworkspan();
  return report(sum);
}
