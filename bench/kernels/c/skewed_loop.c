// A loop whose first quarter holds nearly all the work.
#include "kernel.h"

#define N 4096
#define LIGHT_ROUNDS 400
#define HEAVY_ROUNDS 13200

static uint32_t churn(uint64_t value, int rounds) {
  for (int round = 0; round < rounds; round++) value = mix(value);
  return (uint32_t)value;
}

int main(void) {
  uint32_t *keys = random_keys(N);
  wsp_getworkspan();
#pragma cilk grainsize 8
  cilk_for (int i = 0; i < N; i++)
    keys[i] = churn(keys[i], i < N / 4 ? HEAVY_ROUNDS : LIGHT_ROUNDS);
  wsp_getworkspan();
  return report_keys(keys, N);
}
