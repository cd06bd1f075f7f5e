// Random numbers that depend only on where in the program they are drawn.
#include <cilk/cilk_api.h>
#include <stdio.h>

static uint64_t drawn[12][4];

static void draw(uint64_t *into) {
  for (volatile int i = 0; i < 20000; i++);
  *into = __cilkrts_get_dprand();
}

int main(void) {
  __cilkrts_dprand_set_seed(7);
  cilk_for (int i = 0; i < 12; i++) {
    for (int k = 0; k < 2; k++) cilk_spawn draw(&drawn[i][k]);
    draw(&drawn[i][2]);
    cilk_sync;
    draw(&drawn[i][3]);
  }
  for (int i = 0; i < 48; i++) printf("%lu\n", drawn[i / 4][i % 4]);
}
