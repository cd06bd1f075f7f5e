// A serial loop that spawns each of many small tasks, with one sync at the end.
#include "kernel.h"

#define N (1 << 18)
#define STEPS 16

static void scramble(uint32_t *key) {
  for (int step = 0; step < STEPS; step++) *key = (uint32_t)mix(*key);
}

int main(void) {
  uint32_t *keys = random_keys(N);
  wsp_getworkspan();
  for (int i = 0; i < N; i++) cilk_spawn scramble(&keys[i]);
  cilk_sync;
  wsp_getworkspan();
  return report_keys(keys, N);
}
