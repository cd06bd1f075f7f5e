// A thousand tiny parallel loops, one after another. So a millisecond for all is a microsecond
// for each, from its first spawn to its sync.
#include "kernel.h"

#define JOBS 1000
#define N 64

int main(void) {
  uint32_t *keys = random_keys(N);
  wsp_getworkspan();
  for (int job = 0; job < JOBS; job++) {
#pragma cilk grainsize 8
    cilk_for (int i = 0; i < N; i++) keys[i] = (uint32_t)mix(keys[i]);
  }
  wsp_getworkspan();
  return report_keys(keys, N);
}
