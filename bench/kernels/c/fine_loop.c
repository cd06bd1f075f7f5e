// A loop of cheap iterations at grain 1.
#include "kernel.h"

#define N (1 << 19)
#define ROUNDS 8

int main(void) {
  uint32_t *keys = random_keys(N);
  wsp_getworkspan();
  for (int round = 0; round < ROUNDS; round++) {
#pragma cilk grainsize 1
    cilk_for (int i = 0; i < N; i++) keys[i] = (uint32_t)mix(keys[i]);
  }
  wsp_getworkspan();
  return report_keys(keys, N);
}
