// Vectors are arguments, results and live variables of spawns, and views of a reducer.
#include <cilk/cilk.h>
#include <stdio.h>

typedef unsigned lanes __attribute__((vector_size(16)));

static lanes walk(int depth, lanes seed) {
  if (depth == 0) return seed;
  lanes kept = seed * 3 + depth;
  int odd = depth & 1;
  lanes left = cilk_spawn walk(depth - 1, seed + 1);
  lanes right = walk(depth - 1, kept ^ seed);
  kept[2] += odd;
  cilk_sync;
  return left * 5 + right - kept;
}

static void zero(void *view) { *(lanes *)view = (lanes){0}; }
static void add(void *left, void *right) { *(lanes *)left += *(lanes *)right; }

int main(void) {
  lanes step = walk(15, (lanes){1, 2, 3, 4});
  lanes cilk_reducer(zero, add) sum = {0};
  cilk_for (int i = 0; i < 20000; i++) sum += step * i;
  printf("%u %u %u %u\n", sum[0], sum[1], sum[2], sum[3]);
}
